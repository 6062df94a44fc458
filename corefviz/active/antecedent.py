"""Best-antecedent sampling: ask only about the links that best-first clustering would use."""

import numpy as np

from corefviz.active.knowledge import Choice, Knowledge, highest
from corefviz.resolvers.links import WINDOW

_LEAST_WEIGHT = 1e-12
"""Links that the learner is sure of are drawn too, once no others are left."""


def select_best_antecedents(known: Knowledge, count: int) -> Choice:
    """Draw among each mention's most probable link, with weights (p(1 − p))²."""
    pool = known.pool
    grid = np.where(pool.is_link, known.model.probabilities(pool.rows)[pool.row_of], -1)
    best = np.arange(len(grid)) * WINDOW + grid.argmax(axis=1)
    offered = best[known.unlabelled.ravel()[best]]
    probabilities = grid.ravel()[offered]
    weights = (probabilities * (1 - probabilities)) ** 2
    # The highest of these keys are a weighted sample without replacement.
    keys = np.log(weights + _LEAST_WEIGHT) + known.rng.gumbel(size=len(offered))
    drawn = highest(keys, count, known.rng)
    return Choice(offered[drawn], weights[drawn], known.model)
