"""A maximum-weight bipartite matching that follows its graph as nodes come and go.

CEAF aligns entities one to one. A novel's overlaps are too many for a dense table but very sparse,
and a merge disturbs few of them, so this is the Hungarian method one node at a time.

Every node has a dual value of 0 or more. The duals at an edge's ends sum to at least its weight,
and to exactly that on a matched edge; an unmatched node's dual is 0. Together these prove the
matching optimal, and its weight is the sum of the duals.
"""

from heapq import heappop, heappush
from math import inf

UNMATCHED = -1


class Matching:
    """Nodes are numbered below `capacity`. One side is fixed; `add` and `remove` take the other."""

    def __init__(self, capacity: int) -> None:
        self.edges: list[dict[int, float]] = [{} for _ in range(capacity)]
        self.dual = [0.0] * capacity
        self.mate = [UNMATCHED] * capacity
        self.weight = 0.0

    def add(self, node: int, edges: dict[int, float]) -> None:
        self.edges[node] = edges
        surplus, favourite = 0.0, UNMATCHED
        for other, weight in edges.items():
            self.edges[other][node] = weight
            if weight - self.dual[other] > surplus:
                surplus, favourite = weight - self.dual[other], other
        if favourite != UNMATCHED and self.mate[favourite] == UNMATCHED:
            self.dual[node], self.mate[node], self.mate[favourite] = surplus, favourite, node
            self.weight += surplus
        else:
            self.dual[node], self.mate[node] = surplus, UNMATCHED
            self.weight += surplus - self._settle(node)

    def remove(self, node: int) -> None:
        self.weight -= self._withdraw(node)
        for other in self.edges[node]:
            del self.edges[other][node]
        self.edges[node] = {}

    def _withdraw(self, node: int) -> float:
        """Put a node out of reach, and return the weight lost."""
        loss, mate = self.dual[node], self.mate[node]
        self.dual[node], self.mate[node] = inf, UNMATCHED
        if mate == UNMATCHED:
            return loss
        self.mate[mate] = UNMATCHED
        return loss + self._settle(mate)

    def _settle(self, root: int) -> float:
        """Match an unmatched node or bring its dual to 0. Returns how far the duals' sum fell."""
        dual, mate = self.dual, self.mate
        if dual[root] <= 0:
            return 0.0
        cost, end, gives_up, reached, parent = self._cheapest_path(root)
        dual[root] -= cost
        for other, distance in reached.items():
            holder = mate[other]
            dual[other] = dual[other] + cost - distance
            dual[holder] = dual[holder] - cost + distance
        if gives_up:
            end, loser = mate[end], end
            dual[loser], mate[loser] = 0.0, UNMATCHED
        while end != UNMATCHED:
            taker = parent[end]
            following = mate[taker]
            mate[end], mate[taker] = taker, end
            end = following
        return cost

    def _cheapest_path(
        self, root: int
    ) -> tuple[float, int, bool, dict[int, float], dict[int, int]]:
        """Dijkstra over alternating paths, which end at a free node or at one that gives up.

        Returns the cost, the end, whether it gives up its mate, the distances of the matched nodes
        reached on the far side, and the node from which each far node was reached.
        """
        dual, mate = self.dual, self.mate
        cost, end, gives_up = dual[root], root, True
        reached: dict[int, float] = {}
        tentative: dict[int, float] = {}
        parent: dict[int, int] = {}
        queue: list[tuple[float, int]] = []
        node, base, edges = root, dual[root], self.edges[root]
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
