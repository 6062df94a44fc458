"""Best-antecedent sampling: ask only about the links that best-first clustering would use.

A link is drawn with the weight (4q(1 − q))³ / √(1 + n), where q is as in `_doubt`, and n counts the
labelled links with the same features. In cross-validation this beat (p(1 − p))² on the plain
probability.
"""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from corefviz.active.knowledge import ChosenLinks, Knowledge, highest
from corefviz.active.strategy import CurveStyle, Strategy
from corefviz.resolvers.learners import THRESHOLD
from corefviz.resolvers.links import WINDOW

_SHARPNESS = 3
_LEAST_WEIGHT = 1e-12
"""Links that the learner is sure of are drawn too, once no others are left."""


def select_best_antecedents(known: Knowledge, count: int) -> ChosenLinks:
    """Draw among each mention's most probable link, preferring the doubtful and the unfamiliar."""
    pool = known.pool
    probability_of_row = known.model.probabilities(pool.rows)
    grid = np.where(pool.is_link, probability_of_row[pool.row_of], -1)
    best = np.arange(len(grid)) * WINDOW + grid.argmax(axis=1)
    offered = best[known.unlabelled.ravel()[best]]
    labels_of_row = np.bincount(pool.row_of.ravel()[known.links], minlength=len(pool.rows))
    # Some rows stay near the threshold however often they are asked about.
    weight_of_row = _doubt(probability_of_row) ** _SHARPNESS / np.sqrt(1 + labels_of_row)
    weights = weight_of_row[pool.row_of.ravel()[offered]]
    # The highest of these keys are a weighted sample without replacement.
    keys = np.log(weights + _LEAST_WEIGHT) + known.rng.gumbel(size=len(offered))
    drawn = highest(keys, count, known.rng)
    return ChosenLinks(offered[drawn], weights[drawn], known.model)


def _doubt(probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
    """4q(1 − q), where q is the probability with its odds scaled to be even at the threshold."""
    yes, no = probabilities / THRESHOLD, (1 - probabilities) / (1 - THRESHOLD)
    return 4 * yes * no / (yes + no) ** 2


STRATEGY = Strategy(
    name="antecedent",
    label="Best-antecedent sampling",
    select=select_best_antecedents,
    style=CurveStyle("Antecedent", "blue", "", legend_place=1),
    reason="It is the learner's best guess for this mention, with a chance of {chance}. "
    "Guesses that are doubtful, and unlike earlier questions, are the likeliest to be asked.",
    learner="forest",
    seeds_with_neighborhoods=True,
    batch_share=Fraction(2, 5),
    is_preselected=True,
)
