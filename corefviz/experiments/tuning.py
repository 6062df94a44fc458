"""Choosing a threshold for MELA, and a system for each document."""

from collections.abc import Sequence

from corefviz.experiments.ensemble_plan import DEFAULT_THRESHOLD
from corefviz.experiments.ensemble_tasks import Response, Sweep, mela_of


def at_threshold(sweeps: Sequence[Sweep], threshold: float = DEFAULT_THRESHOLD) -> list[Response]:
    return [sweep[threshold] for sweep in sweeps]


def at_thresholds(sweeps: Sequence[Sweep], thresholds: Sequence[float]) -> list[Response]:
    return [sweep[threshold] for sweep, threshold in zip(sweeps, thresholds, strict=True)]


def best_threshold(sweeps: Sequence[Sweep]) -> float:
    """Of equally good ones, the nearest to the default."""
    nearest_first = sorted(sweeps[0], key=lambda threshold: abs(threshold - DEFAULT_THRESHOLD))
    return max(nearest_first, key=lambda threshold: mela_of(at_threshold(sweeps, threshold)))


def held_out_thresholds(sweeps: Sequence[Sweep], folds: Sequence[int]) -> list[float]:
    """For each document, the best threshold on the other folds."""
    best = {
        fold: best_threshold([s for s, own in zip(sweeps, folds, strict=True) if own != fold])
        for fold in set(folds)
    }
    return [best[fold] for fold in folds]


def oracle(systems: Sequence[Sequence[Response]]) -> list[Response]:
    """For each document, the response with the best MELA; of equals, the earlier system's."""
    return [max(rivals, key=lambda one: mela_of([one])) for rivals in zip(*systems, strict=True)]
