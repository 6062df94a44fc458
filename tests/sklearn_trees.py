"""The classifiers of scikit-learn that the built-in ones must equal."""

from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier


def twin(trees):
    shared = {"min_samples_leaf": trees.smallest_leaf, "random_state": trees.seed}
    if trees.forest_size:
        return RandomForestClassifier(trees.forest_size, max_features=trees.feature_share, **shared)
    return DecisionTreeClassifier(criterion="entropy", **shared)
