"""The experiments of Uryupina and Moschitti (2017), read from runs that are complete."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corefviz.ensemble.registry import METHODS
from corefviz.experiments import ensemble_plan as plan
from corefviz.experiments.ensemble_plan import Recipe, Systems
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.ensemble_tasks import Response, mela_of
from corefviz.experiments.methods import ORACLE, VOTING, labels_of, scores_of
from corefviz.experiments.tuning import (
    at_threshold,
    at_thresholds,
    best_threshold,
    held_out_thresholds,
    oracle,
)
from corefviz.metrics.scores import METRIC_LABELS, score_counts

BEST_SINGLE = "Best single system"
DEFAULT, HELD_OUT, ON_TEST = "Default threshold", "Tuned, held out", "Tuned on test"


@dataclass(frozen=True)
class Line:
    group: str
    name: str
    scores: dict[str, float]
    thresholds: tuple[float, ...] = ()
    """Several where each fold has its own."""


@dataclass(frozen=True)
class Agreement:
    """MELA of each system against the others, and against the key if there is one."""

    names: list[str]
    key: list[float] | None
    between: list[list[float]]


@dataclass(frozen=True)
class SweepPoint:
    ensemble: str
    votes: str
    threshold: float
    scores: dict[str, float]


def agreement(runs: Runs) -> Agreement:
    """Table 1."""
    order = runs.ranked

    def between(a: int, b: int) -> float:
        return score_counts([pairs[frozenset((a, b))] for pairs in runs.pairs], "mela").f1

    return Agreement(
        [labels_of(runs)[k] for k in order],
        [mela_of(runs.singles[k]) for k in order] if runs.has_key else None,
        [[1.0 if a == b else between(a, b) for b in order] for a in order],
    )


def by_similarity(runs: Runs) -> Iterator[Line]:
    """Tables 3 and 8. The ensembles of all systems stand beside the best system only."""
    top = runs.ranked[: plan.TIER]
    for systems in dict.fromkeys([top, runs.ranked]):
        group = _size_label(runs, systems)
        yield from _singles(runs, group, top if systems == top else top[:1])
        yield from (_votes(runs, group, Recipe(systems, metric=m)) for m in plan.SIMILARITIES)


def by_tier(runs: Runs) -> Iterator[Line]:
    """Tables 4 and 5."""
    for number, tier in enumerate(plan.tiers(runs.ranked), 1):
        group = f"Tier {number}"
        yield from _singles(runs, group, tier)
        yield from (_votes(runs, group, Recipe(tier, metric=m)) for m in plan.TIER_VOTES)


def by_size(runs: Runs) -> Iterator[Line]:
    """Table 6."""
    yield from _singles(runs, BEST_SINGLE, runs.ranked[:1])
    for group in (DEFAULT, HELD_OUT, ON_TEST) if len(runs.documents) > 1 else (DEFAULT, ON_TEST):
        for top in plan.tops(runs.ranked):
            sweeps = runs.sweeps(Recipe(top, metric=plan.SIZE_VOTES))
            if group == HELD_OUT:
                chosen = held_out_thresholds(sweeps, runs.folds)
            else:
                one = best_threshold(sweeps) if group == ON_TEST else plan.DEFAULT_THRESHOLD
                chosen = [one] * len(sweeps)
            scores = scores_of(at_thresholds(sweeps, chosen))
            yield Line(group, _size_label(runs, top), scores, tuple(sorted(set(chosen))))


def against_oracle(runs: Runs) -> Iterator[Line]:
    """Table 7."""
    yield from _singles(runs, BEST_SINGLE, runs.ranked[:1])
    for top in plan.tops(runs.ranked):
        yield _line(ORACLE, _size_label(runs, top), oracle([runs.singles[k] for k in top]))
    merged = Recipe(runs.ranked[: plan.TIER]), Recipe(runs.ranked), Recipe(runs.ranked, "learned")
    for recipe in dict.fromkeys(merged):
        if recipe not in runs.refusals:
            responses = at_threshold(runs.sweeps(recipe))
            yield _line(METHODS[recipe.method].label, _size_label(runs, recipe.systems), responses)


def sweep(runs: Runs) -> Iterator[SweepPoint]:
    """The ensembles of Table 6, then that of the methods table, at every threshold."""
    for recipe in plan.swept_recipes(runs.ranked):
        sweeps, label = runs.sweeps(recipe), _size_label(runs, recipe.systems)
        for threshold in sweeps[0]:
            scores = scores_of(at_threshold(sweeps, threshold))
            yield SweepPoint(label, METRIC_LABELS[recipe.metric], threshold, scores)


def _size_label(runs: Runs, systems: Systems) -> str:
    return f"{'All' if systems == runs.ranked else 'Top'} {len(systems)}"


def _singles(runs: Runs, group: str, systems: Systems) -> Iterator[Line]:
    return (_line(group, labels_of(runs)[k], runs.singles[k]) for k in systems)


def _votes(runs: Runs, group: str, recipe: Recipe) -> Line:
    name = VOTING.format(METRIC_LABELS[recipe.metric])
    return _line(group, name, at_threshold(runs.sweeps(recipe)))


def _line(group: str, name: str, responses: Sequence[Response]) -> Line:
    return Line(group, name, scores_of(responses))
