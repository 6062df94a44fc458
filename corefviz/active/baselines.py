"""The strategies that the paper compares its own with."""

import numpy as np

from corefviz.active.knowledge import ChosenLinks, Knowledge, highest
from corefviz.active.pool import Grid


def select_randomly(known: Knowledge, count: int, among: Grid | None = None) -> ChosenLinks:
    offered = np.flatnonzero(known.unlabelled if among is None else known.unlabelled & among)
    return ChosenLinks(known.rng.choice(offered, min(count, len(offered)), replace=False))


def select_uncertain(known: Knowledge, count: int) -> ChosenLinks:
    """The whole pool's links whose probability is nearest to a half (Lewis and Gale 1994)."""
    probabilities = known.model.probabilities(known.pool.rows)
    offered = np.flatnonzero(known.unlabelled)
    doubts = np.round(1 - np.abs(2 * probabilities - 1), 12)[known.pool.row_of.ravel()[offered]]
    best = highest(doubts, count, known.rng)
    return ChosenLinks(offered[best], doubts[best], known.model)
