"""Link selection (Laws et al. 2012): single links that split the committee."""

import numpy as np

from corefviz.active.bootstrapped import TIE_REASON, bootstrap_npool
from corefviz.active.knowledge import ChosenLinks, Knowledge, highest
from corefviz.active.strategy import CurveStyle, Strategy


def select_links(known: Knowledge, count: int) -> ChosenLinks:
    """The N-pool's links with the highest vote entropy."""
    npool, entropy_of_row = bootstrap_npool(known)
    offered = np.flatnonzero(npool & known.unlabelled)
    entropies = entropy_of_row[known.pool.row_of.ravel()[offered]]
    best = highest(entropies, count, known.rng)
    return ChosenLinks(offered[best], entropies[best], known.committee)


STRATEGY = Strategy(
    name="link",
    label="Link selection",
    select=select_links,
    style=CurveStyle("Link", "green", "9 3", legend_place=3),
    reason="Of the links on offer, this one splits {committee} the most: {bits} of entropy.",
    tie_reason=TIE_REASON,
    is_preselected=True,
)
