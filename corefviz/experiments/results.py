"""The scores, gains, breakdowns and errors of systems, and of any ensembles beside them."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from operator import sub
from statistics import fmean
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from corefviz.experiments.splits import LINKS, REACHES, Split, make_split
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.metrics.counts import Counts, Overlaps, coreference_links, total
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
    counts_by_topic,
    fewest_documents,
    holm,
    randomisation_test,
)
from corefviz.model import (
    CorefError,
    Entity,
    Partition,
    Singletons,
    Span,
    check_choice,
    check_count,
    entity_numbers,
)

if TYPE_CHECKING:
    from corefviz.experiments.ensemble_plan import Recipe

Kind = Literal["system", "ensemble", "oracle"]
Group = TypeVar("Group")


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
    """None on a single document or topic."""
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


def _by_source(document: AlignedDocument, values: Sequence[Group]) -> Callable[[Span], Group]:
    return lambda span: values[document.text.source_at(span[0])]


def _cut(partition: Partition, group_of: Callable[[Span], Group]) -> dict[Group, list[Entity]]:
    found = defaultdict[Group, list[Entity]](list)
    for entity in partition:
        pieces = defaultdict(list)
        for span in entity:
            pieces[group_of(span)].append(span)
        for group, spans in pieces.items():
            found[group].append(tuple(spans))
    return found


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
        self.unit = "topic" if any(each.text.is_joined for each in documents) else "document"
        """What is resampled."""
        self._by_unit: dict[tuple[Entry, str], list[DocumentCounts]] = {}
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

    @cached_property
    def _topics(self) -> list[list[int]]:
        """For each text: the topic of each of its documents, numbered from 0."""
        topics = ([source.topic for source in each.text.sources] for each in self.documents)
        return [
            list(map({t: n for n, t in enumerate(sorted({*own}))}.__getitem__, own))
            for own in topics
        ]

    @property
    def unit_count(self) -> int:
        return sum(max(own) + 1 for own in self._topics)

    @property
    def can_test(self) -> bool:
        """No p from fewer topics could be significant."""
        return self.unit_count >= (fewest_documents(1, SIGNIFICANCE) if self.unit == "topic" else 2)

    def counts_by_unit(self, entry: Entry, metric: str) -> list[DocumentCounts]:
        counts = self.counts(entry, metric)
        if self.unit_count == len(counts):
            return counts
        if (entry, metric) not in self._by_unit:
            found = self._by_unit[entry, metric] = []
            for number, document, key, response in self._sides(entry):
                topics, whole = self._topics[number], counts[number]
                topic_of = _by_source(document, topics)
                found += counts_by_topic(key, response, topic_of, whole, max(topics) + 1)
        return self._by_unit[entry, metric]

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
        ours, theirs = self.counts_by_unit(entry, metric), self.counts_by_unit(baseline, metric)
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
        theirs = self.counts_by_unit(baseline, metric)
        for kind in ("system", "ensemble"):
            family = [each for each in self.usable if each.kind == kind and each is not baseline]
            if not self.can_test:
                yield from (self.gain(each, baseline, metric) for each in family)
                continue
            counts = (self.counts_by_unit(each, metric) for each in family)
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
            is_of_links = split.name == LINKS
            count = self._links_by_class if is_of_links else partial(self._bcub_by_class, split)
            counts = list(map(count, entries))
            return {
                name: ClassScores(
                    int(counts[0][name].recall_denominator),
                    [score_counts([{"bcub": own[name]}], "bcub") for own in counts],
                )
                for name in split.classes
                if any(any(own[name]) for own in counts)
            }
        sizes = Counter(chain.from_iterable(split.groups))
        parts = [self._counts_by_group(split, each, metric) for each in entries]
        return {
            name: ClassScores(sizes[name], [score_counts(own[name], metric) for own in parts])
            for name in split.classes
        }

    def _counts_by_group(
        self, split: Split, entry: Entry, metric: str
    ) -> dict[str, list[DocumentCounts]]:
        """An entity that crosses groups is cut at their borders."""
        found = defaultdict[str, list[DocumentCounts]](list)
        for number, (document, groups) in enumerate(zip(self.documents, split.groups, strict=True)):
            if len(set(groups)) == 1:
                found[groups[0]].append(self.counts(entry, metric)[number])
                continue
            sides = comparable(document.key or (), entry.responses[number], "keep")
            key, response = (_cut(side, _by_source(document, groups)) for side in sides)
            for name in set(groups):
                own = tuple(key[name]), tuple(response[name])
                found[name].append(count_document(*own, self.singletons, [metric]))
        return found

    def _links_by_class(self, entry: Entry) -> dict[str, Counts]:
        """Of the pairs of mentions that corefer."""
        within, every = [], []
        for _, document, *sides in self._sides(entry):
            source_of = _by_source(document, range(len(document.text.sources)))
            key, response = (tuple(chain(*_cut(side, source_of).values())) for side in sides)
            within.append(coreference_links(Overlaps.between(key, response)))
            every.append(coreference_links(Overlaps.between(*sides)))
        across = Counts(*map(sub, total(every), total(within)))
        return dict(zip(REACHES, (total(within), across), strict=True))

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
