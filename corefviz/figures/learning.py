"""Learning curves averaged over their runs, and Table 1 and Figure 1 of Laws et al. (2012)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import dist, log10, sqrt
from operator import add, sub
from statistics import fmean
from typing import TYPE_CHECKING, Any

from corefviz.active.settings import as_budgets, series_label
from corefviz.active.strategies import SERIES_STYLES
from corefviz.active.trace import SCORE_LABELS, Round
from corefviz.experiments.budget_scores import (
    check_budgets,
    default_budgets,
    describe_runs,
    sign_test_note,
    table_one,
)
from corefviz.experiments.curves import Curves
from corefviz.figures.drawing.charts import (
    BOTTOM_MARGIN,
    LEFT_MARGIN,
    MARKERS,
    fit_scores,
    plot,
    style_axes,
)
from corefviz.figures.drawing.chips import Chip, grid
from corefviz.figures.drawing.sheet import Sheet
from corefviz.figures.tables.table import (
    Cell,
    Column,
    Row,
    Table,
    Value,
    make_rows,
    metric_column,
    with_best,
)
from corefviz.figures.theme import BAND_OPACITY, BODY, COLOURS, PALETTE, PAPER, SMALL
from corefviz.figures.views import Choices
from corefviz.metrics.scores import F1_SCORES, signature
from corefviz.model import check_choice, listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SeriesKey = tuple[str, str]
"""A series' name and its learner."""


@dataclass(frozen=True)
class Band:
    """One score at each point of a curve: the mean of the runs ± its standard error."""

    mean: list[float]
    low: list[float]
    high: list[float]


@dataclass(frozen=True)
class Curve:
    name: str
    learner: str
    label: str
    short: str
    colour: str
    dashes: str
    links: list[int]
    runs: list[int]
    """How many runs have reached each point."""
    scores: dict[str, Band]


def average_curves(rounds: Iterable[Round]) -> list[Curve]:
    """A curve for each series, in the legend's order and then by name."""
    by_series: dict[SeriesKey, list[Round]] = defaultdict(list)
    for one in rounds:
        by_series[one.strategy, one.learner].append(one)
    curves: list[Curve] = []
    for name, learner in sorted(by_series, key=lambda key: (legend_place(key[0]), key)):
        points = _points(by_series[name, learner])
        colour, dashes, short = _style(name, curves)
        links = [round(fmean(one.links for one in point)) for point in points]
        scores = {score: _band(points, score) for score in SCORE_LABELS}
        label, runs = series_label(name, learner), [len(point) for point in points]
        curves.append(Curve(name, learner, label, short, colour, dashes, links, runs, scores))
    return curves


def legend_place(name: str) -> int:
    return [*SERIES_STYLES, name].index(name)


def _points(rounds: Sequence[Round]) -> list[list[Round]]:
    """Seed sets differ in size, so they share a point; the next lies past the largest of them."""
    seeds = [one for one in rounds if one.chosen_by == "seed"]
    largest_seed = max((one.links for one in seeds), default=0)
    by_links: dict[int, list[Round]] = defaultdict(list)
    for one in rounds:
        if one.links > largest_seed:
            by_links[one.links].append(one)
    return [point for point in (seeds, *(by_links[at] for at in sorted(by_links))) if point]


def _band(points: Sequence[Sequence[Round]], score: str) -> Band:
    values = [[getattr(one, score) for one in point] for point in points]
    means = list(map(fmean, values))
    errors = list(map(_standard_error, values, means))
    return Band(means, list(map(sub, means, errors)), list(map(add, means, errors)))


def _standard_error(values: Sequence[float], mean: float) -> float:
    count = len(values)
    return dist(values, [mean] * count) / sqrt(count * (count - 1)) if count > 1 else 0


def _style(name: str, earlier: Sequence[Curve]) -> tuple[str, str, str]:
    if name in SERIES_STYLES and all(curve.name != name for curve in earlier):
        style = SERIES_STYLES[name]
        return COLOURS[style.colour], style.dashes, style.short_label
    taken = {curve.colour for curve in earlier}
    spare = (colour for colour in reversed(PALETTE) if colour not in taken)
    return next(spare, PALETTE[len(earlier) % len(PALETTE)]), f"{len(earlier) + 3} 2", name


def curves_signature(curves: Curves) -> str:
    """Curves from elsewhere may have none of their own."""
    return " ".join(curves.signature.split()) or signature()


def budgets_table(curves: Curves, at: Sequence[int]) -> Table:
    budgets = sorted(as_budgets(at) or default_budgets(curves.rounds, ()))
    check_budgets(budgets, curves.rounds)
    cells = table_one(curves.rounds, budgets)
    has_runs, has_p = len({cell.runs for cell in cells}) > 1, any(c.is_tested for c in cells)
    columns = (
        *(Column("Strategy", "text"), Column("Links", "count")),
        *[Column("Runs", "count")] * has_runs,
        *map(metric_column, F1_SCORES),
        *[Column("p", "p")] * has_p,
    )
    groups: dict[int, list[list[Cell | Value]]] = defaultdict(list)
    for (name, links), own in groupby(cells, lambda cell: (cell.strategy, cell.links)):
        *_, mean = row = list(own)
        scores = (Cell(cell.f1, mark="†" * cell.significant) for cell in row)
        runs, p = [mean.runs] * has_runs, [mean.p if mean.is_tested else None] * has_p
        groups[links].append([series_label(name, mean.learner), links, *runs, *scores, *p])
    series_count = len({one.strategy for one in curves.rounds})
    missing = curves.unscored_note

    def rows_at(links: int) -> tuple[Row, ...]:
        rows = make_rows(groups[links])
        is_complete = len(rows) == series_count and not missing
        return with_best(rows, columns) if is_complete else rows

    notes = [
        describe_runs(cell.runs for cell in cells),
        *[f"{missing} So no score is marked best."] * bool(missing),
        sign_test_note(cells),
        *["The last column has p for MELA."] * has_p,
    ]
    if gaps := [f"{links:,}" for links in budgets if len(groups[links]) < series_count]:
        notes.append(
            f"Not every strategy was scored at {listed(gaps)} links, "
            "so no score there is marked best."
        )
    last = budgets[-1]
    if not at and any(one.links > last for one in curves.rounds):
        notes.append(f"The table ends at {last:,} links, the last point that every strategy has.")
    title, rows = "Active learning, after Laws et al. (2012)", tuple(map(rows_at, budgets))
    return Table("learning", title, columns, rows, tuple(notes), curves_signature(curves))


_GUTTER, _TITLE, _TICKS, _RIGHT_MARGIN = 19, 11, 11, 6
_POINTS_PER_PIXEL = 0.55
_BETWEEN_MARKERS = 28


def learning_figure(loaded: Curves, choices: Choices) -> Sheet:
    if choices.score is not None:
        check_choice("score", choices.score, tuple(SCORE_LABELS))
    scores = [choices.score] if choices.score else list(SCORE_LABELS)
    sheet = Sheet(choices.width or ("column" if choices.score else "page"), choices)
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
    remarks = [describe_runs(counts), bands, loaded.unscored_note]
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
