"""The classifiers that a mention-pair model is made from."""

from typing import Any

THRESHOLD = 0.4
"""A link is accepted if its probability is greater."""


def make_classifier(learner: Any, seed: int) -> Any:
    """An unfitted `tree`, `forest`, or copy of a scikit-learn classifier."""
    # Importing scikit-learn takes longer than all of the demo's resolvers do.
    if learner == "tree":
        from sklearn.tree import DecisionTreeClassifier

        return DecisionTreeClassifier(criterion="entropy", min_samples_leaf=5, random_state=seed)
    if learner == "forest":
        from sklearn.ensemble import RandomForestClassifier

        return RandomForestClassifier(40, min_samples_leaf=5, max_features=0.3, random_state=seed)
    from sklearn.base import clone

    copy = clone(learner)
    unseeded = (
        name
        for name, value in copy.get_params().items()
        if name.rpartition("__")[2] == "random_state" and value is None
    )
    return copy.set_params(**dict.fromkeys(unseeded, seed))
