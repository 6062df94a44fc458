"""The N-pool that the committee predicts, and the paper's fallback for when it is too small."""

import numpy as np
from numpy.typing import NDArray

from corefviz.active.committee import vote_entropy
from corefviz.active.knowledge import ChosenLinks, Knowledge
from corefviz.active.pool import Grid, neighborhood_pool
from corefviz.resolvers.links import WINDOW

TIE_REASON = "Nothing on offer splits {committee}, so this is a random pick among ties."
_FALLBACK_DEPTH = 10


def fall_back(known: Knowledge, count: int, taken: NDArray[np.intp]) -> ChosenLinks:
    """The ten links to the left of random mentions; when those run out, the next ten."""
    unlabelled = known.unlabelled.copy()
    unlabelled.ravel()[taken] = False
    anaphors = known.rng.permutation(len(unlabelled))
    stretches = unlabelled[anaphors].reshape(len(anaphors), -1, _FALLBACK_DEPTH).swapaxes(0, 1)
    stretch, place, step = np.unravel_index(np.flatnonzero(stretches)[:count], stretches.shape)
    links = anaphors[place] * WINDOW + stretch * _FALLBACK_DEPTH + step
    return ChosenLinks(links, first_neighborhood=np.sort(links[place == place[0]]))


def bootstrap_npool(known: Knowledge) -> tuple[Grid, NDArray[np.float64]]:
    """The N-pool by the majority's labels, and the vote entropy of each distinct row."""
    votes = known.committee.votes(known.pool.rows)
    has_majority = 2 * votes.sum(axis=0) > len(votes)
    predicted = has_majority[known.pool.row_of] & known.pool.is_link
    return neighborhood_pool(predicted), vote_entropy(votes)
