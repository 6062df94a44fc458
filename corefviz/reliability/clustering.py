"""Joining entities, the likeliest first."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from operator import countOf, mul
from typing import NamedTuple

import numpy as np

from corefviz.model.arrays import Floats
from corefviz.model.progress import pause
from corefviz.reliability.entities import EntityCounts, Mention, context_features
from corefviz.reliability.voters import Voters
from corefviz.reliability.weights import JOIN_CONTEXT, Weights

Pair = tuple[int, int]
"""Of mentions, by their numbers; the earlier first."""
Weigh = Callable[[EntityCounts, EntityCounts], float | None]
"""The log-odds of a join, or None if it may not be made. The larger entity comes first."""

DECIMALS = 9
"""Totals are rounded, so that the order of the systems breaks no tie."""
_TOLERATED_FALL = 0.1
"""A join whose total has fallen by no more than this since it was put in line keeps its turn.
Otherwise all that wait for one large entity would be weighed again each time that it grows."""


class Join(NamedTuple):
    pair: Pair
    """A mention of each entity."""
    total: float
    members: tuple[list[int], list[int]]
    sizes: tuple[int, int]
    """The two entities were the first so many of `members`."""

    @property
    def sides(self) -> list[list[int]]:
        return [own[:size] for own, size in zip(self.members, self.sizes, strict=True)]


class JoinWeights:
    """Those of the voters, also as lists, which are quicker than arrays for one join."""

    def __init__(self, weights: Weights, voters: Voters) -> None:
        self.votes: Floats = weights.votes[list(voters.numbers)]
        links, apart, lacking = self.votes.T / len(self.votes)
        self.unanimous = round(float(links.sum()), DECIMALS)
        """The total of a join that every voter makes, without the words."""
        self.gains: list[float] = np.add(links, apart).tolist()
        self.apart: list[float] = apart.tolist()
        self.lacking: list[float] = np.multiply(lacking, voters.excuses).tolist()
        self.strength = self.unanimous / voters.hyperparameters.link_vote
        """Of the votes, beside the prior's. What no label measures keeps up with it."""
        factors = np.where(np.equal(JOIN_CONTEXT, "other names"), self.strength, 1)
        self.context: list[float] = (weights.context * factors).tolist()


class Clustering:
    def __init__(
        self,
        mentions: Sequence[Mention],
        entities: Iterable[EntityCounts],
        weights: Sequence[tuple[int, JoinWeights]],
    ) -> None:
        """Each of the `weights` judges the joins whose later entity begins from its mention on.

        Entities of one mention are never changed, so other clusterings may share them.
        """
        self.mentions = mentions
        self.entity_of = {member: entity for entity in entities for member in entity.members}
        self._starts, self._weights = [start for start, _ in weights], [own for _, own in weights]

    @property
    def entities(self) -> list[EntityCounts]:
        return list(dict.fromkeys(self.entity_of.values()))

    def weights_at(self, mention: int) -> JoinWeights:
        return self._weights[bisect_right(self._starts, mention) - 1]

    def context(self, larger: EntityCounts, smaller: EntityCounts, lacking: int) -> list[float]:
        nested = countOf(map(self.entity_of.get, smaller.nested), larger) if smaller.nested else 0
        return context_features(larger, smaller, lacking, nested)

    def total(self, larger: EntityCounts, smaller: EntityCounts) -> float:
        """The weights times the features, without making the features of the votes."""
        weights, groups = self._weights[0], larger.groups
        if len(self._weights) > 1:
            weights = self.weights_at(max(larger.first, smaller.first))
        gains, held = weights.gains, list(map(mul, larger.has, smaller.has))
        size, own = len(gains), smaller.groups.items()
        votes = sum([gains[g % size] * count * groups[g] for g, count in own if g in groups])
        total: float = (votes - sum(map(mul, weights.apart, held))) / (larger.size * smaller.size)
        if lacking := held.count(0):
            total -= sum([weight for weight, n in zip(weights.lacking, held, strict=True) if not n])
        context: float = sum(map(mul, weights.context, self.context(larger, smaller, lacking)))
        return total + context

    def by_size(self, pair: Pair) -> tuple[EntityCounts, EntityCounts]:
        one, other = self.entity_of[pair[0]], self.entity_of[pair[1]]
        is_larger = one.size > other.size or (one.size == other.size and one.first < other.first)
        return (one, other) if is_larger else (other, one)

    def join(self, pair: Pair, total: float) -> Join:
        larger, smaller = self.by_size(pair)
        made = _join_of(pair, total, larger, smaller)
        if larger.size == 1:
            larger = self.entity_of[larger.first] = EntityCounts(larger.members, self.mentions)
        larger.absorb(smaller)
        for member in smaller.members:
            self.entity_of[member] = larger
        return made

    def run(
        self, pairs: Iterable[Pair], weigh: Weigh, floor: float = 0, then: Sequence[Pair] = ()
    ) -> tuple[list[Join], list[Join]]:
        """Until no pair's entities have a total above the floor: the joins made, and those left.

        Unlikely pairs may wait in `then`. By their turn most are of the same few entities.
        """
        made: list[Join] = []
        totals: dict[tuple[int, int, int, int], float | None] = {}
        entity_of, by_size, give_way = self.entity_of, self.by_size, pause.get()

        def weighed(pair: Pair) -> float | None:
            larger, smaller = by_size(pair)
            if larger is smaller:
                return None
            if (state := (larger.first, larger.size, smaller.first, smaller.size)) in totals:
                return totals[state]
            if give_way:
                give_way()
            total = weigh(larger, smaller)
            totals[state] = total = total and round(total, DECIMALS)
            return total

        while True:
            distinct: dict[tuple[int, int], Pair] = {}
            for pair in pairs:
                one, other = entity_of[pair[0]].first, entity_of[pair[1]].first
                if one != other:
                    distinct.setdefault((one, other) if one < other else (other, one), pair)
            pairs = list(distinct.values())
            left = [(-total, pair) for pair in pairs if (total := weighed(pair)) is not None]
            line = [each for each in left if -each[0] > floor]
            pairs, is_last, then = [*pairs, *then], not then, ()
            if not line and is_last:
                return made, [_join_of(pair, -total, *by_size(pair)) for total, pair in left]
            heapify(line)
            while line:
                before, pair = heappop(line)
                if (total := weighed(pair)) is None or total <= floor:
                    continue
                if total < -before - _TOLERATED_FALL:
                    heappush(line, (-total, pair))
                else:
                    made.append(self.join(pair, total))


def _join_of(pair: Pair, total: float, one: EntityCounts, other: EntityCounts) -> Join:
    return Join(pair, total, (one.members, other.members), (one.size, other.size))
