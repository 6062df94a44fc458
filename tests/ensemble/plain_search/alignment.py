"""CEAF-e's alignment with one system, for searches in which few entities span several groups."""

from collections.abc import Iterable

from corefviz.metrics.bipartite_matching import Matching

Edges = dict[int, float]
"""An entity's similarity to each group that it overlaps."""


class ComponentAlignment:
    """Each group takes the best of the entities that overlap it alone, unless a bridge is better.

    A bridge is an entity that overlaps several groups. A change reaches only the groups that
    bridges connect, and is worked out afresh among those.
    """

    def __init__(self) -> None:
        self._edges: dict[int, Edges] = {}
        self._alone: dict[int, dict[int, float]] = {}
        """By group, the entities that overlap no other."""
        self._bridges: dict[int, set[int]] = {}
        """By group."""

    def add(self, entity: int, edges: Edges) -> None:
        self._edges[entity] = edges
        for group, weight in edges.items():
            alone = self._alone.setdefault(group, {})
            if len(edges) == 1:
                alone[entity] = weight
            else:
                self._bridges.setdefault(group, set()).add(entity)

    def remove(self, entity: int) -> None:
        edges = self._edges.pop(entity, ())
        for group in edges:
            if len(edges) == 1:
                del self._alone[group][entity]
            else:
                self._bridges[group].remove(entity)

    def change(self, left: int, right: int, merged: Edges) -> float:
        """What the best alignment would gain if an entity with these edges replaced the two."""
        groups, bridges = list(merged), set[int]()
        before: Edges = {}
        after: Edges = {}
        for group in groups:
            if group in before:
                continue
            best = others = 0.0
            for entity, weight in self._alone[group].items():
                if weight > others:
                    if entity != left and entity != right:
                        others = weight
                    if weight > best:
                        best = weight
            before[group], after[group] = best, others
            for bridge in self._bridges.get(group, ()):
                if bridge not in bridges:
                    bridges.add(bridge)
                    groups += self._edges[bridge]
        change = sum(after.values()) - sum(before.values())
        if not bridges:
            return change + max(0.0, *[weight - after[g] for g, weight in merged.items()])
        staying = [self._edges[bridge] for bridge in bridges - {left, right}]
        old = _best_surplus(map(self._edges.__getitem__, bridges), before)
        return change + _best_surplus([*staying, merged], after) - old


def _best_surplus(entities: Iterable[Edges], taken: Edges) -> float:
    """How much these entities can add, by displacing what each group has `taken`."""
    surpluses = [
        own
        for edges in entities
        if (own := {g: weight - taken[g] for g, weight in edges.items() if weight > taken[g]})
    ]
    if len({max(own, key=own.__getitem__) for own in surpluses}) == len(surpluses):
        return sum([max(own.values()) for own in surpluses])
    nodes = {group: node for node, group in enumerate(taken)}
    matching = Matching(len(nodes) + len(surpluses))
    for node, own in enumerate(surpluses, len(nodes)):
        matching.add(node, {nodes[group]: surplus for group, surplus in own.items()})
    return matching.weight
