"""Scores from counts, by the rules of the CoNLL reference scorer 8.01."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from os.path import commonprefix
from pathlib import PurePath
from statistics import fmean

from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.metrics import counts
from corefviz.metrics.counts import Counts, Overlaps
from corefviz.metrics.mention_matching import comparable
from corefviz.model import Corpus, Key, Partition, Singletons
from corefviz.version import __version__

_METRICS: dict[str, tuple[str, list[Callable[[Overlaps], Counts]]]] = {
    # A label, and the counts whose scores it is the mean of.
    "muc": ("MUC", [counts.muc]),
    "bcub": ("B³", [counts.bcub]),
    "ceafm": ("CEAF-m", [counts.ceafm]),
    "ceafe": ("CEAF-e", [counts.ceafe]),
    "blanc": ("BLANC", [counts.coreference_links, counts.non_coreference_links]),
    "lea": ("LEA", [counts.lea]),
    "mentions": ("Mentions", [counts.mentions]),
    "mela": ("MELA", [counts.muc, counts.bcub, counts.ceafe]),
}
METRIC_LABELS = {name: label for name, (label, _) in _METRICS.items()}
METRICS = tuple(_METRICS)
COUNTERS = {part.__name__: part for _, parts in _METRICS.values() for part in parts}
PARTS = {name: tuple(part.__name__ for part in parts) for name, (_, parts) in _METRICS.items()}
MELA_PARTS = PARTS["mela"]
F1_SCORES = (*MELA_PARTS, "mela")
_AS_COREFUD = "as CorefUD"
"""Among a document's counts: BLANC keeps a kind of link that only the response has."""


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
    overlaps = Overlaps.between(*comparable(key, response, singletons))
    needed = {part for metric in metrics for part in PARTS.get(metric, (metric,))}
    found = {name: counter(overlaps) for name, counter in COUNTERS.items() if name in needed}
    if "blanc" in metrics and isinstance(key, Key) and key.rules.match != "exact":
        found[_AS_COREFUD] = Counts(0, 0, 0, 0)
    return found


def score_counts(documents: Sequence[Mapping[str, Counts]], metric: str) -> Score:
    """Sum the counts over documents, and take F1 last."""
    parts = [
        counts.total(document[part] for document in documents)
        for part in PARTS.get(metric, (metric,))
    ]
    if metric == "blanc":
        is_strict = any(_AS_COREFUD in document for document in documents)
        parts = [
            part
            for part in parts
            if part.recall_denominator or (is_strict and part.precision_denominator)
        ] or [Counts(0, 0, 0, 0)]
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


@dataclass(frozen=True)
class SystemScores:
    name: str
    corpus: dict[str, Score]
    documents: dict[str, dict[str, Score]]
    """By label; empty unless asked for."""
    datasets: dict[str, dict[str, Score]]
    """By name; empty unless the key has several."""

    @property
    def macro(self) -> dict[str, Score]:
        """The mean over the datasets, of which there must be some."""

        def mean(values: list[float | None]) -> float | None:
            return None if None in values else fmean(value or 0 for value in values)

        by_metric = {m: [own[m] for own in self.datasets.values()] for m in self.corpus}
        return {
            metric: Score(
                mean([each.recall for each in scores]),
                mean([each.precision for each in scores]),
                fmean(each.f1 for each in scores),
            )
            for metric, scores in by_metric.items()
        }


def score_systems(
    alignment: Alignment, singletons: Singletons, per_document: bool = False
) -> list[SystemScores]:
    def scores(counts: Sequence[Mapping[str, Counts]]) -> dict[str, Score]:
        return {metric: score_counts(counts, metric) for metric in METRICS}

    keyed = [document for document in alignment.documents if document.key is not None]
    datasets, results = datasets_of(alignment, keyed), []
    for number, name in enumerate(alignment.system_names):
        counts = [count_document(*pair, singletons) for pair in alignment.scored_pairs(number)]
        each = zip(keyed, counts, strict=True) if per_document else ()
        documents = {document.labels[0]: scores([own]) for document, own in each}
        parts = {title: scores([counts[n] for n in own]) for title, own in datasets.items()}
        results.append(SystemScores(name, scores(counts), documents, parts))
    return results


MACRO = "Macro average"


def datasets_of(alignment: Alignment, keyed: Sequence[AlignedDocument]) -> dict[str, list[int]]:
    """The places of each one's documents. Nothing, unless there are two or more."""
    names, found = _dataset_names(alignment.corpora[-1]), dict[str, list[int]]()
    for place, document in enumerate(keyed):
        if not (name := document.key_text and names.get(document.key_text.label)):
            return {}
        found.setdefault(name, []).append(place)
    return dict(sorted(found.items())) if len(found) > 1 else {}


def _dataset_names(key: Corpus) -> dict[str, str]:
    """By label: its subfolder or, as CorefUD has a file for each dataset, such a file."""
    paths = {file: PurePath(file).parts for file in key.files}
    depth = len(commonprefix(list(paths.values())))  # noqa: RUF071 (by whole parts)
    if not key.annotator and all(len(parts) > depth + 1 for parts in paths.values()):
        names = {file: parts[depth] for file, parts in paths.items()}
    elif all(d.format == "conllu" for d in key) and all(own[1:] for own in key.files.values()):
        names = {file: PurePath(file).stem for file in paths}
    else:
        return {}
    return {label: names[file] for file, labels in key.files.items() for label in labels}
