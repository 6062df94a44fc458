"""From changes in the metric to votes and totals."""

from collections.abc import Sequence

import numpy as np

from corefviz.ensemble.entities import EntityPairs, Floats
from corefviz.ensemble.settings import NO_CHANGE, TOTAL_DECIMALS, MergeSettings
from corefviz.ensemble.similarity import Estimate, Similarities


def cast_votes(
    settings: MergeSettings, changes: Floats, weights: Floats, present: np.ndarray
) -> Floats:
    """Weighted votes, which never fall as the change rises: bounds carry over."""
    rises, falls = changes > NO_CHANGE, changes < -NO_CHANGE
    if settings.is_continuous:
        return np.where(rises | falls, changes * weights, 0)
    return np.where(present, (rises * settings.up + falls * settings.down) * weights, 0)


class Voting:
    def __init__(
        self, similarities: Similarities, settings: MergeSettings, weights: Sequence[float]
    ) -> None:
        self._similarities = similarities
        self._settings = settings
        self._weights = np.array(weights, dtype=np.float64)[:, None]

    def present(self, pairs: EntityPairs) -> np.ndarray:
        """By system and pair: has the system a mention of each of the two entities?"""
        squares = self._similarities.entities.squares
        return np.logical_and(squares[:, pairs.left], squares[:, pairs.right])

    def votes(self, changes: Floats, present: np.ndarray) -> Floats:
        return cast_votes(self._settings, changes, self._weights, present)

    def add_up(self, votes: Floats) -> Floats:
        totals: Floats = votes.sum(axis=0)
        return totals if self._settings.is_continuous else totals.round(TOTAL_DECIMALS)

    def block_total(self, finders: Sequence[int]) -> float:
        """A merge within a block raises every metric for each system that has the block."""
        return float(self.add_up(self._weights[list(finders)] * self._settings.up)[0])

    def totals(self, pairs: EntityPairs, best: int | None = None) -> Floats:
        """Exact totals of all pairs, or of the `best` few and their ties (the rest may be low)."""
        estimate, present = self._similarities.estimate(pairs), self.present(pairs)
        low, high = self._vote_bounds(estimate, present)
        undecided = low != high
        if best is not None and len(pairs) > best:
            bar = np.partition(self.add_up(low), -best)[-best]
            undecided &= self.add_up(high) >= bar - 2 * NO_CHANGE
        if undecided.any():
            self._similarities.resolve(estimate, undecided)
            low = self.votes(estimate.low, present)
        return self.add_up(low)

    def _vote_bounds(self, estimate: Estimate, present: np.ndarray) -> tuple[Floats, Floats]:
        low = self.votes(estimate.low, present)
        return low, low if estimate.high is estimate.low else self.votes(estimate.high, present)
