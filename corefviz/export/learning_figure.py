"""Learning curves: the four panels of the paper's Figure 1, or one of them."""

from collections.abc import Sequence
from math import log10
from typing import Any

from matplotlib.axes import Axes

from corefviz.active.trace import SCORE_LABELS
from corefviz.experiments.curves import Curves
from corefviz.experiments.table_one import describe_runs
from corefviz.export.charts import BOTTOM_MARGIN, LEFT_MARGIN, MARKERS, fit_scores, plot, style_axes
from corefviz.export.chips import Chip, grid
from corefviz.export.choices import Choices
from corefviz.export.printing import BODY, SMALL, PrintFigure
from corefviz.export.sheet import Sheet
from corefviz.figures.curve_table import Curve, average_curves, legend_place
from corefviz.figures.learning_tables import curves_signature
from corefviz.figures.theme import BAND_OPACITY, PAPER
from corefviz.model import check_choice

_GUTTER, _TITLE, _TICKS, _RIGHT_MARGIN = 19, 11, 11, 6
_POINTS_PER_PIXEL = 0.55
_BETWEEN_MARKERS = 28


def learning_figure(loaded: Curves, choices: Choices) -> PrintFigure:
    if choices.score is not None:
        check_choice("score", choices.score, tuple(SCORE_LABELS))
    scores = [choices.score] if choices.score else list(SCORE_LABELS)
    sheet = Sheet(choices.width or ("column" if choices.score else "page"), choices.font)
    every = average_curves(loaded.rounds)
    choices.check_lines([curve.name for curve in every])
    # Styled first, so that hiding one line changes no other.
    styled = zip(every, _lines(every, choices.pick), strict=True)
    curves, lines = zip(*(each for each in styled if each[0].name not in choices.hide), strict=True)
    abreast = min(len(scores), 4 if sheet.is_wide else 2)
    width = (sheet.width - LEFT_MARGIN - _RIGHT_MARGIN - _GUTTER * (abreast - 1)) / abreast
    height = min(170, (0.66 if choices.score else 1.1 if sheet.is_wide else 0.9) * width)
    for first in range(0, len(scores), abreast):
        is_last = first + abreast >= len(scores)
        sheet.advance(3 if choices.score else _TITLE)
        for place, score in enumerate(scores[first : first + abreast]):
            axes = sheet.axes(LEFT_MARGIN + place * (width + _GUTTER), sheet.y, width, height)
            up = f"{SCORE_LABELS[score]} F1" if choices.score else "F1" * (place == 0)
            style_axes(sheet, axes, "Labelled links (log scale)" * is_last, up)
            if not choices.score:
                title = sheet.type.font(BODY, bold=True)
                axes.set_title(SCORE_LABELS[score], fontproperties=title, loc="left", pad=3, y=1)
            _panel(axes, curves, lines, score, width)
        sheet.advance(height + (BOTTOM_MARGIN if is_last else _TICKS))
    labels = (sheet.type.fit(curve.label, sheet.width - 25, SMALL) for curve in curves)
    grid(sheet, [[Chip(line=line), Chip(label)] for line, label in zip(lines, labels, strict=True)])
    counts = {runs for curve in curves for runs in curve.runs}
    where = ", where there are several runs" * (1 in counts)
    bands = f"Bands are ±\xa0one standard error{where}." * (max(counts) > 1)
    remarks = [describe_runs(counts), bands]
    return sheet.finish(remarks, curves_signature(loaded))


def _lines(curves: Sequence[Curve], picked: str | None) -> list[dict[str, Any]]:
    """As `Sheet.line` takes them. A strategy has the same marker in every figure."""
    lines, taken = [], set[int]()
    for curve in curves:
        place = legend_place(curve.name)
        while place in taken:
            place += 1
        taken.add(place)
        is_hollow = place % 2 != place // len(MARKERS) % 2
        lines.append(
            {
                "colour": curve.colour,
                "weight": 1.7 if curve.name == picked else 1.0,
                "dashes": [_POINTS_PER_PIXEL * float(length) for length in curve.dashes.split()],
                "marker": MARKERS[place % len(MARKERS)],
                "markersize": 3.2,
                "markeredgewidth": 0.7,
                "markerfacecolor": PAPER if is_hollow else curve.colour,
            }
        )
    return lines


def _panel(
    axes: Axes, curves: Sequence[Curve], lines: Sequence[dict[str, Any]], score: str, width: float
) -> None:
    first, last = min(c.links[0] for c in curves), max(c.links[-1] for c in curves)
    room = (last / first) ** (3 / width) if last > first else 2
    low, high = first / room, last * room
    for place, (curve, line) in reversed(list(enumerate(zip(curves, lines, strict=True)))):
        band = curve.scores[score]
        mean, below, above = ([100 * v for v in each] for each in (band.mean, band.low, band.high))
        axes.fill_between(curve.links, below, above, color=curve.colour, alpha=BAND_OPACITY, lw=0)
        marked = _marked(curve.links, width, (place + 0.5) / len(curves))
        plot(axes, curve.links, mean, line, markevery=marked, label=curve.label)
    bands = [curve.scores[score] for curve in curves]
    fit_scores(axes, 100 * min(min(b.low) for b in bands), 100 * max(max(b.high) for b in bands))
    axes.set_xscale("log")
    axes.set_xlim(low, high)
    axes.minorticks_off()
    per_decade = width / log10(high / low)
    factors = (1, 2, 5) if per_decade > 52 else (1, 3) if per_decade > 34 else (1,)
    ticks = [f * 10**power for power in range(16) for f in factors if low <= f * 10**power <= high]
    ticks = ticks if len(ticks) > 1 else sorted({first, last})
    axes.set_xticks(ticks, [f"{at / 1000:,g}k" if at >= 1000 else f"{at}" for at in ticks])


def _marked(links: Sequence[int], width: float, offset: float) -> list[int]:
    """A few points, evenly spaced on the log scale and staggered between curves; and the last."""
    count, ratio = max(2, round(width / _BETWEEN_MARKERS)), links[-1] / links[0]
    targets = (links[0] * ratio ** ((k + offset) / (count + 0.3)) for k in range(count))
    nearest = (min(range(len(links)), key=lambda at: abs(links[at] - t)) for t in targets)
    return sorted({*nearest, len(links) - 1})
