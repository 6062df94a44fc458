"""The scores, gains, breakdowns and errors of systems, and of any ensembles beside them."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, Literal, NamedTuple

from corefviz.experiments.splits import Split, make_split
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.metrics.counts import Counts
from corefviz.metrics.mention_matching import comparable
from corefviz.metrics.mistakes import MISTAKE_LABELS, Mistake, find_mistakes
from corefviz.metrics.scores import (
    F1_SCORES,
    MACRO,
    METRICS,
    Score,
    count_document,
    datasets_of,
    score_counts,
    signature,
)
from corefviz.metrics.significance import (
    SIGNIFICANCE,
    DocumentCounts,
    bootstrap_interval,
    holm,
    randomisation_test,
)
from corefviz.model import (
    CorefError,
    Partition,
    Singletons,
    check_choice,
    check_count,
    entity_numbers,
)

if TYPE_CHECKING:
    from corefviz.experiments.ensemble_plan import Recipe

Kind = Literal["system", "ensemble", "oracle"]


@dataclass(frozen=True, eq=False)
class Entry:
    """A system, an ensemble or the oracle: one row of the results."""

    kind: Kind
    name: str
    label: str
    """Its name in tables, where a system's must differ from those of the methods."""
    responses: Sequence[Partition] = field(repr=False)
    """By document."""
    counts: dict[tuple[str, ...], list[DocumentCounts]] = field(default_factory=dict, repr=False)
    """Those that are known, by the metrics that they serve."""
    recipe: "Recipe | None" = None
    thresholds: Sequence[float] = ()
    """An ensemble's, by document."""


class Gain(NamedTuple):
    entry: Entry
    score: float
    gain: float
    interval: tuple[float, float] | None
    """None on a single document."""
    raw_p: float | None = None
    p: float | None = None
    """Corrected among the entries of its kind. The oracle is not tested."""

    @property
    def is_significant(self) -> bool:
        return self.p is not None and self.p < SIGNIFICANCE


class Error(NamedTuple):
    document: int
    kind: Mistake
    parts: Partition
    group: str
    """Its class in a split."""


class ClassScores(NamedTuple):
    """One class of a split."""

    size: int
    """Its documents, or the key's mentions in it."""
    scores: list[Score]
    """By entry."""


