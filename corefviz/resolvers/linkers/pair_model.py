"""A mention-pair resolver: classify each link on its own, then cluster best first."""

from collections.abc import Sequence
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Partition
from corefviz.model.arrays import Bools, Floats
from corefviz.resolvers.features.rows import FEATURE_LEVELS, LinkCandidates, TrainingExample
from corefviz.resolvers.links import best_first
from corefviz.resolvers.trees import Trees

THRESHOLD = 0.4
"""A link is accepted if its probability is greater."""
_SMALLEST_TREE_LEAF = 3
_LARGEST_TREE_LEAF = 20

Rows = NDArray[np.uint8] | NDArray[np.float32]


def make_classifier(learner: Any, seed: int, link_count: int) -> Any:
    """An unfitted `tree`, `forest`, or copy of a scikit-learn classifier, for so many links."""
    if learner == "tree":
        # Large leaves prune best, but a few hundred links could not fill them.
        leaf = min(max(isqrt(link_count) // 6, _SMALLEST_TREE_LEAF), _LARGEST_TREE_LEAF)
        return Trees(seed, leaf)
    if learner == "forest":
        return Trees(seed, smallest_leaf=4, feature_share=0.3, forest_size=50)
    # Importing scikit-learn takes longer than all of the demo's resolvers do.
    from sklearn.base import clone

    copy = clone(learner)
    # A few labels do not show every value of a feature, which CategoricalNB has to be told.
    needed = {"random_state": seed, "min_categories": FEATURE_LEVELS}
    unset = (name for name, value in copy.get_params().items() if value is None)
    settings = {name: needed.get(name.rpartition("__")[2]) for name in unset}
    return copy.set_params(**settings)


class PairModel:
    def __init__(self, learner: Any, rows: Rows, labels: Bools, seed: int) -> None:
        """Fit the learner to labelled links."""
        self._first_label = float(labels[0])
        self._classifier: Any = None
        # Many classifiers refuse to learn from a single class.
        if labels.any() and not labels.all():
            unfitted = make_classifier(learner, seed, len(labels))
            self._classifier = unfitted.fit(_floats(rows), labels)

    @classmethod
    def from_examples(
        cls, examples: Sequence[TrainingExample], learner: Any, seed: int = 0
    ) -> "PairModel":
        rows = np.concatenate([example.candidates.rows for example in examples])
        labels = np.concatenate([example.is_coreferent for example in examples])
        return cls(learner, rows, labels, seed)

    def probabilities(self, rows: Rows) -> Floats:
        """That each link is coreferent, or the nearest thing that the classifier offers."""
        classifier = self._classifier
        if classifier is None or not len(rows):
            return np.full(len(rows), self._first_label)
        if isinstance(classifier, Trees):
            return classifier.probabilities(rows)
        if hasattr(classifier, "predict_proba"):
            found = classifier.predict_proba(_floats(rows))[:, 1]
        elif hasattr(classifier, "decision_function"):
            margin = classifier.decision_function(_floats(rows)).astype(np.float64)
            found = np.interp(margin / (1 + np.abs(margin)), (-1, 0, 1), (0, THRESHOLD, 1))
        else:
            found = classifier.predict(_floats(rows))
        return np.asarray(found, dtype=np.float64)

    def accepts(self, rows: Rows) -> Bools:
        return self.probabilities(rows) > THRESHOLD

    def votes(self, rows: Rows) -> Bools:
        """A row for each tree if the classifier is a forest, and otherwise none."""
        classifier = self._classifier
        if isinstance(classifier, Trees):
            return classifier.probabilities_by_tree(rows)[: classifier.forest_size] > THRESHOLD
        trees = [] if classifier is None else _trees_of(classifier)
        votes = [tree.predict_proba(_floats(rows))[:, 1] > THRESHOLD for tree in trees]
        return np.array(votes, dtype=np.bool_).reshape(len(trees), len(rows))

    def resolve(self, candidates: LinkCandidates) -> Partition:
        scores = self.probabilities(candidates.rows)
        return best_first(candidates.spans, candidates.links, scores, THRESHOLD)


def _trees_of(classifier: Any) -> Sequence[Any]:
    from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier

    is_forest = isinstance(classifier, ExtraTreesClassifier | RandomForestClassifier)
    return classifier.estimators_ if is_forest else []


def _floats(rows: Rows) -> NDArray[np.float32]:
    """Trees want these, and arithmetic on bytes would overflow in other classifiers."""
    return rows.astype(np.float32, copy=False)
