"""Scored outputs for each document, and choosing a threshold or a system by their MELA."""

from collections.abc import Sequence
from dataclasses import dataclass

from corefviz.ensemble.settings import MergeSettings
from corefviz.formats.alignment import AlignedDocument
from corefviz.metrics.scores import F1_SCORES, count_document, score_counts
from corefviz.metrics.significance import DocumentCounts
from corefviz.model import Partition, Singletons

ALL_SCORES = ("muc_recall", "muc_precision", *F1_SCORES)
DEFAULT_THRESHOLD = MergeSettings().threshold


@dataclass(frozen=True)
class Response:
    """To one document."""

    counts: DocumentCounts
    entities: Partition = ()
    """Kept only where mistakes are looked for."""


Sweep = dict[float, Response]
"""By threshold."""


def score_response(
    document: AlignedDocument, entities: Partition, singletons: Singletons
) -> Response:
    return Response(count_document(document.key or (), entities, singletons, ["mela"]), entities)


def mela_of(responses: Sequence[Response]) -> float:
    return score_counts([response.counts for response in responses], "mela").f1


def scores_of(responses: Sequence[Response]) -> dict[str, float]:
    counts = [response.counts for response in responses]
    muc = score_counts(counts, "muc")
    links = {"muc_recall": muc.recall or 0.0, "muc_precision": muc.precision or 0.0}
    return links | {metric: score_counts(counts, metric).f1 for metric in F1_SCORES}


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