class Results:
    def __init__(
        self,
        alignment: Alignment,
        documents: Sequence[AlignedDocument],
        singletons: Singletons,
        entries: Sequence[Entry],
        seed: int = 0,
    ) -> None:
        check_count("seed", seed, 0)
        self.alignment, self.documents, self.singletons = alignment, documents, singletons
        self.entries, self.seed = entries, seed
        self.leader: Entry | None = None
        """The ensemble whose gain is traced through the breakdowns."""
        self.signature = signature(singletons=singletons, **alignment.signed)
        self.seeded_signature = signature(singletons=singletons, **alignment.signed, seed=seed)
        """For what comes from resampling."""
        self._gains: dict[tuple[Entry, str], list[Gain]] = {}

    @classmethod
    def of_systems(
        cls,
        alignment: Alignment,
        singletons: Singletons,
        chosen: Sequence[int] | None = None,
        seed: int = 0,
    ) -> "Results":
        keyed = (document for document in alignment.documents if document.key is not None)
        # Sorted, so that the order of no file can reach the resampling.
        if not (documents := sorted(keyed, key=lambda document: document.labels[0])):
            raise CorefError("results need a key")
        names = alignment.system_names
        systems = [
            Entry("system", names[k], names[k], [document.systems[k] for document in documents])
            for k in (range(len(names)) if chosen is None else chosen)
        ]
        return cls(alignment, documents, singletons, systems, seed)

    @property
    def usable(self) -> list[Entry]:
        """Without the oracle, which looks at the key."""
        return [each for each in self.entries if each.kind != "oracle"]

    def counts(self, entry: Entry, metric: str) -> list[DocumentCounts]:
        metrics = F1_SCORES if metric in F1_SCORES else METRICS
        if metrics not in entry.counts:
            entry.counts[metrics] = [
                count_document(document.key or (), own, self.singletons, metrics)
                for document, own in zip(self.documents, entry.responses, strict=True)
            ]
        return entry.counts[metrics]

    def score(self, entry: Entry, metric: str) -> Score:
        check_choice("metric", metric, METRICS)
        return score_counts(self.counts(entry, metric), metric)

    @cached_property
    def best(self) -> Entry:
        systems = (each for each in self.entries if each.kind == "system")
        return max(systems, key=lambda each: self.score(each, "mela").f1)

    @cached_property
    def by_dataset(self) -> dict[str, list[float]]:
        """Each entry's MELA, and then their macro average. Nothing for a single dataset."""
        counts = [self.counts(each, "mela") for each in self.entries]
        scores = {
            name: [score_counts([own[n] for n in places], "mela").f1 for own in counts]
            for name, places in datasets_of(self.alignment, self.documents).items()
        }
        return scores and scores | {MACRO: list(map(fmean, zip(*scores.values(), strict=True)))}

    def named(self, name: str | None) -> Entry:
        """By its label or its file; by default the best system."""
        if not name:
            return self.best
        files = zip(self.alignment.corpora, self.alignment.system_names, strict=False)
        path = os.path.realpath(expand_home(name))
        aliases = [name, *(n for c, n in files if c.source and os.path.realpath(c.source) == path)]
        for each in self.usable:
            if each.label in aliases:
                return each
        known = ", ".join(each.label for each in self.usable)
        raise CorefError(f"there is no system named {name}; there are {known}")

    def gain(self, entry: Entry, baseline: Entry, metric: str) -> Gain:
        """With its interval, but untested."""
        score = self.score(entry, metric).f1
        ours, theirs = self.counts(entry, metric), self.counts(baseline, metric)
        interval = bootstrap_interval(ours, theirs, self.seed, metric) if len(ours) > 1 else None
        return Gain(entry, score, score - self.score(baseline, metric).f1, interval)

    def gains(self, baseline: Entry, metric: str) -> list[Gain]:
        """Those of all other usable entries, each with its test."""
        if len(self.usable) < 2:
            raise CorefError("a gain over a baseline needs a second system")
        if (baseline, metric) not in self._gains:
            self._gains[baseline, metric] = list(self._tested(baseline, metric))
        return self._gains[baseline, metric]

    def _tested(self, baseline: Entry, metric: str) -> Iterator[Gain]:
        check_choice("metric", metric, METRICS)
        theirs = self.counts(baseline, metric)
        for kind in ("system", "ensemble"):
            family = [each for each in self.usable if each.kind == kind and each is not baseline]
            counts = (self.counts(each, metric) for each in family)
            raw = [randomisation_test(own, theirs, self.seed, metric) for own in counts]
            for each, raw_p, p in zip(family, raw, holm(raw), strict=True):
                yield self.gain(each, baseline, metric)._replace(raw_p=raw_p, p=p)

    def document_scores(self, entry: Entry) -> list[float]:
        return [score_counts([own], "mela").f1 for own in self.counts(entry, "mela")]

    def split(self, by: PathLike, text: str | None = None) -> Split:
        return make_split(by, self.alignment, self.documents, text)

    def breakdown(
        self, split: Split, entries: Sequence[Entry], metric: str
    ) -> dict[str, ClassScores]:
        """Mentions are scored by B³, whatever the metric. Empty classes are left out."""
        check_choice("metric", metric, METRICS)
        if split.classify:
            counts = [self._bcub_by_class(split, each) for each in entries]
            return {
                name: ClassScores(
                    int(counts[0][name].recall_denominator),
                    [score_counts([{"bcub": own[name]}], "bcub") for own in counts],
                )
                for name in split.classes
                if any(any(own[name]) for own in counts)
            }
        places = defaultdict(list)
        for place, group in enumerate(split.groups):
            places[group].append(place)
        return {
            name: ClassScores(
                len(own),
                [score_counts([self.counts(c, metric)[n] for n in own], metric) for c in entries],
            )
            for name, own in sorted(places.items())
        }

    def errors(self, entry: Entry, split: Split | None = None) -> Iterator[Error]:
        """An entity's class is that of the mention at which its second part begins."""
        for number, document, key, response in self._sides(entry):
            in_key, in_response = (
                split.of(number, document, side) if split else {} for side in (key, response)
            )
            for kind, found in find_mistakes(key, response, "keep").items():
                classes = in_key if kind in ("missed", "split") else in_response
                for parts in found:
                    yield Error(number, kind, parts, classes.get(parts[:2][-1][0], ""))

    def error_counts(
        self, entry: Entry, split: Split | None = None
    ) -> dict[str, dict[Mistake, int]]:
        """By class, which is empty without a split."""
        counts = Counter((error.group, error.kind) for error in self.errors(entry, split))
        names = split.classes if split else ("",)
        return {name: {kind: counts[name, kind] for kind in MISTAKE_LABELS} for name in names}

    def _sides(self, entry: Entry) -> Iterator[tuple[int, AlignedDocument, Partition, Partition]]:
        for number, document in enumerate(self.documents):
            response = entry.responses[number]
            yield number, document, *comparable(document.key or (), response, self.singletons)

    def _bcub_by_class(self, split: Split, entry: Entry) -> dict[str, Counts]:
        """B³ is a mean over mentions, so each class takes its own mentions' terms."""
        sums = {name: [0.0] * 4 for name in split.classes}
        for number, document, key, response in self._sides(entry):
            for place, (side, other) in enumerate(((key, response), (response, key))):
                classes, in_other = split.of(number, document, side), entity_numbers(other)
                for entity in side:
                    shared = Counter(in_other[span] for span in entity if span in in_other)
                    for span in entity:
                        own = sums[classes[span]]
                        own[2 * place] += shared[in_other.get(span, -1)] / len(entity)
                        own[2 * place + 1] += 1
        return {name: Counts(*own) for name, own in sums.items()}
