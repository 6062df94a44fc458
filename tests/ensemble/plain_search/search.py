"""The search with cached votes, one pair at a time and without bounds.

It shares no code with the kernel, and takes far more mentions than the naive search can.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import accumulate
from math import fsum
from typing import NamedTuple

from corefviz.ensemble.settings import NO_CHANGE, TOTAL_DECIMALS, MergeSettings
from corefviz.ensemble.trace import RUNNERS_UP, Merge, Step, Vote
from corefviz.model import Partition, entity_numbers
from tests.ensemble.plain_search.similarity import SystemSimilarity


class MentionTable:
    """All the systems' mentions of one document, numbered in text order.

    The systems' entities are numbered through all systems, and are called groups, to tell them from
    the ensemble's. A block is a set of mentions with the same groups: every system either puts them
    together or lacks them all.
    """

    def __init__(self, systems: Sequence[Partition]) -> None:
        self.systems = tuple(systems)
        self.numbers = numbers = [entity_numbers(system) for system in systems]
        offsets = [0, *accumulate(map(len, systems))][:-1]
        self.spans = sorted({span for found in numbers for span in found})
        self.group_systems = [k for k, system in enumerate(systems) for _ in system]
        self.groups = [
            tuple(
                offset + found[span]
                for offset, found in zip(offsets, numbers, strict=True)
                if span in found
            )
            for span in self.spans
        ]
        """For each mention, one group from each system that found it."""
        blocks: dict[tuple[int, ...], list[int]] = {}
        for mention, groups in enumerate(self.groups):
            blocks.setdefault(groups, []).append(mention)
        self.blocks = list(blocks.values())


class _Candidate(NamedTuple):
    """Sorts best first."""

    negated_total: float
    across_blocks: bool
    left_first: int
    right_first: int
    left: int
    right: int
    changes: list[float]
    rest_of_block: Sequence[int]


class PlainSearch:
    """Iterate over it once. With n mentions, merge i (from 0) makes entity n + i."""

    def __init__(self, table: MentionTable, settings: MergeSettings) -> None:
        self._table, self._settings = table, settings
        self._weights = settings.weights_for(len(table.systems))
        self._systems = [
            SystemSimilarity(
                list(map(found.get, table.spans)), list(map(len, system)), settings.metric
            )
            for system, found in zip(table.systems, table.numbers, strict=True)
        ]
        self._sizes, self._firsts = [1] * len(table.spans), list(range(len(table.spans)))
        self._groups: dict[int, set[int]] = {}
        """Of the entities that can be partners: those that are no mere piece of a block."""
        self._holders: list[set[int]] = [set() for _ in table.group_systems]
        self._heap: list[_Candidate] = []
        for block in table.blocks:
            if len(block) > 1:
                self._offer(block[0], block[1], False, block[2:])
            else:
                self._enter(block[0], set(table.groups[block[0]]))

    def __iter__(self) -> Iterator[Merge]:
        while winner := self._take_best():
            runners_up = self._runners_up()
            left, first = winner.left, self._table.spans[winner.left_first]
            if winner.across_blocks:
                groups = self._leave(left) | self._leave(winner.right)
            else:
                groups = set(self._table.groups[left])
            for right in (winner.right, *winner.rest_of_block):
                merged, size = len(self._sizes), self._sizes[left] + self._sizes[right]
                changes = [system.merge(left, right, merged, size) for system in self._systems]
                self._sizes.append(size)
                self._firsts.append(winner.left_first)
                pair = first, self._table.spans[self._firsts[right]], 0.0 - winner.negated_total
                yield Merge(
                    *pair,
                    self._votes(left, right, winner.changes if left == winner.left else changes),
                    runners_up=runners_up,
                    within_block=not winner.across_blocks,
                    scored_after=max(0, max(left, right) + 1 - len(self._table.spans)),
                )
                left = merged
            self._enter(left, groups)

    def _take_best(self) -> _Candidate | None:
        while self._heap:
            best = heappop(self._heap)
            if not best.across_blocks or (best.left in self._groups and best.right in self._groups):
                return best
        return None

    def _runners_up(self) -> tuple[Step, ...]:
        taken = list(filter(None, [self._take_best() for _ in range(RUNNERS_UP)]))
        for candidate in taken:
            heappush(self._heap, candidate)
        spans = self._table.spans
        return tuple(
            Step(spans[c.left_first], spans[c.right_first], 0.0 - c.negated_total) for c in taken
        )

    def _enter(self, entity: int, groups: set[int]) -> None:
        partners: set[int] = set()
        for group in groups:
            partners |= self._holders[group]
            self._holders[group].add(entity)
        self._groups[entity] = groups
        for partner in partners:
            if self._firsts[partner] < self._firsts[entity]:
                self._offer(partner, entity, True)
            else:
                self._offer(entity, partner, True)

    def _leave(self, entity: int) -> set[int]:
        for group in self._groups[entity]:
            self._holders[group].remove(entity)
        return self._groups.pop(entity)

    def _offer(self, left: int, right: int, across: bool, rest: Sequence[int] = ()) -> None:
        size, changes, votes = self._sizes[left] + self._sizes[right], [], []
        for system, weight in zip(self._systems, self._weights, strict=True):
            is_present = left in system.cells and right in system.cells
            change = system.change(left, right, size)
            changes.append(change)
            if is_present:
                votes.append(self._vote(change, weight))
        total, firsts = round(fsum(votes), TOTAL_DECIMALS), self._firsts
        candidate = _Candidate(
            -total, across, firsts[left], firsts[right], left, right, changes, rest
        )
        heappush(self._heap, candidate)

    def _vote(self, change: float, weight: float) -> float:
        if abs(change) <= NO_CHANGE:
            return 0.0
        return weight * (self._settings.up if change > 0 else self._settings.down) + 0.0

    def _votes(self, left: int, right: int, changes: list[float]) -> tuple[Vote, ...]:
        votes = []
        for system, weight, exact in zip(self._systems, self._weights, changes, strict=True):
            ours, theirs = system.cells.get(left), system.cells.get(right)
            change = exact if abs(exact) > NO_CHANGE else 0.0
            if ours and theirs:
                links = not ours.keys().isdisjoint(theirs)
                votes.append(Vote(self._vote(change, weight), change, links, True, True))
            else:
                votes.append(Vote(0.0, change, False, bool(ours), bool(theirs)))
        return tuple(votes)
