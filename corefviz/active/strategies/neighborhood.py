"""Neighbourhood selection (Laws et al. 2012): a mention's links, back to its antecedent."""

import numpy as np

from corefviz.active.bootstrapped import TIE_REASON, bootstrap_npool
from corefviz.active.knowledge import ChosenLinks, Knowledge, highest
from corefviz.active.pool import links_of
from corefviz.active.strategy import CurveStyle, Strategy
from corefviz.resolvers.links import WINDOW


def select_neighborhoods(known: Knowledge, count: int) -> ChosenLinks:
    """Whole neighbourhoods, by the mean vote entropy of their links, until there are enough."""
    npool, entropy_of_row = bootstrap_npool(known)
    unlabelled = npool & known.unlabelled
    offered = np.flatnonzero(unlabelled.any(axis=1))
    if not len(offered):
        return ChosenLinks(offered)
    links = np.flatnonzero(npool)
    anaphors = links // WINDOW
    sums = np.bincount(anaphors, entropy_of_row[known.pool.row_of.ravel()[links]])
    # Rounded, so that equal means tie whatever the order of their terms.
    means = np.round(sums[offered] / np.bincount(anaphors)[offered], 12)
    best = highest(means, count, known.rng)
    sizes = unlabelled[offered[best]].sum(axis=1)
    is_needed = np.cumsum(sizes) - sizes < count
    best, sizes = best[is_needed], sizes[is_needed]
    return ChosenLinks(
        np.concatenate([links_of(anaphor, unlabelled) for anaphor in offered[best]]),
        np.repeat(means[best], sizes),
        known.committee,
        links_of(offered[best[0]], npool),
    )


STRATEGY = Strategy(
    name="neighborhood",
    label="Neighbourhood selection",
    select=select_neighborhoods,
    style=CurveStyle("Neighbourhood", "vermilion", "", legend_place=2),
    reason="Its neighbourhood, back to the antecedent that {committee} predicts, "
    "splits their votes the most: {bits} of entropy on average.",
    tie_reason=TIE_REASON,
    seeds_with_neighborhoods=True,
    asks_neighborhoods=True,
    is_preselected=True,
)
