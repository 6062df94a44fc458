"""The strategies that choose which links to label, and their registry."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from corefviz.active.pool import Grid, links_of, neighborhood_pool
from corefviz.active.strategy import (
    ChosenLinks,
    CurveStyle,
    LabelledPool,
    Strategy,
    highest,
    vote_entropy,
)
from corefviz.resolvers.linkers.pair_model import THRESHOLD
from corefviz.resolvers.links import WINDOW

_TIE_REASON = "Nothing on offer splits {committee}, so this is a random pick among ties."
_FALLBACK_DEPTH = 10
_SHARPNESS = 3
_LEAST_WEIGHT = 1e-12
"""Links that the learner is sure of are drawn too, once no others are left."""


def select_randomly(known: LabelledPool, count: int, among: Grid | None = None) -> ChosenLinks:
    """Random sampling, which is what labelling without active learning gives."""
    offered = np.flatnonzero(known.unlabelled if among is None else known.unlabelled & among)
    return ChosenLinks(known.rng.choice(offered, min(count, len(offered)), replace=False))


_RANDOM = Strategy(
    name="random",
    label="Random, whole pool",
    select=select_randomly,
    style=CurveStyle("Random", "grey", "2 3", legend_place=6),
    reason="Drawn at random from all pairs of mentions. Most of those are an easy no.",
    # Tells what the forest gives from what best-antecedent sampling gives.
    controls={"forest": CurveStyle("Random, forest", "sky blue", "2 2 6 2", legend_place=7)},
    is_preselected=True,
)


def select_from_gold_npool(known: LabelledPool, count: int) -> ChosenLinks:
    """The baseline of Laws et al. (2012): random links of the N-pool that the key defines."""
    assert known.oracle is not None
    return select_randomly(known, count, among=known.oracle.gold_npool)


_RANDOM_NPOOL = Strategy(
    name="random-npool",
    label="Random, gold N-pool",
    select=select_from_gold_npool,
    style=CurveStyle("N-pool", "orange", "5 3", legend_place=5),
    reason="Drawn at random from the links between each mention and its nearest true antecedent. "
    "Only a simulation knows those.",
    needs_gold=True,
)


def fall_back(known: LabelledPool, count: int, taken: NDArray[np.intp]) -> ChosenLinks:
    """For too small an N-pool: the ten links to the left of random mentions, then the next ten."""
    unlabelled = known.unlabelled.copy()
    unlabelled.ravel()[taken] = False
    anaphors = known.rng.permutation(len(unlabelled))
    blocks = unlabelled[anaphors].reshape(len(anaphors), -1, _FALLBACK_DEPTH).swapaxes(0, 1)
    block, place, step = np.unravel_index(np.flatnonzero(blocks)[:count], blocks.shape)
    links = anaphors[place] * WINDOW + block * _FALLBACK_DEPTH + step
    return ChosenLinks(links, first_neighborhood=np.sort(links[place == place[0]]))


def _predicted_npool(known: LabelledPool) -> tuple[Grid, NDArray[np.float64]]:
    """The N-pool by the majority's labels, and the vote entropy of each distinct row."""
    votes = known.committee.votes(known.pool.rows)
    has_majority = 2 * votes.sum(axis=0) > len(votes)
    predicted = has_majority[known.pool.row_of] & known.pool.is_link
    return neighborhood_pool(predicted), vote_entropy(votes)


def select_links(known: LabelledPool, count: int) -> ChosenLinks:
    """The N-pool's links with the highest vote entropy (Laws et al. 2012)."""
    npool, entropy_of_row = _predicted_npool(known)
    offered = np.flatnonzero(npool & known.unlabelled)
    entropies = entropy_of_row[known.pool.row_of.ravel()[offered]]
    best = highest(entropies, count, known.rng)
    return ChosenLinks(offered[best], entropies[best], known.committee)


_LINK = Strategy(
    name="link",
    label="Link selection",
    select=select_links,
    style=CurveStyle("Link", "green", "9 3", legend_place=3),
    reason="Of the links on offer, this one splits {committee} the most: {bits} of entropy.",
    tie_reason=_TIE_REASON,
    is_preselected=True,
)


def select_neighborhoods(known: LabelledPool, count: int) -> ChosenLinks:
    """Whole neighbourhoods, by the mean vote entropy of their links, until there are enough."""
    npool, entropy_of_row = _predicted_npool(known)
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


_NEIGHBORHOOD = Strategy(
    name="neighborhood",
    label="Neighbourhood selection",
    select=select_neighborhoods,
    style=CurveStyle("Neighbourhood", "vermilion", "", legend_place=2),
    reason="Its neighbourhood, back to the antecedent that {committee} predicts, "
    "splits their votes the most: {bits} of entropy on average.",
    tie_reason=_TIE_REASON,
    seeds_with_neighborhoods=True,
    asks_neighborhoods=True,
    is_preselected=True,
)


def select_uncertain(known: LabelledPool, count: int) -> ChosenLinks:
    """The whole pool's links whose probability is nearest to a half (Lewis and Gale 1994)."""
    probabilities = known.model.probabilities(known.pool.rows)
    offered = np.flatnonzero(known.unlabelled)
    doubts = np.round(1 - np.abs(2 * probabilities - 1), 12)[known.pool.row_of.ravel()[offered]]
    best = highest(doubts, count, known.rng)
    return ChosenLinks(offered[best], doubts[best], known.model)


_UNCERTAINTY = Strategy(
    name="uncertainty",
    label="Uncertainty sampling",
    select=select_uncertain,
    style=CurveStyle("Uncertainty", "pink", "9 3 2 3", legend_place=4),
    reason="The learner is least sure of this link, to which it gives a chance of {chance}.",
)


def select_best_antecedents(known: LabelledPool, count: int) -> ChosenLinks:
    """Draw among each mention's most probable link, preferring the doubtful and the unfamiliar.

    Those are the only links that best-first clustering would use.
    """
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


_ANTECEDENT = Strategy(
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

STRATEGIES = {
    strategy.name: strategy
    for strategy in (_RANDOM, _RANDOM_NPOOL, _LINK, _NEIGHBORHOOD, _UNCERTAINTY, _ANTECEDENT)
}
"""In the order in which an experiment runs and lists them."""
LABELLING_DEFAULT = _ANTECEDENT
LABELLING_STRATEGIES = {
    strategy.name: strategy
    for strategy in (LABELLING_DEFAULT, *STRATEGIES.values())
    if not strategy.needs_gold
}
"""Those with which a person can label. The first is the default."""

_STYLES = {name: strategy.style for name, strategy in STRATEGIES.items()} | {
    f"{name}:{learner}": style
    for name, strategy in STRATEGIES.items()
    for learner, style in strategy.controls.items()
}
DEFAULT_SERIES = tuple(_STYLES)
"""Each strategy, and then the controls, such as `random:forest`."""
SERIES_STYLES: dict[str, CurveStyle] = dict(
    sorted(_STYLES.items(), key=lambda item: item[1].legend_place)
)
"""In the legend's order."""
PRESELECTED = tuple(n for n in SERIES_STYLES if n in STRATEGIES and STRATEGIES[n].is_preselected)


def strategy_of(series: str) -> Strategy | None:
    """None for a series from a file whose strategy we do not know."""
    return STRATEGIES.get(series.partition(":")[0])
