"""Uncertainty sampling: ask where the learner is least sure."""

import numpy as np

from corefviz.active.knowledge import ChosenLinks, Knowledge, highest
from corefviz.active.strategy import CurveStyle, Strategy


def select_uncertain(known: Knowledge, count: int) -> ChosenLinks:
    """The whole pool's links whose probability is nearest to a half (Lewis and Gale 1994)."""
    probabilities = known.model.probabilities(known.pool.rows)
    offered = np.flatnonzero(known.unlabelled)
    doubts = np.round(1 - np.abs(2 * probabilities - 1), 12)[known.pool.row_of.ravel()[offered]]
    best = highest(doubts, count, known.rng)
    return ChosenLinks(offered[best], doubts[best], known.model)


STRATEGY = Strategy(
    name="uncertainty",
    label="Uncertainty sampling",
    select=select_uncertain,
    style=CurveStyle("Uncertainty", "pink", "9 3 2 3", legend_place=4),
    reason="The learner is least sure of this link, to which it gives a chance of {chance}.",
)
