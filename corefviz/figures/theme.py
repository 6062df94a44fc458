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
# For print, the light theme of static/frame.css.
INK, FAINT, RULE, PAPER = "#1b2430", "#a9b2c0", "#dfe3ea", "#ffffff"
GOOD, BAD, DOUBT = "#00705a", "#b3400a", "#b07800"

SERIES_LOOKS = {
    # Colour, dashes as SVG gives them, and a name short enough to stand beside the line.
    "antecedent": (PALETTE[0], "", "Antecedent"),
    "neighborhood": (PALETTE[5], "", "Neighbourhood"),
    "link": (PALETTE[2], "9 3", "Link"),
    "uncertainty": (PALETTE[3], "9 3 2 3", "Uncertainty"),
    "random-npool": (PALETTE[1], "5 3", "N-pool"),
    "random": ("#7d8899", "2 3", "Random"),
    "random:forest": (PALETTE[4], "2 2 6 2", "Random, forest"),
}
BAND_OPACITY = 0.13


def entity_colour(number: int) -> str:
    return PALETTE[(number - 1) % len(PALETTE)]
