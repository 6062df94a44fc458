"""A matplotlib figure that saves with embedded fonts, its signature, and always the same bytes."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from threading import RLock
from typing import Any

from matplotlib import style
from matplotlib.figure import Figure

from corefviz.figures.theme import BODY, INK, MUTED, RULE, SMALL

_DOTS_PER_INCH = 508
"""200 a centimetre, so that both widths are whole numbers of pixels."""
_NOTEBOOK_DOTS_PER_INCH = 160
_STYLE = {
    "figure.dpi": _NOTEBOOK_DOTS_PER_INCH,
    "font.size": BODY,
    "text.color": INK,
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "pdf.fonttype": 42,
    "ps.fonttype": 42,
    "svg.fonttype": "path",
    "svg.hashsalt": "corefviz",
    "savefig.dpi": _DOTS_PER_INCH,
    "hatch.linewidth": 0.4,
    "lines.scale_dashes": False,
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.5,
    "axes.labelcolor": INK,
    "axes.labelpad": 2,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": RULE,
    "grid.linewidth": 0.4,
    **{
        f"{axis}tick.{name}": value
        for axis in "xy"
        for name, value in {
            "color": MUTED,
            "labelcolor": INK,
            "labelsize": SMALL,
            "major.size": 2,
            "major.width": 0.5,
            "major.pad": 1.5,
        }.items()
    },
}
_STYLE_LOCK = RLock()


@contextmanager
def house_style() -> Iterator[None]:
    """In force only while we draw or save, and whatever the caller's own style is."""
    with _STYLE_LOCK, style.context(["default", _STYLE]), warnings.catch_warnings():
        # One for each glyph and each pass; the figure's notes say it once.
        warnings.filterwarnings("ignore", r"Glyph \d+|Matplotlib currently does not support")
        yield


class PrintFigure(Figure):
    signature = ""
    notes: tuple[str, ...] = ()
    """Warnings for whoever asked for the figure."""

    def savefig(self, fname: Any, **options: Any) -> None:
        kind = options.get("format") or Path(str(fname)).suffix[1:].lower() or "png"
        ours: dict[str, dict[str, str | None]] = {
            "pdf": {"Subject": self.signature, "CreationDate": None},
            "svg": {"Description": self.signature, "Date": None},
            "png": {"Description": self.signature},
        }
        if kind in ours:
            options["metadata"] = ours[kind] | (options.get("metadata") or {})
        with house_style():
            super().savefig(fname, **options)

    def as_bytes(self, kind: str, **options: Any) -> bytes:
        out = BytesIO()
        self.savefig(out, format=kind, **options)
        return out.getvalue()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """A notebook shows a figure by itself only once pyplot has been used."""
        size = {"width": round(self.bbox.width)}
        return self.as_bytes("png", dpi=2 * self.dpi), size
