"""The candidate merges, best first, under cached votes and under votes taken afresh."""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from corefviz.ensemble.entities import MIXED, Entities, EntityPairs, Floats, Ints, PairFinder
from corefviz.ensemble.settings import NO_CHANGE
from corefviz.ensemble.voting import Voting

_PAIRS_AT_ONCE = 4000
"""Scoring takes a kilobyte a pair, and a novel starts with a hundred thousand."""


class Candidate(NamedTuple):
    """Sorts best first: by total, then within a block before across, then by first mentions."""

    negated_total: float
    across_blocks: bool
    left_first: int
    right_first: int
    left: int
    right: int

    @property
    def total(self) -> float:
        return 0.0 - self.negated_total

    @classmethod
    def of(cls, entities: Entities, total: float, one: int, other: int) -> "Candidate":
        (left_first, left), (right_first, right) = sorted(
            (entities.first.item(entity), entity) for entity in (one, other)
        )
        block = entities.block.item(left)
        across = block == MIXED or block != entities.block.item(right)
        return cls(-total, across, left_first, right_first, left, right)


class CachedQueue:
    """A pair is scored once, when its younger entity enters.

    The younger entity keeps its partners in order, and the heap holds only the first of each.
    """

    def __init__(self, entities: Entities, voting: Voting) -> None:
        self._entities, self._voting = entities, voting
        self._finder = PairFinder(entities)
        self._is_in = np.zeros(len(entities.size), dtype=bool)
        self._partners: dict[int, tuple[Ints, Floats]] = {}
        self._heap: list[tuple[Candidate, int, int]] = []
        """Each candidate with the entity that owns it and its place among the partners."""

    def enter(self, entities: Sequence[int]) -> None:
        waiting: dict[int, EntityPairs] = {}
        count = 0
        for entity in entities:
            self._is_in[entity] = True
            if pairs := self._finder.enter(entity):
                waiting[entity] = pairs
                count += len(pairs)
            if count >= _PAIRS_AT_ONCE or (count and entity == entities[-1]):
                self._score(waiting)
                waiting, count = {}, 0

    def _score(self, waiting: dict[int, EntityPairs]) -> None:
        batches = list(waiting.values())
        totals = self._voting.totals(batches[0] if len(batches) == 1 else EntityPairs.join(batches))
        for entity, pairs in waiting.items():
            own, totals = totals[: len(pairs)], totals[len(pairs) :]
            order = np.lexsort((self._entities.first[pairs.left], -own))
            self._partners[entity] = pairs.left[order], own[order]
            if entry := self._next_entry(entity, 0):
                heappush(self._heap, entry)

    def leave(self, left: int, right: int) -> None:
        self._finder.leave(left, right)
        for entity in (left, right):
            self._is_in[entity] = False
            self._partners.pop(entity, None)

    def best(self, count: int) -> list[Candidate]:
        taken: list[tuple[Candidate, int, int]] = []
        followers: list[tuple[Candidate, int, int]] = []
        owners_taken = []
        while len(taken) < count:
            self._drop_dead_entries()
            if self._heap and not (followers and followers[0] < self._heap[0]):
                owners_taken.append(entry := heappop(self._heap))
            elif followers:
                entry = heappop(followers)
            else:
                break
            taken.append(entry)
            if follower := self._next_entry(entry[1], entry[2] + 1):
                heappush(followers, follower)
        for entry in owners_taken:
            heappush(self._heap, entry)
        return [candidate for candidate, _, _ in taken]

    def _drop_dead_entries(self) -> None:
        while self._heap:
            candidate, owner, place = self._heap[0]
            if self._is_in[candidate.left] and self._is_in[candidate.right]:
                return
            heappop(self._heap)
            if self._is_in[owner] and (entry := self._next_entry(owner, place + 1)):
                heappush(self._heap, entry)

    def _next_entry(self, owner: int, start: int) -> tuple[Candidate, int, int] | None:
        partners, totals = self._partners[owner]
        for place in range(start, len(partners)):
            if self._is_in[partner := partners.item(place)]:
                return (
                    Candidate.of(self._entities, totals.item(place), owner, partner),
                    owner,
                    place,
                )
        return None


class FreshQueue:
    """Every pair is scored against the partition as it stands, each time the best are asked for."""

    def __init__(self, entities: Entities, voting: Voting) -> None:
        self._entities, self._voting = entities, voting
        self._finder = PairFinder(entities)
        none = np.empty(0, dtype=np.int64)
        self._pairs = EntityPairs(none, none, *np.empty((3, len(entities.table.systems), 0)))

    def enter(self, entities: Sequence[int]) -> None:
        self._pairs = EntityPairs.join([self._pairs, *map(self._finder.enter, entities)])

    def leave(self, left: int, right: int) -> None:
        self._finder.leave(left, right)
        ends = np.stack([self._pairs.left, self._pairs.right])
        self._pairs = self._pairs.take(np.flatnonzero(((ends != left) & (ends != right)).all(0)))

    def best(self, count: int) -> list[Candidate]:
        pairs, entities = self._pairs, self._entities
        if not pairs:
            return []
        totals = self._voting.totals(pairs, best=count)
        order = np.argsort(-totals)
        # Totals that differ by rounding alone share a rank.
        ranks = np.cumsum(np.diff(totals[order], prepend=np.inf) < -NO_CHANGE)
        contending = ranks <= ranks[:count][-1]
        order, ranks = order[contending], ranks[contending]
        ends = np.stack([pairs.left[order], pairs.right[order]])
        blocks, firsts = entities.block[ends], entities.first[ends]
        across = (blocks[0] == MIXED) | (blocks[0] != blocks[1])
        winners = order[np.lexsort((firsts.max(0), firsts.min(0), across, ranks))[:count]]
        return [
            Candidate.of(entities, totals.item(i), pairs.left.item(i), pairs.right.item(i))
            for i in winners
        ]
