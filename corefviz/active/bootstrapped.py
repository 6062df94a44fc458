"""The paper's two strategies, which choose from an N-pool that the committee predicts."""

import numpy as np
from numpy.typing import NDArray

from corefviz.active.committee import vote_entropy
from corefviz.active.knowledge import ChosenLinks, Knowledge, highest
from corefviz.active.pool import Grid, links_of, neighborhood_pool
from corefviz.resolvers.links import WINDOW

_FALLBACK_DEPTH = 10


def select_links(known: Knowledge, count: int) -> ChosenLinks:
    """The N-pool's links with the highest vote entropy."""
    npool, entropy_of_row = _bootstrap(known)
    offered = np.flatnonzero(npool & known.unlabelled)
    entropies = entropy_of_row[known.pool.row_of.ravel()[offered]]
    best = highest(entropies, count, known.rng)
    return ChosenLinks(offered[best], entropies[best], known.committee)


def select_neighborhoods(known: Knowledge, count: int) -> ChosenLinks:
    """Whole neighbourhoods, by the mean vote entropy of their links, until there are enough."""
    npool, entropy_of_row = _bootstrap(known)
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


def fall_back(known: Knowledge, count: int, taken: NDArray[np.intp]) -> ChosenLinks:
    """The ten links to the left of random mentions; when those run out, the next ten."""
    unlabelled = known.unlabelled.copy()
    unlabelled.ravel()[taken] = False
    anaphors = known.rng.permutation(len(unlabelled))
    stretches = unlabelled[anaphors].reshape(len(anaphors), -1, _FALLBACK_DEPTH).swapaxes(0, 1)
    stretch, place, step = np.unravel_index(np.flatnonzero(stretches)[:count], stretches.shape)
    links = anaphors[place] * WINDOW + stretch * _FALLBACK_DEPTH + step
    return ChosenLinks(links, first_neighborhood=np.sort(links[place == place[0]]))


def _bootstrap(known: Knowledge) -> tuple[Grid, NDArray[np.float64]]:
    """The N-pool by the majority's labels, and the vote entropy of each distinct row."""
    votes = known.committee.votes(known.pool.rows)
    has_majority = 2 * votes.sum(axis=0) > len(votes)
    predicted = has_majority[known.pool.row_of] & known.pool.is_link
    return neighborhood_pool(predicted), vote_entropy(votes)
