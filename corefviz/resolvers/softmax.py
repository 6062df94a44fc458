"""Fitting a softmax over some options and "none of them", which always scores 0."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefviz.model.arrays import Bools, Floats

NamedWeights = dict[str, float]
Option = tuple[list[str], bool]
"""Its features, and whether it is a right one."""

_FEWEST_OCCURRENCES = 2
_EPOCHS = 150
_LEARNING_RATE = 0.3
_DECIMALS = 2
_SMALLEST_WEIGHT = 0.03


def weigh(weights: NamedWeights, features: Iterable[str]) -> float:
    """Rounded, so that a tie is a tie however Python sums."""
    return round(sum(map(weights.get, features, repeat(0.0))), _DECIMALS)


class Batch(NamedTuple):
    """Some choices. Features and choices are numbered, and all but `features` are by option."""

    features: NDArray[np.intp]
    """Those of each option in turn."""
    feature_counts: NDArray[np.intp]
    choice_of: NDArray[np.integer[Any]]
    is_right: Bools
    """Where no option of a choice is right, "none" is."""


def fit_softmax(batches: Sequence[Batch], size: int, epochs: int, decay: float) -> Floats:
    """The `size` weights that make choosing any right option likeliest, by AdaGrad."""
    weights, squared_gradients = np.zeros(size), np.ones(size)
    for features, counts, choice_of, is_right in list(batches) * epochs:
        odds, starts = np.ones(len(counts)), counts.cumsum() - counts
        odds[counts > 0] = np.exp(np.add.reduceat(weights.take(features), starts[counts > 0]))
        right_odds = odds * is_right
        right_totals = np.bincount(choice_of, right_odds)
        right_totals[right_totals == 0] = 1
        # An option's share among all of its choice's, less its share among the right ones.
        shares = odds / (1 + np.bincount(choice_of, odds)[choice_of])
        errors = shares - right_odds / right_totals[choice_of]
        gradient = decay * weights + np.bincount(features, errors.repeat(counts), size)
        squared_gradients += gradient**2
        weights -= _LEARNING_RATE * gradient / np.sqrt(squared_gradients)
    return weights


def fit_choices(choices: Sequence[Sequence[Option]], decay: float) -> NamedWeights:
    """The same for features that have names. Rare features and tiny weights are left out."""
    options = [option for choice in choices for option in choice]
    seen = Counter(name for features, _ in options for name in features)
    names = sorted(name for name, count in seen.items() if count >= _FEWEST_OCCURRENCES)
    number = {name: at for at, name in enumerate(names)}
    rows = [[number[name] for name in features if name in number] for features, _ in options]
    batch = Batch(
        np.fromiter(chain.from_iterable(rows), np.intp),
        np.fromiter(map(len, rows), np.intp),
        np.repeat(np.arange(len(choices)), [len(choice) for choice in choices]),
        np.array([right for _, right in options]),
    )
    weights = fit_softmax([batch], len(names), _EPOCHS, decay)
    rounded = zip(names, weights.round(_DECIMALS).tolist(), strict=True)
    return {name: weight for name, weight in rounded if abs(weight) >= _SMALLEST_WEIGHT}
