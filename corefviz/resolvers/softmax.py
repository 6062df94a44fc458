"""Fitting a softmax over some options and "none of them", which always scores 0."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat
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
    """Some choices. Options, features and choices are given by their numbers."""

    option_of: NDArray[np.intp]
    feature_of: NDArray[np.intp]
    """These two list the pairs of an option and a feature that it has."""
    choice_of: NDArray[np.integer[Any]]
    is_right: Bools
    """These two are by option. Where no option is right, "none" is."""


def fit_softmax(batches: Sequence[Batch], feature_count: int, epochs: int, decay: float) -> Floats:
    """The weights that make choosing any right option likeliest, by AdaGrad."""
    weights, squared_gradients = np.zeros(feature_count), np.ones(feature_count)
    for option_of, feature_of, choice_of, is_right in list(batches) * epochs:
        odds = np.exp(np.bincount(option_of, weights.take(feature_of), len(is_right)))
        right_odds = odds * is_right
        right_totals = np.bincount(choice_of, right_odds)
        right_totals[right_totals == 0] = 1
        # An option's share among all of its choice's, less its share among the right ones.
        shares = odds / (1 + np.bincount(choice_of, odds)[choice_of])
        errors = shares - right_odds / right_totals[choice_of]
        gradient = decay * weights + np.bincount(feature_of, errors.take(option_of), feature_count)
        squared_gradients += gradient**2
        weights -= _LEARNING_RATE * gradient / np.sqrt(squared_gradients)
    return weights


def fit_choices(choices: Sequence[Sequence[Option]], decay: float) -> NamedWeights:
    """The same for features that have names. Rare features and tiny weights are left out."""
    options = [option for choice in choices for option in choice]
    seen = Counter(name for features, _ in options for name in features)
    names = sorted(name for name, count in seen.items() if count >= _FEWEST_OCCURRENCES)
    number = {name: at for at, name in enumerate(names)}
    cells = [(at, number[n]) for at, (row, _) in enumerate(options) for n in row if n in number]
    option_of, feature_of = np.array(cells, dtype=np.intp).reshape(-1, 2).T.copy()
    choice_of = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])
    batch = Batch(option_of, feature_of, choice_of, np.array([right for _, right in options]))
    weights = fit_softmax([batch], len(names), _EPOCHS, decay)
    rounded = zip(names, weights.round(_DECIMALS).tolist(), strict=True)
    return {name: weight for name, weight in rounded if abs(weight) >= _SMALLEST_WEIGHT}
