"""What the line charts share: axes, and labels at the lines' ends in place of a legend."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from corefviz.figures.drawing.sheet import Sheet, line_options
from corefviz.figures.theme import BODY, FAINT, INK, MUTED, PALETTE, SMALL, mix
from corefviz.figures.wording import one_line

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LEFT_MARGIN, BOTTOM_MARGIN = 27, 22
LEVEL_LINE: dict[str, Any] = {"colour": MUTED, "weight": 0.6, "dashes": (3, 2)}
"""For a single system's score."""
MARKERS = "osD^vPX*"

_LABEL_HEIGHT, _LEADER = 8.2, 9


@dataclass(frozen=True)
class EndLabel:
    name: str
    value: float
    colour: str = INK
    bold: bool = False


def marker(colour: str, shape: str) -> dict[str, Any]:
    """A line that shows only its points."""
    return {"colour": colour, "weight": 0, "marker": shape, "markersize": 4, "markeredgewidth": 0}


def series_marker(number: int) -> dict[str, Any]:
    return marker(PALETTE[number % len(PALETTE)], MARKERS[number % len(MARKERS)])


def round_ticks(axes: Axes, axis: Literal["x", "y"], most: int, integer: bool = False) -> None:
    axes.locator_params(axis, nbins=most, integer=integer, steps=[1, 2, 5, 10])


def style_axes(sheet: Sheet, axes: Axes, across: str, up: str) -> None:
    axes.grid(axis="y")
    round_ticks(axes, "y", 5)
    axes.set_xlabel(one_line(across), fontproperties=sheet.type.font(BODY))
    axes.set_ylabel(one_line(up), fontproperties=sheet.type.font(BODY))


def fit_scores(axes: Axes, low: float, high: float) -> None:
    """Out of 100, with a little room, and never so close up that noise looks large."""
    room = max(0.05 * (high - low), (2 - (high - low)) / 2)
    axes.set_ylim(max(low - room, -room / 2), min(high + room, 100 + room / 2))


def single_axes(sheet: Sheet, across: str, up: str, labels: Sequence[EndLabel] = ()) -> Axes:
    """As wide as the sheet, but for the room that `draw_labels` will need."""
    height = max(150 if sheet.is_wide else 112, _LABEL_HEIGHT * (len(labels) + 1))
    widths = (_LEADER + sheet.type.width(_text(sheet, each), SMALL, each.bold) for each in labels)
    sheet.advance(3)
    width = sheet.width - LEFT_MARGIN - max(widths, default=2) - 1
    axes = sheet.axes(LEFT_MARGIN, sheet.y, width, height)
    sheet.advance(height + BOTTOM_MARGIN)
    style_axes(sheet, axes, across, up)
    return axes


def plot(axes: Axes, xs: Any, ys: Any, line: Mapping[str, Any], **options: Any) -> None:
    """`line` is as `Sheet.line` takes it, so that a legend's sample is drawn from the same."""
    axes.plot(xs, ys, **line_options(**line), **options)


def draw_labels(sheet: Sheet, axes: Axes, labels: Sequence[EndLabel]) -> None:
    """Once the y axis has its limits."""
    height, (low, high) = sheet.height_of(axes), axes.get_ylim()
    ranked = sorted(labels, key=lambda label: label.value)
    wanted = [height * (label.value - low) / (high - low) for label in ranked]
    for label, start, end in zip(ranked, wanted, spread(wanted, height), strict=True):
        place = {"xy": (1, label.value), "xycoords": ("axes fraction", "data")}
        leader = {"arrowstyle": "-", "color": FAINT, "linewidth": 0.4, "shrinkA": 0, "shrinkB": 1}
        options: dict[str, Any] = {**place, "textcoords": "offset points"}
        axes.annotate("", xytext=(_LEADER - 1.5, end - start), arrowprops=leader, **options)
        axes.annotate(
            _text(sheet, label),
            xytext=(_LEADER, end - start - 0.3 * SMALL),
            color=mix(label.colour, 0.8, INK),
            fontproperties=sheet.type.font(SMALL, label.bold),
            **options,
        )


def spread(wanted: Sequence[float], height: float) -> list[float]:
    """Labels that would overlap become a stack, centred on where they want to be."""
    stacks: list[list[float]] = []

    def bottom(stack: Sequence[float]) -> float:
        extent = _LABEL_HEIGHT * (len(stack) - 1)
        centred = sum(stack) / len(stack) - extent / 2
        return max(_LABEL_HEIGHT / 2, min(centred, height - extent - _LABEL_HEIGHT / 4))

    for place in wanted:
        stacks.append([place])
        while len(stacks) > 1:
            if bottom(stacks[-2]) + _LABEL_HEIGHT * len(stacks[-2]) <= bottom(stacks[-1]):
                break
            stacks[-2:] = [stacks[-2] + stacks[-1]]
    return [bottom(stack) + _LABEL_HEIGHT * k for stack in stacks for k in range(len(stack))]


def _text(sheet: Sheet, label: EndLabel) -> str:
    name = sheet.type.fit(label.name, 0.27 * sheet.width, SMALL, label.bold, is_name=True)
    return one_line(f"{label.value:.1f} {name}")
