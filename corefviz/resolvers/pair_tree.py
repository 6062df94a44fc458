"""A mention-pair resolver: classify each link on its own, then cluster best first."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Partition
from corefviz.resolvers.clustering import best_first
from corefviz.resolvers.examples import Candidates, Example
from corefviz.resolvers.features import FeatureRows

# Both were chosen by cross-validation on the demo's training texts.
_THRESHOLD = 0.4
_FEWEST_LINKS_PER_LEAF = 20


class Classifier(Protocol):
    """Any scikit-learn classifier. Without `predict_proba`, the nearest accepted link wins."""

    def fit(self, rows: FeatureRows, labels: NDArray[np.bool_], /) -> Any: ...

    def predict(self, rows: FeatureRows, /) -> Any: ...


class PairModel:
    def __init__(self, examples: Sequence[Example], classifier: Classifier | None = None) -> None:
        """Fit the classifier, which is a decision tree unless one is given."""
        self._classifier = _decision_tree() if classifier is None else classifier
        self._classifier.fit(
            np.concatenate([example.candidates.rows for example in examples]),
            np.concatenate([example.is_coreferent for example in examples]),
        )

    def resolve(self, candidates: Candidates) -> Partition:
        scores = self._scores(candidates.rows) if len(candidates.links) else np.zeros(0)
        return best_first(candidates.spans, candidates.links, scores, _THRESHOLD)

    def _scores(self, rows: FeatureRows) -> NDArray[np.float64]:
        if hasattr(self._classifier, "predict_proba"):
            probabilities = self._classifier.predict_proba(rows)
            # There is one column only if all the training links had one label.
            if probabilities.shape[1] == 2:
                return np.asarray(probabilities[:, 1], dtype=np.float64)
        return np.asarray(self._classifier.predict(rows), dtype=np.float64)


def _decision_tree() -> Classifier:
    # Importing scikit-learn takes longer than all four resolvers do.
    from sklearn.tree import DecisionTreeClassifier

    tree: Classifier = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=_FEWEST_LINKS_PER_LEAF, random_state=0
    )
    return tree
