"""Colours and text for every view. A colour always has a number or a label beside it."""

from html import escape

COLOURS = {
    # Okabe and Ito's colour-blind-safe set, then two from Paul Tol's muted one.
    "blue": "#0072b2",
    "orange": "#e69f00",
    "green": "#009e73",
    "pink": "#cc79a7",
    "sky blue": "#56b4e9",
    "vermilion": "#d55e00",
    "yellow": "#d4c41a",
    "indigo": "#6655bb",
    "wine": "#882255",
    "grey": "#7d8899",
}
_LIME = "#86b81e"
"""In place of sky blue, which as the tint of a box looks the same as blue."""
PALETTE = tuple(_LIME if n == "sky blue" else c for n, c in COLOURS.items() if n != "grey")
ACCENT = PALETTE[0]
CLEAN_UP = PALETTE[7]
MUTED = "#667085"
# For print, the light theme of web/base.css.
INK, FAINT, RULE, PAPER = "#1b2430", "#a9b2c0", "#dfe3ea", "#ffffff"
GOOD, BAD, DOUBT = "#00705a", "#b3400a", "#b07800"

BODY, SMALL = 8, 7
"""Type sizes in print, in points."""
BAND_OPACITY = 0.13


def entity_colour(number: int) -> str:
    return PALETTE[(number - 1) % len(PALETTE)]


def as_text(name: str) -> str:
    """Plotly reads tags as markup, and a pair of dollar signs as TeX."""
    return escape(name, quote=False).replace("$", "&#36;")


def mix(colour: str, share: float, other: str = PAPER) -> str:
    """Both are written as #rrggbb. `share` is that of the first."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(share * a + (1 - share) * b) for a, b in channels).hex()
