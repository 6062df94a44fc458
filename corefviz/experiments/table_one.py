"""Table 1 of Laws et al. (2012): mean scores at chosen budgets, with a sign test."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb
from statistics import fmean, stdev

from corefviz.active.settings import USUAL_BUDGETS
from corefviz.active.trace import SCORE_LABELS, Round
from corefviz.metrics.significance import SIGNIFICANCE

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


def default_budgets(rounds: Sequence[Round], planned: Sequence[int]) -> list[int]:
    """The planned budgets that some curve reached; or else the usual ones, and the last."""
    scored = {point.links for point in rounds}
    return sorted(
        scored.intersection(planned) or {*scored.intersection(USUAL_BUDGETS), max(scored)}
    )


def sign_test(differences: Iterable[float]) -> float:
    """One-sided and exact. Ties are left out."""
    wins = [difference > 0 for difference in differences if difference]
    return sum(comb(len(wins), k) for k in range(sum(wins), len(wins) + 1)) / (1 << len(wins))


def sign_test_note(baseline: str | None, runs: int) -> str:
    if baseline is None or sign_test([1] * runs) >= SIGNIFICANCE:
        return "The sign test needs five runs or more, and a random strategy to compare with."
    return f"† Better than {baseline} by a one-sided sign test over runs, p < {SIGNIFICANCE}."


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
    )
