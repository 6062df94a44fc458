"""A maximum-weight bipartite matching that follows its graph as nodes come and go.

CEAF aligns entities one to one. A novel's overlaps are too many for a dense table but very sparse,
and a merge disturbs few of them, so this is the Hungarian method one node at a time.

Every node has a dual value of 0 or more. The duals at an edge's ends sum to at least its weight,
and to exactly that on a matched edge; an unmatched node's dual is 0. Together these prove the
matching optimal, and its weight is the sum of the duals.
"""

from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf

UNMATCHED = -1
_ROUNDING = 1e-13


class Matching:
    """Nodes are numbered below `capacity`. One side is fixed; `add` and `remove` take the other."""

    def __init__(self, capacity: int) -> None:
        self.edges: list[dict[int, float]] = [{} for _ in range(capacity)]
        self.dual = [0.0] * capacity
        self.mate = [UNMATCHED] * capacity
        self.weight = 0.0
        self._journal: list[tuple[int, float, int]] = []
        """Each changed node's earlier dual and mate, oldest first."""

    def add(self, node: int, edges: dict[int, float]) -> None:
        self.edges[node] = edges
        surplus = 0.0
        for other, weight in edges.items():
            self.edges[other][node] = weight
            if weight - self.dual[other] > surplus:
                surplus = weight - self.dual[other]
        self._set(node, surplus, UNMATCHED)
        self.weight += surplus - self._settle(node)

    def remove(self, node: int) -> None:
        self.weight -= self._withdraw(node)
        for other in self.edges[node]:
            del self.edges[other][node]
        self.edges[node] = {}

    def change_if_replaced(self, nodes: Iterable[int], edges: dict[int, float]) -> float:
        """What the weight would gain if one node with these edges took the place of `nodes`."""
        mark = len(self._journal)
        loss = sum(self._withdraw(node) for node in nodes)
        surplus = max((weight - self.dual[other] for other, weight in edges.items()), default=0.0)
        gain = surplus - self._cheapest_path(UNMATCHED, surplus, edges)[0] if surplus > 0 else 0.0
        while len(self._journal) > mark:
            node, self.dual[node], self.mate[node] = self._journal.pop()
        return gain - loss

    def take_changed(self) -> set[int]:
        """The nodes whose dual or mate has changed since the last call."""
        changed = {node for node, _, _ in self._journal}
        self._journal.clear()
        return changed

    def relax(self, fixed: int, lightest: float) -> tuple[int, float]:
        """Pass as much of a fixed node's dual to its mate as its other edges allow.

        The mate's dual then approaches what removing it would cost, which tightens any bound drawn
        from it. Returns the best other neighbour that is unmatched and has an edge heavier than
        `lightest`, and the weight of that edge.
        """
        dual, mates, mate = self.dual, self.mate, self.mate[fixed]
        floor, spare, spare_weight = 0.0, UNMATCHED, 0.0
        for other, weight in self.edges[fixed].items():
            if weight > spare_weight and other != mate:
                if weight - dual[other] > floor:
                    floor = weight - dual[other]
                if weight > lightest and mates[other] == UNMATCHED:
                    spare, spare_weight = other, weight
        if mate != UNMATCHED and floor < dual[fixed] - _ROUNDING:
            self._set(fixed, floor, mate)
            self._set(mate, self.edges[fixed][mate] - floor, fixed)
        return spare, spare_weight

    def _set(self, node: int, dual: float, mate: int) -> None:
        self._journal.append((node, self.dual[node], self.mate[node]))
        self.dual[node] = dual
        self.mate[node] = mate

    def _withdraw(self, node: int) -> float:
        """Put a node out of reach, and return the weight lost."""
        loss, mate = self.dual[node], self.mate[node]
        self._set(node, inf, UNMATCHED)
        if mate == UNMATCHED:
            return loss
        self._set(mate, self.dual[mate], UNMATCHED)
        return loss + self._settle(mate)

    def _settle(self, root: int) -> float:
        """Match an unmatched node or bring its dual to 0. Returns how far the duals' sum fell."""
        dual, mate = self.dual, self.mate
        if dual[root] <= 0:
            return 0.0
        cost, end, gives_up, reached, parent = self._cheapest_path(
            root, dual[root], self.edges[root]
        )
        self._set(root, dual[root] - cost, UNMATCHED)
        for other, distance in reached.items():
            holder = mate[other]
            self._set(other, dual[other] + cost - distance, holder)
            self._set(holder, dual[holder] - cost + distance, other)
        if gives_up:
            end, loser = mate[end], end
            self._set(loser, 0.0, UNMATCHED)
        while end != UNMATCHED:
            taker = parent[end]
            following = mate[taker]
            self._set(end, dual[end], taker)
            self._set(taker, dual[taker], end)
            end = following
        return cost

    def _cheapest_path(
        self, root: int, root_dual: float, root_edges: dict[int, float]
    ) -> tuple[float, int, bool, dict[int, float], dict[int, int]]:
        """Dijkstra over alternating paths, which end at a free node or at one that gives up.

        Returns the cost, the end, whether it gives up its mate, the distances of the matched nodes
        reached on the far side, and the node from which each far node was reached.
        """
        dual, mate = self.dual, self.mate
        cost, end, gives_up = root_dual, root, True
        reached: dict[int, float] = {}
        tentative: dict[int, float] = {}
        parent: dict[int, int] = {}
        queue: list[tuple[float, int]] = []
        node, base, edges = root, root_dual, root_edges
        while True:
            for other, weight in edges.items():
                distance = base + dual[other] - weight
                if distance >= cost or other in reached:
                    continue
                if mate[other] == UNMATCHED:
                    cost, end, gives_up = distance, other, False
                    parent[other] = node
                elif distance < tentative.get(other, inf):
                    tentative[other] = distance
                    parent[other] = node
                    heappush(queue, (distance, other))
            while queue and queue[0][1] in reached:
                heappop(queue)
            if not queue or queue[0][0] >= cost:
                return cost, end, gives_up, reached, parent
            distance, other = heappop(queue)
            reached[other] = distance
            node = mate[other]
            base, edges = distance + dual[node], self.edges[node]
            if base < cost:
                cost, end, gives_up = base, node, True
