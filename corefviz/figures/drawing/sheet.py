"""A figure of an exact width, laid out in points from its top left corner downwards.

matplotlib is imported only as a sheet is used, so that whoever needs just the tables of a subject
does not wait for it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, cast

from corefviz.figures.theme import BODY, FAINT, INK, MUTED, SMALL, mix
from corefviz.figures.views import WIDTHS, Choices
from corefviz.figures.wording import one_line
from corefviz.model import CorefError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.path import Path

LINE = 10.5
"""The height of a row of text."""
_POINTS_PER_CM = 72 / 2.54
_MARGIN = 1.0
_PAGE_HEIGHT_CM, _GREATEST_HEIGHT_CM = 24, 100
_CORNER = 2.0

Point = tuple[float, float]


@dataclass(frozen=True)
class BoxStyle:
    fill: str = "none"
    edge: str = "none"
    weight: float = 0.5
    dashes: tuple[float, ...] = ()
    hatched: bool = False


def line_options(
    colour: str = INK, weight: float = 0.5, dashes: Sequence[float] = (), **others: Any
) -> dict[str, Any]:
    """In matplotlib's words."""
    style = (0, tuple(dashes)) if dashes else "solid"
    return {"color": colour, "linewidth": weight, "linestyle": style, **others}


class Sheet:
    """`y` is where the next thing goes. The figure gets its height when it is finished."""

    def __init__(self, width: str, choices: Choices) -> None:
        from matplotlib.transforms import Affine2D, ScaledTranslation

        from corefviz.figures.drawing.print_figure import PrintFigure
        from corefviz.figures.drawing.typeface import Typeface

        self.figure = figure = PrintFigure(figsize=(WIDTHS[width] / 2.54, 1))
        self.type = Typeface.named(choices.font)
        self.has_note = not choices.no_note
        self.is_wide = width == "page"
        self.width = WIDTHS[width] * _POINTS_PER_CM - 2 * _MARGIN
        self.y = 0.0
        inches = Affine2D().translate(_MARGIN, _MARGIN).scale(1 / 72, -1 / 72)
        top = ScaledTranslation(0, 1, cast(Affine2D, figure.transFigure))
        self._points = inches + figure.dpi_scale_trans + top
        self._places: dict[Axes, tuple[float, float, float, float]] = {}

    def advance(self, height: float) -> float:
        """Take a row of this height, and give its middle."""
        self.y += height
        if self.y > _GREATEST_HEIGHT_CM * _POINTS_PER_CM:
            raise CorefError(f"the figure would be over {_GREATEST_HEIGHT_CM} cm tall; choose less")
        return self.y - height / 2

    def text(
        self,
        x: float,
        middle: float,
        text: str,
        size: float = BODY,
        bold: bool = False,
        **options: Any,
    ) -> None:
        options |= {"fontproperties": self.type.font(size, bold), "transform": self._points}
        self.figure.text(x, middle + 0.28 * size, one_line(text), **options)

    def line(self, *points: Point, **look: Any) -> None:
        from matplotlib.lines import Line2D

        xs, ys = zip(*points, strict=True)
        self.figure.add_artist(Line2D(xs, ys, transform=self._points, **line_options(**look)))

    def rule(self, weight: float) -> None:
        middle = self.advance(3)
        self.line((0, middle), (self.width, middle), weight=weight)

    def box(
        self,
        left: float,
        right: float,
        middle: float,
        height: float,
        look: BoxStyle,
        ends: tuple[bool, bool] = (True, True),
    ) -> None:
        """A side that is not an end stays open, for a box that goes on in another line."""
        from matplotlib.patches import PathPatch

        outline, solid = _box_paths(left, right, middle - height / 2, middle + height / 2, ends)
        layers: list[tuple[Path, dict[str, Any]]] = []
        if look.fill != "none":
            layers.append((solid, {"facecolor": look.fill, "linewidth": 0}))
        if look.hatched:
            hatching = {"hatch": "//////", "edgecolor": FAINT}
            layers.append((solid, {"fill": False, "linewidth": 0, **hatching}))
        if look.edge != "none":
            layers.append((outline, line_options(look.edge, look.weight, look.dashes, fill=False)))
        for path, options in layers:
            self.figure.add_artist(PathPatch(path, transform=self._points, **options))

    def axes(self, left: float, top: float, width: float, height: float) -> "Axes":
        axes = self.figure.add_axes((0, 0, 1, 1))
        axes.tick_params(labelfontfamily=list(self.type.families))
        self._places[axes] = left, top, width, height
        return axes

    def height_of(self, axes: "Axes") -> float:
        return self._places[axes][-1]

    def finish(self, remarks: Iterable[str], signature: str) -> Self:
        """The remarks go at the foot, in lines whose gid is "note"."""
        from matplotlib.patheffects import Normal
        from matplotlib.text import Text

        self.advance(2)
        for line in self.type.wrap(" ".join(remarks), self.width, SMALL) * self.has_note:
            self.text(0, self.advance(8.5), line, SMALL, color=mix(MUTED, 0.7, INK), gid="note")
        figure = self.figure
        across, down = self.width + 2 * _MARGIN, self.y + 2 * _MARGIN + 0.5
        figure.set_figheight(down / 72)
        for axes, (left, top, width, height) in self._places.items():
            bottom = 1 - (_MARGIN + top + height) / down
            axes.set_position(((_MARGIN + left) / across, bottom, width / across, height / down))
        texts = figure.findobj(Text)
        if not self.type.is_truetype:
            # matplotlib would embed it as if it were, and make an invalid PDF. This draws outlines.
            for text in texts:
                text.set_path_effects([Normal()])
        notes = self.type.gaps(text.get_text() for text in texts)
        if down > _PAGE_HEIGHT_CM * _POINTS_PER_CM:
            notes.append(f"the figure is {down / _POINTS_PER_CM:.0f} cm tall, more than a page")
        figure.signature, figure.notes = signature, tuple(notes)
        return self


def _box_paths(
    left: float, right: float, top: float, bottom: float, ends: tuple[bool, bool]
) -> "tuple[Path, Path]":
    """The outline, which skips an open side, and the closed shape to fill. Both go clockwise."""
    from matplotlib.path import Path

    points, codes = [], []
    for x, start, end, is_end in (left, bottom, top, ends[0]), (right, top, bottom, ends[1]):
        if is_end:
            turn = _CORNER if end > start else -_CORNER
            points += [(x - turn, start), (x, start), (x, start + turn)]
            points += [(x, end - turn), (x, end), (x - turn, end)]
            codes += [Path.LINETO, Path.CURVE3, Path.CURVE3] * 2
        else:
            points += [(x, start), (x, end)]
            codes += [Path.LINETO, Path.MOVETO]
    points, codes = [*points, points[0]], [*codes[1:], Path.LINETO]
    inked = [Path.LINETO if code == Path.MOVETO else code for code in codes]
    return Path(points, [Path.MOVETO, *codes]), Path(points, [Path.MOVETO, *inked])
