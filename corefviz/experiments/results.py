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
    MACRO,
    MELA_PARTS,
    METRICS,
    Score,
    count_document,
    datasets_of,
    score_counts,
    signature,
)
from corefviz.metrics.significance import (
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
    from corefviz.experiments.ensemble_runs import Runs
    from corefviz.experiments.ensemble_tasks import Response
    from corefviz.experiments.methods import Methods

Kind = Literal["system", "ensemble", "oracle"]

_CONLL_METRICS = (*MELA_PARTS, "mela")


@dataclass(frozen=True, eq=False)
class Contestant:
    kind: Kind
    label: str
    responses: Sequence[Partition] = field(repr=False)
    """By document."""
    counts: dict[tuple[str, ...], list[DocumentCounts]] = field(default_factory=dict, repr=False)
    """Those that are known, by the metrics that they serve."""


class Gain(NamedTuple):
    contestant: Contestant
    gain: float
    interval: tuple[float, float] | None
    raw_p: float
    p: float
    """Corrected among the contestants of its kind."""


class Error(NamedTuple):
    document: int
    kind: Mistake
    parts: Partition
    group: str
    """Its class in a split."""


class Share(NamedTuple):
    """One class of a split."""

    size: int
    """Its documents, or the key's mentions in it."""
    scores: list[Score]
    """By contestant."""


class Results:
    def __init__(
        self,
        alignment: Alignment,
        documents: Sequence[AlignedDocument],
        singletons: Singletons,
        contestants: Sequence[Contestant],
        seed: int = 0,
        leader: Contestant | None = None,
    ) -> None:
        """`leader` is the ensemble whose gain is traced through the breakdowns."""
        check_count("seed", seed, 0)
        self.alignment, self.documents, self.singletons = alignment, documents, singletons
        self.contestants, self.seed, self.leader = contestants, seed, leader
        self.signature = signature(singletons=singletons, **alignment.signed)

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
            Contestant("system", names[k], [document.systems[k] for document in documents])
            for k in (range(len(names)) if chosen is None else chosen)
        ]
        return cls(alignment, documents, singletons, systems, seed)

    @classmethod
    def of_runs(cls, runs: "Runs") -> "Results":
        """The systems alone, which can be shown before any ensemble."""
        runs.rank()
        systems = [_scored("system", runs.names[k], runs.singles[k]) for k in sorted(runs.ranked)]
        return cls(runs.alignment, runs.documents, runs.singletons, systems)

    @classmethod
    def of_methods(cls, methods: "Methods", leader: str) -> "Results":
        runs = methods.runs
        every = [_scored(entry.kind, entry.label, entry.responses) for entry in methods.entries]
        chosen = next(each for each in every if each.label == leader)
        return cls(runs.alignment, runs.documents, runs.singletons, every, methods.seed, chosen)

    @property
    def usable(self) -> list[Contestant]:
        """Without the oracle, which looks at the key."""
        return [each for each in self.contestants if each.kind != "oracle"]

    def counts(self, contestant: Contestant, metric: str) -> list[DocumentCounts]:
        metrics = _CONLL_METRICS if metric in _CONLL_METRICS else METRICS
        if metrics not in contestant.counts:
            contestant.counts[metrics] = [
                count_document(document.key or (), own, self.singletons, metrics)
                for document, own in zip(self.documents, contestant.responses, strict=True)
            ]
        return contestant.counts[metrics]

    def score(self, contestant: Contestant, metric: str) -> Score:
        check_choice("metric", metric, METRICS)
        return score_counts(self.counts(contestant, metric), metric)

    @cached_property
    def best(self) -> Contestant:
        systems = (each for each in self.contestants if each.kind == "system")
        return max(systems, key=lambda each: self.score(each, "mela").f1)

    @cached_property
    def by_dataset(self) -> dict[str, list[float]]:
        """Each contestant's MELA, and then their macro average. Nothing for a single dataset."""
        counts = [self.counts(each, "mela") for each in self.contestants]
        scores = {
            name: [score_counts([own[n] for n in places], "mela").f1 for own in counts]
            for name, places in datasets_of(self.alignment, self.documents).items()
        }
        return scores and scores | {MACRO: list(map(fmean, zip(*scores.values(), strict=True)))}

    def named(self, name: str | None) -> Contestant:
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

    def gains(self, baseline: Contestant, metric: str) -> list[Gain]:
        if len(self.usable) < 2:
            raise CorefError("a gain over a baseline needs a second system")
        level, theirs, found = self.score(baseline, metric).f1, self.counts(baseline, metric), []
        for kind in ("system", "ensemble"):
            family = [each for each in self.usable if each.kind == kind and each is not baseline]
            counts = {each: self.counts(each, metric) for each in family}
            raw = [randomisation_test(own, theirs, self.seed, metric) for own in counts.values()]
            for each, raw_p, p in zip(family, raw, holm(raw), strict=True):
                interval = None
                if len(theirs) > 1:
                    interval = bootstrap_interval(counts[each], theirs, self.seed, metric)
                found.append(Gain(each, self.score(each, metric).f1 - level, interval, raw_p, p))
        return found

    def split(self, by: PathLike, text: str | None = None) -> Split:
        return make_split(by, self.alignment, self.documents, text)

    def breakdown(
        self, split: Split, contestants: Sequence[Contestant], metric: str
    ) -> dict[str, Share]:
        """Mentions are scored by B³, whatever the metric. Empty classes are left out."""
        check_choice("metric", metric, METRICS)
        if split.classify:
            counts = [self._bcub_by_class(split, each) for each in contestants]
            return {
                name: Share(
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
            name: Share(
                len(own),
                [
                    score_counts([self.counts(c, metric)[n] for n in own], metric)
                    for c in contestants
                ],
            )
            for name, own in sorted(places.items())
        }

    def errors(self, contestant: Contestant, split: Split | None = None) -> Iterator[Error]:
        """An entity's class is that of the mention at which its second part begins."""
        for number, document, key, response in self._sides(contestant):
            in_key, in_response = (
                split.of(number, document, side) if split else {} for side in (key, response)
            )
            for kind, found in find_mistakes(key, response, "keep").items():
                classes = in_key if kind in ("missed", "split") else in_response
                for parts in found:
                    yield Error(number, kind, parts, classes.get(parts[:2][-1][0], ""))

    def error_counts(
        self, contestant: Contestant, split: Split | None = None
    ) -> dict[str, dict[Mistake, int]]:
        """By class, which is empty without a split."""
        counts = Counter((error.group, error.kind) for error in self.errors(contestant, split))
        names = split.classes if split else ("",)
        return {name: {kind: counts[name, kind] for kind in MISTAKE_LABELS} for name in names}

    def _sides(
        self, contestant: Contestant
    ) -> Iterator[tuple[int, AlignedDocument, Partition, Partition]]:
        for number, document in enumerate(self.documents):
            response = contestant.responses[number]
            yield number, document, *comparable(document.key or (), response, self.singletons)

    def _bcub_by_class(self, split: Split, contestant: Contestant) -> dict[str, Counts]:
        """B³ is a mean over mentions, so each class takes its own mentions' terms."""
        sums = {name: [0.0] * 4 for name in split.classes}
        for number, document, key, response in self._sides(contestant):
            for place, (side, other) in enumerate(((key, response), (response, key))):
                classes, in_other = split.of(number, document, side), entity_numbers(other)
                for entity in side:
                    shared = Counter(in_other[span] for span in entity if span in in_other)
                    for span in entity:
                        own = sums[classes[span]]
                        own[2 * place] += shared[in_other.get(span, -1)] / len(entity)
                        own[2 * place + 1] += 1
        return {name: Counts(*own) for name, own in sums.items()}


def _scored(kind: Kind, label: str, responses: "Sequence[Response]") -> Contestant:
    counts = {_CONLL_METRICS: [response.counts for response in responses]}
    return Contestant(kind, label, [response.entities for response in responses], counts)
