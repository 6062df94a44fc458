"""Learning curves, averaged over their runs: the table that the tab and the figure both draw."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import dist, sqrt
from operator import add, sub
from statistics import fmean

from corefviz.active.settings import series_label
from corefviz.active.strategies import SERIES_STYLES
from corefviz.active.trace import SCORE_LABELS, Round
from corefviz.figures.theme import COLOURS, PALETTE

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
