"""Scores from counts, by the rules of the CoNLL reference scorer 8.01."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from corefviz.metrics import counts
from corefviz.metrics.counts import Counts, Overlaps
from corefviz.model import Partition, Singletons, apply_singleton_policy
from corefviz.version import __version__

METRIC_LABELS = {
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "mentions": "Mentions",
    "mela": "MELA",
}
METRICS = tuple(METRIC_LABELS)
MELA_PARTS = ("muc", "bcub", "ceafe")

_COUNTERS: dict[str, Callable[[Overlaps], Counts]] = {
    "muc": counts.muc,
    "bcub": counts.bcub,
    "ceafm": counts.ceafm,
    "ceafe": counts.ceafe,
    "coreference_links": counts.coreference_links,
    "non_coreference_links": counts.non_coreference_links,
    "lea": counts.lea,
    "mentions": counts.mentions,
}
_PARTS = {"mela": MELA_PARTS, "blanc": ("coreference_links", "non_coreference_links")}


@dataclass(frozen=True)
class Score:
    """Fractions of 1. MELA is a mean of F1 scores, and has no recall or precision."""

    recall: float | None
    precision: float | None
    f1: float


def count_document(
    key: Partition,
    response: Partition,
    singletons: Singletons = "keep",
    metrics: Sequence[str] = METRICS,
) -> dict[str, Counts]:
    """The counts that these metrics need."""
    overlaps = Overlaps.between(
        apply_singleton_policy(key, singletons), apply_singleton_policy(response, singletons)
    )
    needed = {part for metric in metrics for part in _PARTS.get(metric, (metric,))}
    return {name: counter(overlaps) for name, counter in _COUNTERS.items() if name in needed}


def score_counts(documents: Sequence[Mapping[str, Counts]], metric: str) -> Score:
    """Sum the counts over documents, and take F1 last."""
    parts = [
        counts.total(document[part] for document in documents)
        for part in _PARTS.get(metric, (metric,))
    ]
    if metric == "blanc":
        parts = [part for part in parts if part.recall_denominator] or [Counts(0, 0, 0, 0)]
    recall, precision, f1 = map(fmean, zip(*map(_recall_precision_f1, parts), strict=True))
    return Score(None, None, f1) if metric == "mela" else Score(recall, precision, f1)


def score_corpus(
    pairs: Iterable[tuple[Partition, Partition]],
    singletons: Singletons = "keep",
    metrics: Sequence[str] = METRICS,
) -> dict[str, Score]:
    """Score documents, each given as its key and its response."""
    documents = [count_document(key, response, singletons, metrics) for key, response in pairs]
    return {metric: score_counts(documents, metric) for metric in metrics}


def signature(**settings: object) -> str:
    """The version and the settings behind a result, to quote beside it."""
    fields = {"corefviz": __version__, **settings}
    return "|".join(f"{name}:{value}" for name, value in fields.items())


def _recall_precision_f1(summed: Counts) -> tuple[float, float, float]:
    recall = _ratio(summed.recall_numerator, summed.recall_denominator)
    precision = _ratio(summed.precision_numerator, summed.precision_denominator)
    return recall, precision, _ratio(2 * recall * precision, recall + precision)


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0
