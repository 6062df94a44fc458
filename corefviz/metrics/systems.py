"""Scoring aligned systems against their key."""

from dataclasses import dataclass

from corefviz.formats.alignment import Alignment
from corefviz.metrics.scores import METRICS, Score, count_document, score_counts
from corefviz.model import Singletons


@dataclass(frozen=True)
class SystemScores:
    name: str
    corpus: dict[str, Score]
    documents: dict[str, dict[str, Score]]
    """By label; empty unless asked for."""


def score_systems(
    alignment: Alignment, singletons: Singletons, per_document: bool = False
) -> list[SystemScores]:
    labels = [document.labels[0] for document in alignment.documents if document.key is not None]
    results = []
    for number, name in enumerate(alignment.system_names):
        counts = [count_document(*pair, singletons) for pair in alignment.scored_pairs(number)]
        each = zip(labels, counts, strict=True) if per_document else ()
        corpus = {metric: score_counts(counts, metric) for metric in METRICS}
        documents = {label: {m: score_counts([own], m) for m in METRICS} for label, own in each}
        results.append(SystemScores(name, corpus, documents))
    return results
