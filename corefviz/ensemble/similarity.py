"""The ensemble's similarity to each system, from sums that each merge updates.

The paper gives every mention a dummy twin in its own entity. Doubling every cell leaves B³ and
CEAF-e as they are with singletons kept, and turns a MUC count of c − 1 links into 2c − 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corefviz.ensemble.alignment import EntityAlignment
from corefviz.ensemble.entities import Entities, EntityPairs, Floats
from corefviz.ensemble.mentions import MentionTable
from corefviz.ensemble.settings import Similarity
from corefviz.metrics.scores import MELA_PARTS

_TINY = np.finfo(np.float64).tiny


@dataclass(frozen=True)
class Estimate:
    """By system and pair: what a merge would do to the metric. Only CEAF-e leaves a range."""

    pairs: EntityPairs
    known: Floats
    """The change if the alignment's weight stayed as it is."""
    low: Floats
    high: Floats


class Similarities:
    """Each sum is a column with a row per system, so that it broadcasts over pairs."""

    def __init__(self, table: MentionTable, metric: Similarity) -> None:
        self.entities = Entities(table)
        self._table = table
        self._parts = MELA_PARTS if metric == "mela" else (metric,)
        self._alignment = EntityAlignment(self.entities) if "ceafe" in self._parts else None
        self._groups = np.array([[float(len(system))] for system in table.systems])
        self._mentions = np.array([[float(sum(map(len, system)))] for system in table.systems])
        self._links = self._mentions.copy()
        """MUC's numerator: Σ(2c − 1) over the cells."""
        self._recall = self._groups.copy()
        """B³'s Σc²/g over the cells, for a group of g mentions."""
        self._precision = self._mentions.copy()
        """B³'s Σc²/s over the cells, for an entity of s mentions."""

    def current(self) -> Floats:
        """The similarity to each system, as a column."""
        return self._similarity(self._links, self._recall, self._precision, self.entities.count)

    def merge(self, parts: Sequence[int]) -> tuple[int, list[int]]:
        """Join two entities, or a whole block. Returns the result and the mentions stepping in."""
        entities, table = self.entities, self._table
        in_play = [part for part in parts if part in entities.cells]
        cells, meetings = entities.union(parts)
        for group, product in meetings:
            system = table.group_systems[group]
            self._links[system, 0] += 1
            self._recall[system, 0] += 2 * product / table.group_sizes[group]
        merged, stepped_in = entities.merge(parts, cells)
        purity = entities.squares[:, [merged, *parts]] / entities.size[[merged, *parts]]
        self._precision[:, 0] += purity[:, 0] - purity[:, 1:].sum(axis=1)
        if self._alignment:
            self._alignment.replace(in_play, [merged, *stepped_in])
        return merged, stepped_in

    def estimate(self, pairs: EntityPairs) -> Estimate:
        known = self._known_change(pairs)
        if self._alignment is None:
            return Estimate(pairs, known, known, known)
        low, high = self._alignment.change_bounds(pairs)
        slope = self._slope()
        return Estimate(pairs, known, known + slope * low, known + slope * high)

    def resolve(self, estimate: Estimate, open_places: np.ndarray) -> None:
        """Close the range at each place of a mask, by trying the merge in the alignment."""
        if self._alignment is None or not open_places.any():
            return
        systems, columns = np.nonzero(open_places)
        pairs = estimate.pairs
        trials = systems.tolist(), pairs.left[columns].tolist(), pairs.right[columns].tolist()
        changes = list(map(self._alignment.exact_change, *trials))
        exact = estimate.known[open_places] + self._slope()[systems, 0] * changes
        estimate.low[open_places] = estimate.high[open_places] = exact

    def exact(self, pairs: EntityPairs) -> Floats:
        known = self._known_change(pairs)
        estimate = Estimate(pairs, known, known.copy(), known.copy())
        self.resolve(estimate, np.ones(known.shape, dtype=bool))
        return estimate.low

    def _known_change(self, pairs: EntityPairs) -> Floats:
        squares, size = self.entities.squares, self.entities.size
        left, right = squares[:, pairs.left], squares[:, pairs.right]
        left_size, right_size = size[pairs.left], size[pairs.right]
        purity = (left + right + 2 * pairs.product) / (left_size + right_size)
        after = self._similarity(
            self._links + pairs.shared,
            self._recall + 2 * pairs.scaled_product,
            self._precision + (purity - left / left_size - right / right_size),
            self.entities.count - 1,
        )
        # CEAF-e alone gives a column: without the alignment, all merges look alike to it.
        return after - self.current() + np.zeros(len(pairs))

    def _slope(self) -> Floats:
        """How much of a change in the alignment's weight reaches the metric."""
        entities: Floats = np.maximum(self._groups + self.entities.count - 1, 1)
        return 2 / len(self._parts) / entities

    def _similarity(self, links: Floats, recall: Floats, precision: Floats, count: int) -> Floats:
        """The F1 of an ensemble with these sums and `count` entities."""
        mentions = len(self._table)
        total: Floats = np.zeros_like(self._groups)
        if "muc" in self._parts:
            total = total + links / (2 * (self._mentions + mentions) - self._groups - count)
        if "bcub" in self._parts:
            weighted = recall * mentions + precision * self._mentions
            total = total + recall * precision / (weighted + _TINY)
        if self._alignment:
            total = total + self._alignment.weight[:, None] / np.maximum(self._groups + count, 1)
        return total * (2 / len(self._parts))
