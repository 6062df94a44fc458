"""Table 1 of Laws et al. (2012): mean scores at chosen budgets, with a sign test."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb
from statistics import fmean, stdev

from corefviz.active.settings import USUAL_BUDGETS, series_label
from corefviz.active.trace import SCORE_LABELS, Round
from corefviz.metrics.significance import SIGNIFICANCE
from corefviz.model import CorefError

_BASELINES = ("random-npool", "random")


@dataclass(frozen=True)
class BudgetScores:
    strategy: str
    learner: str
    links: int
    metric: str
    f1: float
    """The mean over runs."""
    sd: float | None
    runs: int
    baseline: str | None
    p: float | None
    """Of winning at least this many runs against the baseline by chance."""
    paired_runs: int
    """Those that the baseline has too."""

    @property
    def is_tested(self) -> bool:
        """With fewer runs, even winning them all would not be significant."""
        return sign_test([1] * self.paired_runs) < SIGNIFICANCE

    @property
    def significant(self) -> bool:
        return self.p is not None and self.p < SIGNIFICANCE


def table_one(rounds: Iterable[Round], at: Sequence[int]) -> list[BudgetScores]:
    """A cell for each series, budget and metric that some run has a point for."""
    points: dict[str, dict[int, dict[int, Round]]] = defaultdict(lambda: defaultdict(dict))
    for point in rounds:
        points[point.strategy][point.links][point.run] = point
    baselines = (n for kind in _BASELINES for n in sorted(points) if n.partition(":")[0] == kind)
    baseline = next(baselines, None)
    return [
        _cell(series[links], metric, points[baseline][links] if baseline else {})
        for series in points.values()
        for links in at
        if series[links]
        for metric in SCORE_LABELS
    ]


def check_budgets(budgets: Sequence[int], rounds: Iterable[Round]) -> None:
    points = {point.links for point in rounds}
    if not budgets:
        raise CorefError("at: name at least one number of links")
    for links in budgets:
        if links not in points:
            nearest = min(points, key=lambda point: abs(point - links))
            raise CorefError(f"at: no curve has a point at {links:,} links; try {nearest:,}")


def default_budgets(rounds: Sequence[Round], planned: Sequence[int]) -> list[int]:
    """The planned budgets, or else the usual ones and the last, that every series has reached.

    If the series have no point in common, each is shown at its own last.
    """
    scored: dict[str, set[int]] = defaultdict(set)
    for point in rounds:
        scored[point.strategy].add(point.links)
    if not (common := set.intersection(*scored.values())):
        return sorted({max(own) for own in scored.values()})
    if planned and common.issuperset(planned):
        return sorted(set(planned))
    return sorted({*common.intersection(planned or USUAL_BUDGETS), max(common)})


def sign_test(differences: Iterable[float]) -> float:
    """One-sided and exact. Ties are left out."""
    wins = [difference > 0 for difference in differences if difference]
    return sum(comb(len(wins), k) for k in range(sum(wins), len(wins) + 1)) / (1 << len(wins))


def describe_runs(counts: Iterable[int]) -> str:
    """`counts` has the number of runs behind each score that is shown."""
    fewest, *_, most = sorted(2 * list(counts))
    runs = f"means of {most} runs" if most > 1 else "one run"
    if fewest < most:
        runs = f"means of {fewest} to {most} runs, as not every run has every point"
    return f"F1 on the test documents, singletons kept; {runs}."


def sign_test_note(cells: Sequence[BudgetScores]) -> str:
    if not (tested := [cell for cell in cells if cell.is_tested]):
        return "The sign test needs five runs or more, and a random strategy to compare with."
    name = tested[0].baseline
    baseline = next(series_label(c.strategy, c.learner) for c in cells if c.strategy == name)
    note = f"† Better than “{baseline}” by a one-sided sign test over runs, p < {SIGNIFICANCE}."
    if any(not cell.is_tested and cell.strategy != name for cell in cells):
        note += " A row that shares fewer than five runs with it is not tested."
    return note


def _cell(runs: dict[int, Round], metric: str, baseline_runs: dict[int, Round]) -> BudgetScores:
    scores = {run: getattr(point, metric) for run, point in runs.items()}
    some = next(iter(runs.values()))
    rivals = [p for p in baseline_runs.values() if p.run in runs and p.strategy != some.strategy]
    return BudgetScores(
        some.strategy,
        some.learner,
        some.links,
        metric,
        fmean(scores.values()),
        stdev(scores.values()) if len(scores) > 1 else None,
        len(scores),
        rivals[0].strategy if rivals else None,
        sign_test(scores[p.run] - getattr(p, metric) for p in rivals) if rivals else None,
        len(rivals),
    )
