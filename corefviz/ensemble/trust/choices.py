"""The one kind of model that is fitted: a softmax over some options and "none of them"."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from threadpoolctl import ThreadpoolController

from corefviz.ensemble.entities import Floats, Ints

Bools = NDArray[np.bool_]

WORD_COLUMNS = 2**14
_LARGEST_SCORE = 50
_TOLERANCE = 1e-7
_DECIMALS = 4


@dataclass(frozen=True)
class Layout:
    """The columns: each system's votes in turn, a constant, other context, and hashed words."""

    votes: int
    """How many features each system has. The first says yes."""
    context: int

    def trusting(self, trust: Floats) -> Floats:
        """Weights by which each system's yes adds its trust, and half of all trust is even odds."""
        votes = np.outer(trust, np.arange(self.votes) == 0)
        return self.joined(votes, np.concatenate([[-trust.sum() / 2], np.zeros(self.context)]))

    def joined(self, votes: Floats, context: Floats, words: float = 0) -> Floats:
        return np.concatenate([votes.ravel(), context, np.full(WORD_COLUMNS, words)])

    def split(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """A row for each system; the constant and the context; and the words."""
        votes, context, words = np.split(weights, [-WORD_COLUMNS - self.context - 1, -WORD_COLUMNS])
        return votes.reshape(-1, self.votes), context, words

    def columns_of(self, system: int) -> slice:
        return slice(system * self.votes, (system + 1) * self.votes)


@dataclass(frozen=True)
class Options:
    """A row of features for each option."""

    features: NDArray[np.float32]
    """All columns but the words'."""
    find_words: Callable[[], Ints]
    """Each row's word columns, padded with -1. It is called only if words have weights."""
    chooser: Ints
    """Whose option each row is."""
    chooser_count: int

    @cached_property
    def words(self) -> csr_array:
        columns = self._columns
        is_word = columns >= 0
        starts = np.concatenate([[0], is_word.sum(axis=1).cumsum()])
        cells = np.ones(starts[-1]), columns[is_word], starts
        words = csr_array(cells, shape=(len(columns), WORD_COLUMNS))
        words.sum_duplicates()
        return words

    def scores(self, weights: Floats) -> Floats:
        # Unlike a matrix product, this makes no copy of the features in double precision.
        scores: Floats = np.einsum("ij,j->i", self.features, weights[:-WORD_COLUMNS])
        if weights[-WORD_COLUMNS:].any():
            scores += self.words @ weights[-WORD_COLUMNS:]
        return scores

    def probabilities(self, weights: Floats) -> Floats:
        return self.softmax(self.scores(weights))

    def softmax(self, scores: Floats) -> Floats:
        odds = _odds(scores)
        totals = 1 + np.bincount(self.chooser, odds, self.chooser_count)
        shares: Floats = odds / totals[self.chooser]
        return shares

    def only(self, rows: Ints, choosers: Ints) -> "Options":
        """`choosers` are sorted, and include those of the rows."""
        chooser = np.searchsorted(choosers, self.chooser[rows])
        return Options(self.features[rows], lambda: self._columns[rows], chooser, len(choosers))

    @cached_property
    def _columns(self) -> Ints:
        return self.find_words()


Labelled = tuple[Options, Bools]
"""With whether each option is right."""


def concatenated(examples: Sequence[Labelled]) -> Labelled:
    parts = [options for options, _ in examples]
    offsets = np.cumsum([0, *(options.chooser_count for options in parts)])
    whole = Options(
        np.concatenate([options.features for options in parts]),
        lambda: np.concatenate([options._columns for options in parts]),
        np.concatenate([options.chooser + n for options, n in zip(parts, offsets, strict=False)]),
        int(offsets[-1]),
    )
    return whole, np.concatenate([is_right for _, is_right in examples])


def surprise(scores: Floats, chooser: Ints, is_right: Bools) -> tuple[float, Floats]:
    """The negative log-likelihood of choosing rightly, and its slope by each score."""
    odds = _odds(scores)
    right_odds = odds * is_right
    total, right = 1 + np.bincount(chooser, odds), np.bincount(chooser, right_odds)
    right[right == 0] = 1
    return np.log(total / right).sum(), odds / total[chooser] - right_odds / right[chooser]


def fit(examples: Sequence[Labelled], start: Floats, spread: Floats) -> Floats:
    """The weights that best predict a right option, or none where no option is right.

    Each weight has a normal prior, with its mean in `start` and its deviation in `spread`.
    """
    from scipy.optimize import minimize

    if not any(len(right) for _, right in examples):
        return start
    options, is_right = concatenated(examples)
    base, n = options.scores(start), options.features.shape[1]
    seen = np.flatnonzero(np.bincount(options.words.indices))
    dense, words = (
        options.features * spread[:n],
        csr_array(options.words[:, seen] * spread[n + seen]),
    )
    used = np.concatenate([np.arange(n), n + seen])

    def loss(shift: Floats) -> tuple[float, Floats]:
        total, slopes = surprise(
            base + dense @ shift[:n] + words @ shift[n:], options.chooser, is_right
        )
        return total + float(shift @ shift) / 2, np.concatenate(
            [slopes @ dense, slopes @ words]
        ) + shift

    with one_thread():
        found = minimize(loss, np.zeros(len(used)), jac=True, method="L-BFGS-B", tol=_TOLERANCE)
    weights = start.copy()
    # Rounded, so that a saved model is short and yet the very same.
    weights[used] = (weights[used] + found.x * spread[used]).round(_DECIMALS)
    return weights


def one_thread() -> AbstractContextManager[object]:
    """These matrices are small, and on a busy machine BLAS's threads make a fit far slower."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


_thread_pools = cache(ThreadpoolController)


def _odds(scores: Floats) -> Floats:
    odds: Floats = np.exp(np.clip(scores, -_LARGEST_SCORE, _LARGEST_SCORE))
    return odds
