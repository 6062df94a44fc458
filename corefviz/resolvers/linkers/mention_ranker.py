"""A mention-ranking resolver: a softmax over each mention's antecedents and "new entity"."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Partition
from corefviz.model.arrays import Floats
from corefviz.resolvers.features.rows import (
    ANAPHOR_KIND_COLUMN,
    FEATURE_LEVELS,
    FeatureRows,
    LinkCandidates,
    TrainingExample,
)
from corefviz.resolvers.features.syntax import Kind
from corefviz.resolvers.links import best_first
from corefviz.resolvers.softmax import Batch, fit_softmax

_EPOCHS = 6
_WEIGHT_DECAY = 0.03
_NEW_ENTITY_SCORE = 0.0
"""Fixed, since a softmax sees only differences; the anaphor's own features shift its links."""

# Kinds fall into families that each begin at one of these, and that pool their evidence.
_FAMILY_STARTS = (Kind.I_OR_YOU, Kind.HE_OR_SHE, Kind.NAME, Kind.DEFINITE)
_CONTEXTS = len(Kind) + len(_FAMILY_STARTS)


@dataclass(frozen=True, eq=False)
class MentionRanker:
    weights: Floats

    @classmethod
    def fit(cls, examples: Sequence[TrainingExample]) -> "MentionRanker":
        """Each document is a batch, in which each anaphor chooses among its links."""
        batches = []
        for example in examples:
            numbers = _weight_numbers(example.candidates.rows)
            counts = np.full(len(numbers), numbers.shape[1])
            anaphors = example.candidates.links.anaphor
            batches.append(Batch(numbers.ravel(), counts, anaphors, example.is_coreferent))
        size = examples[0].candidates.rows.shape[1] * FEATURE_LEVELS * _CONTEXTS
        return cls(fit_softmax(batches, size, _EPOCHS, _WEIGHT_DECAY))

    def resolve(self, candidates: LinkCandidates) -> Partition:
        scores = self.weights.take(_weight_numbers(candidates.rows)).sum(axis=1)
        return best_first(candidates.spans, candidates.links, scores, _NEW_ENTITY_SCORE)


def _weight_numbers(rows: FeatureRows) -> NDArray[np.intp]:
    """Each feature value has a weight for the anaphor's kind, and one for its family of kinds."""
    values = rows + FEATURE_LEVELS * np.arange(rows.shape[1])
    kind = rows[:, [ANAPHOR_KIND_COLUMN]]
    family = len(Kind) + np.digitize(kind, _FAMILY_STARTS[1:])
    return np.hstack([values * _CONTEXTS + context for context in (kind, family)])
