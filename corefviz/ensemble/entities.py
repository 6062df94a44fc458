"""The ensemble's entities as they grow, and how they overlap the systems' groups."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from corefviz.ensemble.mentions import MentionTable

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Cells = dict[int, int]
"""How many of an entity's mentions lie in each group."""

MIXED = -1


class Entities:
    """With n mentions, entity m < n is mention m alone, and merge i (from 0) makes entity n + i.

    The unmerged mentions of a block are interchangeable and ties go to the earliest, so only the
    first two are in play; the next steps in when one of them is merged.
    """

    def __init__(self, table: MentionTable) -> None:
        self.table = table
        self.merges = 0
        count = len(table)
        self.cells: dict[int, Cells] = {}
        """The entities in play."""
        self.size: Floats = np.ones(2 * count)
        self.first: Ints = np.arange(2 * count)
        self.block: Ints = np.full(2 * count, MIXED)
        self.squares: Floats = np.zeros((len(table.systems), 2 * count))
        """By system and entity, the sum of the squares of its cells."""
        self._reserves = [deque(block) for block in table.blocks]
        for number, block in enumerate(table.blocks):
            self.block[block] = number
            self.squares[np.ix_(table.finders(block[0]), block)] = 1
            self._step_in(number)
            self._step_in(number)

    @property
    def count(self) -> int:
        return len(self.table) - self.merges

    def formed_at(self, entity: int) -> int:
        """How many merges had been made just after this entity appeared."""
        return max(0, entity - len(self.table) + 1)

    def union(self, parts: Sequence[int]) -> tuple[Cells, list[tuple[int, int]]]:
        """The parts' cells added up, and for each two that meet, their group and their product."""
        all_cells = sorted(map(self.cells_of, parts), key=len)
        union, meetings = dict(all_cells.pop()), []
        for cells in all_cells:
            for group, count in cells.items():
                if earlier := union.get(group, 0):
                    meetings.append((group, earlier * count))
                union[group] = earlier + count
        return union, meetings

    def cells_of(self, entity: int) -> Cells:
        return self.cells.get(entity) or dict.fromkeys(self.table.groups[entity], 1)

    def merge(self, parts: Sequence[int], cells: Cells) -> tuple[int, list[int]]:
        """Replace the parts by their union. Returns that entity and the mentions stepping in."""
        self.merges += len(parts) - 1
        merged = len(self.table) + self.merges - 1
        self.cells[merged] = cells
        blocks = {int(self.block[part]) for part in parts}
        self.block[merged] = blocks.pop() if len(blocks) == 1 else MIXED
        self.size[merged] = sum(self.size[part] for part in parts)
        self.first[merged] = min(self.first[part] for part in parts)
        squares = [0] * len(self.table.systems)
        for group, count in cells.items():
            squares[self.table.group_systems[group]] += count * count
        self.squares[:, merged] = squares
        for part in parts:
            if self.cells.pop(part, None) is None:
                self._reserves[self.block[part]].popleft()
        alone = [part for part in parts[:2] if part < len(self.table)]
        return merged, [new for part in alone for new in self._step_in(int(self.block[part]))]

    def _step_in(self, block: int) -> list[int]:
        if not self._reserves[block]:
            return []
        mention = self._reserves[block].popleft()
        self.cells[mention] = self.cells_of(mention)
        return [mention]


@dataclass(frozen=True)
class EntityPairs:
    """Pairs of entities that some system links. The tables have a row per system.

    With a and b the two entities' cells in a group of size g, each sums over the groups.
    """

    left: Ints
    right: Ints
    shared: Floats
    """The number of groups with mentions in both entities."""
    product: Floats
    """Σ ab."""
    scaled_product: Floats
    """Σ ab/g."""

    def __len__(self) -> int:
        return len(self.left)

    def take(self, columns: Ints) -> Self:
        return type(self)(*(array[..., columns] for array in vars(self).values()))

    @classmethod
    def join(cls, batches: Sequence[Self]) -> Self:
        columns = zip(*(vars(batch).values() for batch in batches), strict=True)
        return cls(*(np.concatenate(arrays, axis=-1) for arrays in columns))


class PairFinder:
    """Pairs each entity that enters with those already in. It stores overlaps, never pairs."""

    def __init__(self, entities: Entities) -> None:
        self._entities = entities
        self._group_sizes = np.array(entities.table.group_sizes, dtype=np.float64)
        self._group_systems = np.array(entities.table.group_systems, dtype=np.int64)
        self._cells: Ints = np.empty((3, 0), dtype=np.int64)
        """Rows: owner, group, count."""

    def enter(self, entity: int) -> EntityPairs:
        cells = self._entities.cells[entity]
        own = np.array([[entity] * len(cells), list(cells), list(cells.values())])
        own_counts = np.zeros(len(self._group_sizes))
        own_counts[own[1]] = own[2]
        owners, groups, counts = self._cells[:, np.flatnonzero(own_counts[self._cells[1]])]
        self._cells = np.concatenate([self._cells, own], axis=1)

        # An owner's cells lie side by side, so its first cell shows as a change of owner.
        is_first = np.ones(len(owners), dtype=bool)
        is_first[1:] = owners[1:] != owners[:-1]
        partners = owners[is_first]
        shape = len(self._entities.table.systems), len(partners)
        places = self._group_systems[groups] * len(partners) + is_first.cumsum() - 1
        products = counts * own_counts[groups]
        sums = (
            np.bincount(places, terms, shape[0] * shape[1]).reshape(shape).astype(np.float64)
            for terms in (None, products, products / self._group_sizes[groups])
        )
        return EntityPairs(partners, np.full(len(partners), entity), *sums)

    def leave(self, left: int, right: int) -> None:
        owners = self._cells[0]
        self._cells = self._cells.compress((owners != left) & (owners != right), axis=1)


def pair_of(entities: Entities, left: int, right: int) -> EntityPairs:
    """One pair's sums, straight from the cells."""
    table, ours, theirs = entities.table, entities.cells[left], entities.cells[right]
    sums = np.zeros((3, len(table.systems), 1))
    for group in ours.keys() & theirs.keys():
        product = ours[group] * theirs[group]
        sums[:, table.group_systems[group], 0] += 1, product, product / table.group_sizes[group]
    return EntityPairs(np.array([left]), np.array([right]), *sums)
