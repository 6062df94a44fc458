"""The classifiers of scikit-learn with the settings of the built-in ones."""

from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier


def twin(trees):
    shared = {"min_samples_leaf": trees.smallest_leaf, "random_state": trees.seed}
    if trees.forest_size:
        return RandomForestClassifier(trees.forest_size, max_features=trees.feature_share, **shared)
    return DecisionTreeClassifier(criterion="entropy", **shared)
