"""Holding documents out, so that nothing is scored on what it was tuned on."""

from collections.abc import Sequence

MOST_FOLDS = 6


def make_folds(labels: Sequence[str]) -> list[int]:
    """Each document's fold. Dealing them out by name spreads a corpus's genres over the folds."""
    places = {label: place for place, label in enumerate(sorted(labels))}
    return [places[label] % MOST_FOLDS for label in labels]
