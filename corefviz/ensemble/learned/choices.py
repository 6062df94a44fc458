"""The one kind of model that the method fits: a softmax over some options and "none of them"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array, vstack

from corefviz.ensemble.entities import Floats, Ints

Bools = NDArray[np.bool_]

WORD_COLUMNS = 2**14
_LARGEST_SCORE = 50
_TOLERANCE = 1e-7


@dataclass(frozen=True)
class Layout:
    """The columns: each system's votes in turn, a constant, other context, and hashed words."""

    votes: int
    """How many features each system has. The first says yes."""
    context: int
    word_spread: float
    """The deviation of a word's prior. That of any other weight is 1."""

    def trusting(self, trust: Floats) -> Floats:
        """Weights by which each system's yes adds its trust, and half of all trust is even odds."""
        votes = np.outer(trust, np.arange(self.votes) == 0).ravel()
        return np.concatenate([votes, [-trust.sum() / 2], np.zeros(self.context + WORD_COLUMNS)])

    def spreads(self, by_system: Floats) -> Floats:
        words = np.full(WORD_COLUMNS, self.word_spread)
        return np.concatenate([by_system.repeat(self.votes), np.ones(1 + self.context), words])

    def columns_of(self, system: int) -> slice:
        return slice(system * self.votes, (system + 1) * self.votes)


@dataclass(frozen=True)
class Options:
    """A row of features for each option."""

    features: csr_array
    chooser: Ints
    """Whose option each row is."""
    chooser_count: int

    def probabilities(self, weights: Floats) -> Floats:
        odds = _odds(self.features @ weights)
        totals = 1 + np.bincount(self.chooser, odds, self.chooser_count)
        shares: Floats = odds / totals[self.chooser]
        return shares


def word_columns(features: Iterable[str]) -> Ints:
    """Words are hashed, so that a document's features need no vocabulary."""
    hashes = (crc32(feature.encode(errors="replace")) % WORD_COLUMNS for feature in features)
    return np.fromiter(hashes, dtype=np.int64)


def fit(examples: Sequence[tuple[Options, Bools]], start: Floats, spread: Floats) -> Floats:
    """The weights that best predict a right option, or none where no option is right.

    Each weight has a normal prior, with its mean in `start` and its deviation in `spread`.
    """
    if not any(len(right) for _, right in examples):
        return start
    offsets = np.cumsum([0, *(options.chooser_count for options, _ in examples)])
    chooser = np.concatenate([o.chooser + n for (o, _), n in zip(examples, offsets, strict=False)])
    is_right = np.concatenate([right for _, right in examples])
    features = vstack([options.features for options, _ in examples], format="csr")
    used = np.unique(features.indices)
    base, scaled = features @ start, csr_array(features[:, used] * spread[used])
    takes_none = np.bincount(chooser, is_right) == 0

    def loss(shift: Floats) -> tuple[float, Floats]:
        odds = _odds(base + scaled @ shift)
        total = 1 + np.bincount(chooser, odds)
        right = takes_none + np.bincount(chooser, odds * is_right)
        errors = odds / total[chooser] - odds * is_right / right[chooser]
        return np.log(total / right).sum() + shift @ shift / 2, errors @ scaled + shift

    found = minimize(loss, np.zeros(len(used)), jac=True, method="L-BFGS-B", tol=_TOLERANCE)
    weights = start.copy()
    weights[used] += found.x * spread[used]
    return weights


def _odds(scores: Floats) -> Floats:
    odds: Floats = np.exp(np.clip(scores, -_LARGEST_SCORE, _LARGEST_SCORE))
    return odds
