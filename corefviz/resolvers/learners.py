"""The classifiers that a mention-pair model is made from."""

from math import isqrt
from typing import Any

from corefviz.resolvers.features import FEATURE_LEVELS
from corefviz.resolvers.trees import Trees

THRESHOLD = 0.4
"""A link is accepted if its probability is greater."""
_SMALLEST_TREE_LEAF = 3
_LARGEST_TREE_LEAF = 20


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
