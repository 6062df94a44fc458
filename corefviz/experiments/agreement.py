"""How far a team of annotators agrees: overall, by pair, by annotator and by document."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial, reduce
from itertools import combinations
from math import isnan
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from corefviz.cast.names import Names
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.formats.alignment.aligned import MISSING
from corefviz.formats.parsing.spelling import has_words
from corefviz.metrics.agreement import (
    Distances,
    alpha,
    annotations,
    consensus_of_others,
    count_sides,
    f1_scores,
    masi_distances,
    mela,
)
from corefviz.metrics.disagreements import Place, find_places
from corefviz.metrics.scores import METRICS, signature
from corefviz.metrics.significance import CONFIDENCE
from corefviz.model import (
    SINGLETON_POLICIES,
    CorefError,
    MatchRules,
    Note,
    Partition,
    Singletons,
    apply_singleton_policy,
    check_choice,
    check_count,
    summarise,
)
from corefviz.model.arrays import Floats

RESAMPLES = 1000
_SIZES_KEPT, _DRAWN_AT_ONCE = 64, 1_000_000
MEASURES = ("alpha", "mentions", *(metric for metric in METRICS if metric != "mentions"))
MENTION_KINDS = {"pronoun": "Pronouns", "name": "Names", "other": "Other phrases"}
WORDLESS_KIND = {"unknown": "Without words"}

Pair = tuple[int, int]
Compared = TypeVar("Compared", bound=Hashable)


class Estimate(NamedTuple):
    """None is undefined. The interval needs two of its units or more."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    unit: str | None = None
    """What the bootstrap draws: "document" or "mention"."""


Measures = dict[str, Estimate]


@dataclass(frozen=True)
class TeamDocument:
    aligned: AlignedDocument
    annotations: dict[int, Partition]
    """Of the annotators who have it, in the team's order."""

    @property
    def label(self) -> str:
        return self.aligned.labels[0]

    @cached_property
    def names(self) -> Names | None:
        return Names(self.aligned.text) if has_words(self.aligned.text) else None

    @cached_property
    def consensus(self) -> dict[int, Partition]:
        """For each annotator, that of the others."""
        every = self.annotations
        return dict(zip(every, consensus_of_others(list(every.values())), strict=True))


class Spot(NamedTuple):
    document: TeamDocument
    place: Place
    sides: tuple[int | None, ...]
    """Whose the place's readings are. None is the consensus of the others."""

    @property
    def kind(self) -> str:
        """Of mention. It is slow to tell, and seldom needed where all agree."""
        names = self.document.names
        return names.kind(self.place.span) if names else "unknown"


