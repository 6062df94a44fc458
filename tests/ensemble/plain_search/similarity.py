"""The ensemble's similarity to one system, in plain numbers."""

from collections.abc import Sequence

from corefviz.ensemble.settings import Similarity
from corefviz.metrics.scores import MELA_PARTS
from tests.ensemble.plain_search.alignment import ComponentAlignment, Edges

Cells = dict[int, int]
Sums = tuple[float, float, float, float]
"""MUC's links, B³'s recall and precision numerators, and the weight of CEAF-e's alignment."""

_NO_CELLS: Cells = {}


class SystemSimilarity:
    """With n mentions, entity m < n is mention m alone."""

    def __init__(
        self, groups: Sequence[int | None], sizes: Sequence[int], metric: Similarity
    ) -> None:
        """Takes the system's group for each mention, and the size of each of its groups."""
        parts = MELA_PARTS if metric == "mela" else (metric,)
        self._muc, self._bcub, self._ceafe = (2 / len(parts) * (p in parts) for p in MELA_PARTS)
        self._sizes, self._own, self._all = sizes, sum(sizes), len(groups)
        self.cells = {m: {group: 1} for m, group in enumerate(groups) if group is not None}
        """For each entity that has, or had, a mention of the system's."""
        self._purity = dict.fromkeys(self.cells, 1.0)
        self._alignment = ComponentAlignment()
        for mention, [group] in self.cells.items():
            self._alignment.add(mention, {group: 2 / (sizes[group] + 1)})
        self._sums: Sums = self._own, len(sizes), self._own, sum(2 / (size + 1) for size in sizes)
        self._count = self._all
        self._now = self._value(*self._sums, self._count)

    def change(self, left: int, right: int, size: int) -> float:
        """What merging two entities, of `size` mentions together, would do to the metric."""
        return self._value(*self._after(left, right, size)[0], self._count - 1) - self._now

    def merge(self, left: int, right: int, merged: int, size: int) -> float:
        """Returns the change."""
        self._sums, cells, purity, edges = self._after(left, right, size)
        if cells:
            self.cells[merged], self._purity[merged] = cells, purity
            self._alignment.remove(left)
            self._alignment.remove(right)
            self._alignment.add(merged, edges)
        self._count -= 1
        before, self._now = self._now, self._value(*self._sums, self._count)
        return self._now - before

    def _after(self, left: int, right: int, size: int) -> tuple[Sums, Cells, float, Edges]:
        ours, theirs = self.cells.get(left, _NO_CELLS), self.cells.get(right, _NO_CELLS)
        if not ours and not theirs:
            return self._sums, _NO_CELLS, 0.0, {}
        links, recall, precision, weight = self._sums
        sizes, cells, squares, edges = self._sizes, ours | theirs, 0, {}
        for group, count in cells.items():
            if group in ours and group in theirs:
                links += 1
                recall += 2 * ours[group] * count / sizes[group]
                cells[group] = count = count + ours[group]
            squares += count * count
            edges[group] = 2 * count / (sizes[group] + size)
        purity = squares / size
        precision += purity - self._purity.get(left, 0) - self._purity.get(right, 0)
        if self._ceafe:
            weight += self._alignment.change(left, right, edges)
        return (links, recall, precision, weight), cells, purity, edges

    def _value(
        self, links: float, recall: float, precision: float, weight: float, count: int
    ) -> float:
        if not self._own:
            return 0.0
        entities = len(self._sizes) + count
        return (
            self._muc * links / (2 * (self._own + self._all) - entities)
            + self._bcub * recall * precision / (recall * self._all + precision * self._own)
            + self._ceafe * weight / entities
        )
