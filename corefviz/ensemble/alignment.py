"""CEAF-e's alignment of the ensemble with each system, kept optimal through the merges."""

from collections.abc import Iterable

import numpy as np

from corefviz.ensemble.entities import Cells, Entities, EntityPairs, Floats
from corefviz.metrics.matching import UNMATCHED, Matching

_RELAXING_ROUNDS = 3
_FAINT = 0.02
"""A huge entity has faint edges to a great many groups. The bounds hold without following them."""


class EntityAlignment:
    """One graph holds all systems: a node per group, then a node per system and entity in play.

    An edge weighs 2c/(g + s) for a cell of c mentions, a group of g and an entity of s.
    """

    def __init__(self, entities: Entities) -> None:
        self._entities = entities
        self._table = table = entities.table
        self._group_count = len(table.group_sizes)
        self._offsets = [self._group_count + k * 2 * len(table) for k in range(len(table.systems))]
        node_count = self._offsets[-1] + 2 * len(table)
        self._matching = Matching(node_count)
        self.weight: Floats = np.zeros(len(table.systems))
        """By system, the weight of the best alignment."""
        self._stale_groups: set[int] = set()
        # By system and entity, for the bounds: the dual, the matched edge's weight, the mate's
        # size, and the entity that could replace this one at its mate, with that edge's weight.
        self._facts: Floats = np.zeros((5, len(table.systems), 2 * len(table)))
        self._largest_cell: Floats = np.zeros((len(table.systems), 2 * len(table)))
        self.replace([], list(entities.cells))

    def replace(self, gone: Iterable[int], new: Iterable[int]) -> None:
        """Adding comes first: a merged entity then takes over its parts' mates without a search."""
        matching = self._matching
        for entity in new:
            cells = self._entities.cells[entity]
            for system, edges in enumerate(self._edges(cells, float(self._entities.size[entity]))):
                if edges:
                    before = matching.weight
                    matching.add(self._offsets[system] + entity, edges)
                    self.weight[system] += matching.weight - before
                    self._largest_cell[system, entity] = max(map(cells.__getitem__, edges))
        for entity in gone:
            for system, offset in enumerate(self._offsets):
                if matching.edges[offset + entity]:
                    self._stale_groups.update(self._near_groups(offset + entity))
                    before = matching.weight
                    matching.remove(offset + entity)
                    self.weight[system] += matching.weight - before

    def exact_change(self, system: int, left: int, right: int) -> float:
        """What merging two entities would do to one system's alignment weight."""
        nodes = self._offsets[system] + left, self._offsets[system] + right
        sizes, cells = self._table.group_sizes, self._entities.cells
        size = float(self._entities.size[left] + self._entities.size[right])
        ours, theirs = cells[left], cells[right]
        edges = {
            group: 2 * (ours.get(group, 0) + theirs.get(group, 0)) / (sizes[group] + size)
            for node in nodes
            for group in self._matching.edges[node]
        }
        return self._matching.change_if_replaced(nodes, edges)

    def change_bounds(self, pairs: EntityPairs) -> tuple[Floats, Floats]:
        """The least and the most that each merge could do to each system's alignment weight."""
        self._refresh_facts()
        ends = np.stack([pairs.left, pairs.right])
        dual, held, mate_size, spare, spare_weight = self._facts[:, :, ends]
        largest, sizes = self._largest_cell[:, ends], self._entities.size[ends]
        size = sizes[0] + sizes[1]

        # A possible alignment: the merged entity keeps one part's mate, and a spare entity, if it
        # is not that very part, takes the other's.
        kept = held * (mate_size + sizes) / (mate_size + size)
        refilled = (spare_weight * (spare != ends[::-1]))[:, ::-1]
        low = (kept + refilled).max(axis=1) - held.sum(axis=1)

        # The duals stay feasible if the parts' duals give way to one for the merged entity. That
        # need not exceed its heaviest edge, nor one part's dual plus all the other part can add.
        linked = pairs.shared > 0
        cell = np.where(linked, largest.sum(axis=1), largest.max(axis=1))
        topped_up = (dual[:, ::-1] + 2 * largest / (largest + size)).min(axis=1)
        needed = np.minimum(2 * cell / (cell + size), topped_up)
        needed = np.where(linked, needed, np.minimum(needed, dual.max(axis=1)))
        return low, needed - dual.sum(axis=1)

    def _edges(self, cells: Cells, size: float) -> list[dict[int, float]]:
        sizes, systems = self._table.group_sizes, self._table.group_systems
        edges: list[dict[int, float]] = [{} for _ in self._offsets]
        for group, count in cells.items():
            edges[systems[group]][group] = 2 * count / (sizes[group] + size)
        return edges

    def _near_groups(self, node: int) -> list[int]:
        edges, mate = self._matching.edges[node], self._matching.mate[node]
        return [group for group, weight in edges.items() if weight > _FAINT or group == mate]

    def _refresh_facts(self) -> None:
        matching, first_entity = self._matching, self._group_count
        facts: dict[int, tuple[float, ...]] = {}
        stale, self._stale_groups = self._stale_groups, set()
        for node in matching.take_changed():
            if node < first_entity:
                stale.add(node)
            else:
                facts[node] = (0, 0, 0, UNMATCHED, 0)
                stale.update(self._near_groups(node))
        for _ in range(_RELAXING_ROUNDS):
            for group in stale:
                mate = matching.mate[group]
                if mate != UNMATCHED:
                    spare, spare_weight = matching.relax(group, _FAINT)
                    facts[mate] = (
                        matching.dual[mate],
                        matching.edges[mate][group],
                        self._table.group_sizes[group],
                        spare - self._offsets[self._table.group_systems[group]],
                        spare_weight,
                    )
            # A richer mate lets the other groups that it overlaps relax in turn.
            stale = {
                group
                for node in matching.take_changed()
                if node >= first_entity
                for group in self._near_groups(node)
                if matching.dual[group] > 0 and matching.mate[group] != node
            }
        if facts:
            places = np.fromiter(facts, dtype=np.int64) - first_entity
            self._facts.reshape(5, -1)[:, places] = np.array(list(facts.values())).T
