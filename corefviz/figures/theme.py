"""Colours for every view. A colour always has a number or a label beside it."""

PALETTE = (
    # Okabe and Ito's colour-blind-safe set, then two from Paul Tol's muted one.
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#d4c41a",
    "#6655bb",
    "#882255",
)
ACCENT = PALETTE[0]
CLEAN_UP = PALETTE[7]
MUTED = "#667085"