class Team:
    """Annotators go by their numbers in the alignment, and are listed by name."""

    def __init__(
        self,
        alignment: Alignment,
        singletons: Singletons = "keep",
        annotators: Sequence[int] | None = None,
        seed: int = 0,
    ) -> None:
        check_choice("singletons", singletons, SINGLETON_POLICIES)
        check_count("seed", seed, 0)
        self.alignment, self.singletons, self.seed = alignment, singletons, seed
        self.names = alignment.system_names
        chosen = range(len(self.names)) if annotators is None else annotators
        self.annotators = sorted(chosen, key=self.names.__getitem__)
        if len(self.annotators) < 2:
            given = f"only {self.names[chosen[0]]} was" if chosen else "none was"
            raise CorefError(f"agreement needs at least two annotators, and {given} given")
        # Sorted, so that the order of no file can reach the resampling.
        ordered = sorted(alignment.documents, key=lambda document: document.labels[0])
        every = [TeamDocument(each, annotations(each, self.annotators)) for each in ordered]
        self.documents = [each for each in every if len(each.annotations) > 1]
        self.unshared = [each for each in every if len(each.annotations) == 1]
        self.draws = lru_cache(_SIZES_KEPT)(partial(_draws, seed=seed))
        self.policies = {policy: Agreement(self, policy) for policy in SINGLETON_POLICIES}
        self.chosen = self.policies[singletons]

    def numbers(self, names: Iterable[str]) -> list[int]:
        known = {self.names[k]: k for k in self.annotators}
        for name in (wanted := list(dict.fromkeys(names))):
            check_choice("annotator", name, list(known))
        return [known[name] for name in wanted]

    @property
    def signature(self) -> str:
        rules = {"match": self.alignment.rules.match}
        return signature(singletons=self.singletons, **rules, resamples=RESAMPLES, seed=self.seed)

    @cached_property
    def shared(self) -> dict[Pair, list[int]]:
        """The places of the documents of each pair that has any."""
        shared = defaultdict[Pair, list[int]](list)
        for number, document in enumerate(self.documents):
            for pair in combinations(document.annotations, 2):
                shared[pair].append(number)
        return {pair: shared[pair] for pair in combinations(self.annotators, 2) if pair in shared}

    @property
    def apart(self) -> list[Pair]:
        return [pair for pair in combinations(self.annotators, 2) if pair not in self.shared]

    @cached_property
    def own(self) -> dict[int, list[int]]:
        """The places of each annotator's documents."""
        numbered = list(enumerate(self.documents))
        return {k: [n for n, d in numbered if k in d.annotations] for k in self.annotators}

    @property
    def kinds(self) -> dict[str, str]:
        has_names = {each.names is not None for each in self.documents} or {True}
        return (MENTION_KINDS if True in has_names else {}) | (
            WORDLESS_KIND if False in has_names else {}
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """A missing document needs no repair, but one that nobody else has is left out."""
        alignment = self.alignment
        if alignment.rules.match == "partial":
            # Each annotator's heads count, as none is the key.
            alignment = alignment.matched_by(MatchRules("head"))
        notes = [note for note in alignment.repairs if note.kind != MISSING]
        return summarise([*notes, *self._doubts()])

    def _doubts(self) -> Iterator[Note]:
        for k, own in self.own.items():
            name, alone = self.names[k], [d.label for d in self.unshared if k in d.annotations]
            if not own:
                message = "shares no document with anyone, so their agreement is undefined"
                yield Note("apart", name, message)
            elif alone:
                more = f" and {len(alone) - 1:,} more" * (len(alone) > 1)
                yield Note("unshared", name, f"left out, as nobody else has it: {alone[0]}{more}")
            for document in (self.documents[number] for number in own):
                if not document.annotations[k] and any(document.annotations.values()):
                    message = "has no mention, which counts as disagreement; if it was not begun, "
                    yield Note("empty", name, f"document {document.label} {message}remove it")


class Agreement:
    """A team's, under one singleton policy. Each result is computed when it is first read."""

    def __init__(self, team: Team, singletons: Singletons) -> None:
        self._team, self._singletons = team, singletons

    @cached_property
    def _annotations(self) -> list[dict[int, Partition]]:
        return [self._under_policy(document.annotations) for document in self._team.documents]

    @cached_property
    def _consensus(self) -> list[dict[int, Partition]]:
        return [self._under_policy(document.consensus) for document in self._team.documents]

    def _under_policy(self, every: Mapping[int, Partition]) -> dict[int, Partition]:
        return {k: apply_singleton_policy(own, self._singletons) for k, own in every.items()}

    @cached_property
    def _distances(self) -> list[Distances]:
        return [masi_distances(list(every.values())) for every in self._annotations]

    @cached_property
    def _pair_counts(self) -> dict[Pair, Floats]:
        every = self._annotations
        return _counted(self._team.shared, lambda ab, n: (every[n][ab[0]], every[n][ab[1]]))

    @cached_property
    def _own_counts(self) -> dict[int, Floats]:
        every, others = self._annotations, self._consensus
        return _counted(self._team.own, lambda k, n: (others[n][k], every[n][k]))

    @property
    def alpha(self) -> float | None:
        return alpha(self._distances)

    @cached_property
    def overall(self) -> Measures:
        """An F1 is the mean over the pairs, each weighted by its number of documents."""
        team = self._team
        if len(team.documents) < 2:
            return next(iter(self.documents), dict.fromkeys(MEASURES, Estimate()))
        draws = team.draws(len(team.documents))
        sums, weights = np.zeros((2, len(METRICS), draws.shape[1]))
        for pair, counts in self._pair_counts.items():
            own = draws[team.shared[pair]]
            # One document scores the same however often it is drawn.
            f1 = f1_scores(_sums(own, counts) if len(own) > 1 else counts.T)
            weight = own.sum(axis=0) * (f1 >= 0)
            sums += weight * np.fmax(f1, 0)
            weights += weight
        distances = np.array([(each.observed, each.expected) for each in self._distances])
        observed, expected = _sums(draws, distances)
        with np.errstate(invalid="ignore"):
            samples = np.vstack([1 - observed / expected, sums / weights])
        found = dict(zip(("alpha", *METRICS), _estimates(samples, "document"), strict=True))
        return found | {"alpha": found["alpha"]._replace(value=self.alpha)}

    @cached_property
    def pairs(self) -> dict[Pair, Measures]:
        return {pair: self._resampled(counts) for pair, counts in self._pair_counts.items()}

    @cached_property
    def annotators(self) -> dict[int, Measures]:
        """Each against the consensus of the others."""
        return {k: self._resampled(self._own_counts.get(k)) for k in self._team.annotators}

    @cached_property
    def documents(self) -> list[Measures]:
        found = []
        for distances, pairs in zip(self._distances, self.pairs_by_document, strict=True):
            means = {}
            for metric in METRICS:
                known = [f1 for own in pairs.values() if (f1 := own[metric]) is not None]
                means[metric] = Estimate(sum(known) / len(known) if known else None)
            found.append({"alpha": self._alpha_of_document(distances), **means})
        return found

    def _alpha_of_document(self, distances: Distances) -> Estimate:
        """As Krippendorff (2004) does, this draws the items and keeps the expected disagreement."""
        if (value := alpha([distances])) is None or (size := len(distances.items)) < 2:
            return Estimate(value)
        observed, values = _sums(self._team.draws(size), np.array(distances.items))
        samples = 1 - observed / values * values[0] / distances.expected
        return _estimates(samples[None], "mention")[0]._replace(value=value)

    def main_scores(self, table: Literal["pairs", "annotators", "documents"]) -> list[float | None]:
        """MELA, or a document's alpha, without the time that intervals take."""
        if table == "documents":
            return [alpha([each]) for each in self._distances]
        if table == "pairs":
            return list(map(mela, self._pair_counts.values()))
        counts = self._own_counts
        return [mela(counts[k]) if k in counts else None for k in self._team.annotators]

    @cached_property
    def pairs_by_document(self) -> list[dict[Pair, dict[str, float | None]]]:
        return self._by_document(self._team.shared, self._pair_counts)

    @cached_property
    def annotators_by_document(self) -> list[dict[int, dict[str, float | None]]]:
        return self._by_document(self._team.own, self._own_counts)

    def _by_document(
        self, places: Mapping[Compared, list[int]], counts: Mapping[Compared, Floats]
    ) -> list[dict[Compared, dict[str, float | None]]]:
        found = defaultdict[int, dict[Compared, dict[str, float | None]]](dict)
        for compared, own in counts.items():
            for number, scores in zip(places[compared], f1_scores(own.T).T.tolist(), strict=True):
                found[number][compared] = dict(zip(METRICS, map(_known, scores), strict=True))
        return [found[number] for number in range(len(self._team.documents))]

    def _resampled(self, counts: Floats | None) -> Measures:
        if counts is None:
            return dict.fromkeys(METRICS, Estimate())
        samples = f1_scores(_sums(self._team.draws(len(counts)), counts))
        return dict(zip(METRICS, _estimates(samples, "document"), strict=True))

    @cached_property
    def spots(self) -> list[Spot]:
        """The whole team's."""
        return self.spots_of((), range(len(self._team.documents)))

    def spots_of(self, who: Sequence[int], documents: Sequence[int]) -> list[Spot]:
        """Among these annotators, of one against the others' consensus or, with none, among all."""
        spots = []
        for number in documents:
            document, every = self._team.documents[number], self._annotations[number]
            if not every.keys() >= set(who):
                continue
            sides: dict[int | None, Partition] = {k: every[k] for k in who or every}
            if len(who) == 1:
                sides[None] = self._consensus[number][who[0]]
            whose = tuple(sides)
            spots += [Spot(document, place, whose) for place in find_places([*sides.values()])]
        return spots


def _counted(
    places: Mapping[Compared, list[int]],
    sides: Callable[[Compared, int], tuple[Partition, Partition]],
) -> dict[Compared, Floats]:
    """A row for each document, for those that have any."""
    places = {compared: numbers for compared, numbers in places.items() if numbers}
    if not places:
        return {}
    rows = count_sides(sides(compared, n) for compared, own in places.items() for n in own)
    ends = np.cumsum([len(numbers) for numbers in places.values()])
    return dict(zip(places, np.split(rows, ends[:-1]), strict=True))


def _draws(size: int, seed: int) -> np.ndarray:
    """How often each unit is drawn, in a column for each resample. The first has each once."""
    draws = np.ones((size, 1 + RESAMPLES * (size > 1)), np.uint8)
    random, step = np.random.default_rng(seed), max(1, _DRAWN_AT_ONCE // size)
    for start in range(1, draws.shape[1], step):
        width = min(step, draws.shape[1] - start)
        cells = random.integers(size, size=(size, width), dtype=np.int32) * width + np.arange(width)
        drawn = np.bincount(cells.ravel(), minlength=size * width)
        draws[:, start : start + width] = drawn.reshape(size, width)
    return draws


def _sums(draws: np.ndarray, counts: Floats) -> Floats:
    # Not a matrix product, whose rounding would depend on the number of threads.
    rows = max(1, _DRAWN_AT_ONCE // draws.shape[1])
    parts = (slice(start, start + rows) for start in range(0, len(draws), rows))
    sums: Floats = reduce(
        np.add, (np.einsum("dc,dr->cr", counts[p], draws[p].astype(float)) for p in parts)
    )
    return sums


def _estimates(samples: Floats, unit: str) -> list[Estimate]:
    """One for each row. It begins with the value, and any others are the resamples."""
    values = list(map(_known, samples[:, 0].tolist()))
    if samples.shape[1] == 1:
        return list(map(Estimate, values))
    # Resamples that are undefined sort last, and are left out.
    ordered, tail = np.sort(samples[:, 1:]), (1 - CONFIDENCE) / 2
    last = np.maximum(0, (~np.isnan(ordered)).sum(axis=1) - 1)
    ranks = np.rint(np.outer(last, [tail, 1 - tail])).astype(int)
    ends = np.take_along_axis(ordered, ranks, axis=1).tolist()
    return [
        Estimate(value) if value is None or isnan(low) else Estimate(value, low, high, unit)
        for value, (low, high) in zip(values, ends, strict=True)
    ]


def _known(value: float) -> float | None:
    return None if isnan(value) else value
