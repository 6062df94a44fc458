"""A mention-ranking resolver: a softmax over each mention's antecedents and "new entity"."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Partition
from corefviz.resolvers.features.rows import (
    ANAPHOR_KIND_COLUMN,
    FEATURE_LEVELS,
    Candidates,
    FeatureRows,
    TrainingExample,
)
from corefviz.resolvers.features.syntax import Kind
from corefviz.resolvers.links import best_first

_EPOCHS = 6
_LEARNING_RATE = 0.3
_WEIGHT_DECAY = 0.03
_NEW_ENTITY_SCORE = 0.0
"""Fixed, since a softmax sees only differences; the anaphor's own features shift its links."""

# Kinds fall into families that each begin at one of these, and that pool their evidence.
_FAMILY_STARTS = (Kind.I_OR_YOU, Kind.HE_OR_SHE, Kind.NAME, Kind.DEFINITE)
_CONTEXTS = len(Kind) + len(_FAMILY_STARTS)


class MentionRanker:
    def __init__(self, examples: Sequence[TrainingExample]) -> None:
        """Maximise the probability of choosing any correct antecedent, by AdaGrad."""
        feature_count = examples[0].candidates.rows.shape[1]
        self.weights = np.zeros(feature_count * FEATURE_LEVELS * _CONTEXTS)
        squared_gradients = np.ones_like(self.weights)
        encoded = [(_weight_numbers(example.candidates.rows), example) for example in examples]
        for _ in range(_EPOCHS):
            for numbers, example in encoded:
                errors = _score_gradient(self._scores(numbers), example)
                gradient = _WEIGHT_DECAY * self.weights + np.bincount(
                    numbers.ravel(), np.repeat(errors, numbers.shape[1]), len(self.weights)
                )
                squared_gradients += gradient**2
                self.weights -= _LEARNING_RATE * gradient / np.sqrt(squared_gradients)

    @classmethod
    def with_weights(cls, weights: NDArray[np.float64]) -> "MentionRanker":
        ranker = cls.__new__(cls)
        ranker.weights = weights
        return ranker

    def resolve(self, candidates: Candidates) -> Partition:
        scores = self.scores(candidates.rows)
        return best_first(candidates.spans, candidates.links, scores, _NEW_ENTITY_SCORE)

    def scores(self, rows: FeatureRows) -> NDArray[np.float64]:
        return self._scores(_weight_numbers(rows))

    def _scores(self, numbers: NDArray[np.intp]) -> NDArray[np.float64]:
        scores: NDArray[np.float64] = self.weights.take(numbers).sum(axis=1)
        return scores


def _weight_numbers(rows: FeatureRows) -> NDArray[np.intp]:
    """Each feature value has a weight for the anaphor's kind, and one for its family of kinds."""
    values = rows + FEATURE_LEVELS * np.arange(rows.shape[1])
    kind = rows[:, [ANAPHOR_KIND_COLUMN]]
    family = len(Kind) + np.digitize(kind, _FAMILY_STARTS[1:])
    return np.hstack([values * _CONTEXTS + context for context in (kind, family)])


def _score_gradient(scores: NDArray[np.float64], example: TrainingExample) -> NDArray[np.float64]:
    """Each link's share of all its anaphor's choices, less its share of the correct ones."""
    anaphor = example.candidates.links.anaphor
    odds = np.exp(scores - _NEW_ENTITY_SCORE)
    correct_odds = odds * example.is_coreferent
    total = 1 + np.bincount(anaphor, odds)[anaphor]
    correct_total = np.bincount(anaphor, correct_odds)[anaphor]
    # Where no link is correct, the new entity is, and it takes the whole share.
    correct_total[correct_total == 0] = 1
    gradient: NDArray[np.float64] = odds / total - correct_odds / correct_total
    return gradient
