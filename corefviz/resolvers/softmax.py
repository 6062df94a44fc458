"""A softmax over some options and "none of them", with a weight for each named feature."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np

Weights = dict[str, float]
Option = tuple[list[str], bool]
"""Its features, and whether it is a right one."""

_FEWEST_SIGHTINGS = 2
_EPOCHS = 150
_LEARNING_RATE = 0.3
_DECIMALS = 2
_SMALLEST_WEIGHT = 0.03


def weigh(weights: Weights, features: Iterable[str]) -> float:
    """Rounded, so that a tie is a tie however Python sums."""
    return round(sum(map(weights.get, features, repeat(0.0))), _DECIMALS)


def fit_choices(choices: Sequence[Sequence[Option]], decay: float) -> Weights:
    """By AdaGrad. "None" scores 0, and is right where no option is; at most one option is."""
    options = [option for choice in choices for option in choice]
    seen = Counter(name for features, _ in options for name in features)
    names = sorted(name for name, count in seen.items() if count >= _FEWEST_SIGHTINGS)
    number = {name: at for at, name in enumerate(names)}
    cells = [(at, number[n]) for at, (row, _) in enumerate(options) for n in row if n in number]
    option_of, feature_of = np.array(cells, dtype=np.intp).reshape(-1, 2).T.copy()
    choice_of = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])
    is_right = np.array([right for _, right in options])
    weights, squared_gradients = np.zeros(len(names)), np.ones(len(names))
    for _ in range(_EPOCHS):
        odds = np.exp(np.bincount(option_of, weights[feature_of], len(options)))
        errors = odds / (1 + np.bincount(choice_of, odds)[choice_of]) - is_right
        gradient = decay * weights + np.bincount(feature_of, errors[option_of], len(names))
        squared_gradients += gradient**2
        weights -= _LEARNING_RATE * gradient / np.sqrt(squared_gradients)
    rounded = zip(names, weights.round(_DECIMALS).tolist(), strict=True)
    return {name: weight for name, weight in rounded if abs(weight) >= _SMALLEST_WEIGHT}
