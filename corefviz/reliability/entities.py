"""An entity as the counts that a join is weighed by, and the features of joining two.

The features of the words are cosines between the two entities' counts of short words, content words
and names. `other names` grows with the logarithm of the lower number of names, so it is 0 for
single mentions. `a chain of pronouns` grows likewise with the higher number of pronouns.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import reduce
from itertools import chain, compress
from math import log, sqrt
from operator import add, mul, or_
from typing import NamedTuple

import numpy as np

from corefviz.model import Span
from corefviz.model.arrays import Floats, Ints
from corefviz.reliability.spans import MISSING, Phrase

_LONGEST_CHAIN = 8
"""More pronouns than this are no further evidence."""


class Mention(NamedTuple):
    span: Span
    groups: tuple[int, ...]
    """For each voter that has it: its entity there, times the number of voters, plus the voter."""
    has: tuple[int, ...]
    """By voter, 1 or 0."""
    is_unanimous: bool
    """Every voter has this very span."""
    phrase: Phrase
    nested: Sequence[int]
    """The spans around it and inside it."""


def votes_of(entities: Ints) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """A mention's `groups` and `has`, from each row of the voters' entities."""
    size = entities.shape[1]
    has = map(tuple, (entities != MISSING).astype(int).tolist())
    rows = (entities * size + np.arange(size)).tolist()
    return ((tuple(compress(row, own)), own) for row, own in zip(rows, has, strict=True))


class Bag:
    """Counts that know their squared norm."""

    __slots__ = ("counts", "norm")

    def __init__(self, items: Sequence[Hashable]) -> None:
        self.counts: dict[Hashable, int] = dict.fromkeys(items, 1) if items else {}
        self.norm = len(items)
        if len(self.counts) < self.norm:
            self.counts = counts = dict(Counter(items))
            self.norm = sum(map(mul, counts.values(), counts.values()))

    def add(self, other: "Bag") -> None:
        for item, count in other.counts.items():
            before = self.counts.get(item, 0)
            self.counts[item] = before + count
            self.norm += count * (2 * before + count)

    def cosine(self, other: "Bag") -> float:
        mine, theirs = self.counts, other.counts
        if len(mine) < len(theirs):
            mine, theirs = theirs, mine
        product = 0
        for item, count in theirs.items():
            product += count * mine.get(item, 0)
        return product / sqrt(self.norm * other.norm)


class EntityCounts:
    """Weighing a join, or making it, takes time in proportion to the smaller of the two."""

    __slots__ = (
        *("members", "size", "first", "first_span", "has", "groups"),
        *("short_words", "content", "names", "name_count", "pronoun_count", "nested"),
        *("_unanimous", "_masks"),
    )

    def __init__(self, members: Sequence[int], mentions: Sequence[Mention]) -> None:
        self.size, self.first = len(members), min(members)
        self.members = list(members)
        """Members are only added, so the first few are what the entity was earlier."""
        own = map(mentions.__getitem__, members)
        spans, groups, has, are_unanimous, phrases, nested = zip(*own, strict=True)
        self.first_span: Span = min(spans)
        """Not always that of the first member, as what only an answer has is numbered last."""
        short_words, content, names, are_pronouns = zip(*phrases, strict=True)
        self.has: Sequence[int] = (
            has[0] if self.size == 1 else list(map(sum, zip(*has, strict=True)))
        )
        self.groups: dict[int, int] = (
            dict.fromkeys(groups[0], 1) if self.size == 1 else Counter(chain.from_iterable(groups))
        )
        self.short_words = Bag(list(filter(None, short_words)))
        self.content = Bag(list(chain.from_iterable(content)))
        self.names = Bag(list(filter(None, names)))
        self.name_count = self.size - names.count("")
        self.pronoun_count: int = sum(are_pronouns)
        self.nested: list[int] = list(chain.from_iterable(nested))
        self._unanimous = dict.fromkeys(compress(groups, are_unanimous))
        """The distinct `groups` of its mentions that every voter has."""
        self._masks: dict[int, int] = {}
        """For each group, a bit for each of those that has it. It is filled when first needed."""

    def absorb(self, other: "EntityCounts") -> None:
        self.members += other.members
        self.size, self.first = self.size + other.size, min(self.first, other.first)
        self.first_span = min(self.first_span, other.first_span)
        self.has = list(map(add, self.has, other.has))
        for group, count in other.groups.items():
            self.groups[group] = self.groups.get(group, 0) + count
        self.short_words.add(other.short_words)
        self.content.add(other.content)
        self.names.add(other.names)
        self.name_count += other.name_count
        self.pronoun_count += other.pronoun_count
        self.nested += other.nested
        for groups in other._unanimous:
            if groups not in self._unanimous:
                if self._masks:
                    self._index(groups, len(self._unanimous))
                self._unanimous[groups] = None

    def is_parted_by_all(self, smaller: "EntityCounts") -> bool:
        """Whether every voter has some mention of each, the same two, and keeps them apart."""
        if len(self._unanimous) < 2 or not smaller._unanimous:
            return any(set(a).isdisjoint(b) for a in self._unanimous for b in smaller._unanimous)
        if not self._masks:
            for bit, groups in enumerate(self._unanimous):
                self._index(groups, bit)
        masks, everything = self._masks, (1 << len(self._unanimous)) - 1
        return any(
            reduce(or_, [masks.get(group, 0) for group in groups]) != everything
            for groups in smaller._unanimous
        )

    def _index(self, groups: tuple[int, ...], bit: int) -> None:
        for group in groups:
            self._masks[group] = self._masks.get(group, 0) | 1 << bit


def pair_counts(larger: EntityCounts, smaller: EntityCounts) -> tuple[list[int], list[int]]:
    """By voter, among the pairs of a mention from each: those that it links, and that it has."""
    linked = [0] * len(larger.has)
    for group, count in smaller.groups.items():
        linked[group % len(linked)] += count * larger.groups.get(group, 0)
    return linked, list(map(mul, larger.has, smaller.has))


def vote_features(linked: Ints, held: Ints, pairs: Ints, excuses: Floats) -> Floats:
    """By join, voter and kind, from each join's `pair_counts` and its number of pairs.

    A voter that has none of the pairs abstains, unless it was excused for lacking them. The
    excuse is that it found no link, and so it votes against one.
    """
    shares = np.stack([linked, linked - held], axis=-1) / pairs[:, None, None]
    features: Floats = np.dstack([shares, (held == 0) * -excuses]) / held.shape[1]
    return features


def context_features(
    one: EntityCounts, other: EntityCounts, lacking: int, nested: int
) -> list[float]:
    """`lacking` voters have no pair of the two, and `nested` pairs lie one within the other."""
    # The words vote once for themselves, and once for each voter that cannot.
    vote_share = (1 + lacking) / len(one.has)
    short = same = different = pronouns = names = 0.0
    fewest_names = min(one.name_count, other.name_count)
    if one.short_words.norm and other.short_words.norm:
        short = one.short_words.cosine(other.short_words)
        # A chain needs an antecedent only if it has no names of its own.
        if (most := max(one.pronoun_count, other.pronoun_count)) > 1 >= fewest_names:
            share = max(one.pronoun_count / one.size, other.pronoun_count / other.size)
            pronouns = vote_share * short * share**2 * log(min(most, _LONGEST_CHAIN))
    if one.content.norm and other.content.norm:
        different = 1 - (same := one.content.cosine(other.content) ** 2)
    if fewest_names > 1:
        names = (1 - one.names.cosine(other.names)) * log(fewest_names)
    return [
        vote_share * short,
        vote_share * same,
        vote_share * different,
        pronouns,
        names,
        nested and min(1, nested / min(one.size, other.size)),
    ]
