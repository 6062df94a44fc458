"""From an entry's result on one document to the selection that shows it in the Merge tab."""

from dataclasses import replace
from typing import Any

from corefviz.app.compare.study import Study
from corefviz.app.selection import Merging, Selection, shared_settings
from corefviz.ensemble.settings import settings_in_use, threshold_scale
from corefviz.experiments.comparison import labels_of
from corefviz.experiments.results import Entry
from corefviz.model import CorefError
from corefviz.web.messages import Message


class Landing(Message):
    system: str | None
    """Whose column to mark, if not the ensemble's."""
    picked: str
    """For the oracle, the system that it has picked on this document."""
    is_as_scored: bool
    """False if the user's own settings give another ensemble than the one that was compared."""
    has_changed: bool
    """Whether any setting has."""


def own_settings(own: Selection, collection: int) -> dict[str, Any]:
    """The changes that bring them back. Weights belong to one collection's systems."""
    weights = own.weights if own.collection == collection else {}
    return {"settings": own.settings, "weights": weights}


def changes_for(
    study: Study, entry: Entry, document: str, own: Selection, as_scored: bool
) -> dict[str, Any]:
    """The user's settings stay, but for the method of an ensemble and a threshold never moved."""
    scope = study.scope
    changes: dict[str, Any] = {"collection": scope.number, "left_out": sorted(scope.left_out)}
    changes |= {"document": document, **own_settings(own, scope.number)}
    if not (scored := _scored_settings(study, entry, document)):
        return changes
    if as_scored:
        return changes | {"settings": scored, "weights": {}}
    settings = own.changed(settings={"method": scored["method"]}).settings
    if not settings["threshold"] and threshold_scale(settings) == threshold_scale(scored):
        settings = {**settings, "threshold": scored["threshold"]}
    return changes | {"settings": settings}


def landing(study: Study, entry: Entry, before: Selection, after: Merging) -> Landing:
    assert study.runs
    runs, document, selection = study.runs, after.document.labels[0], after.selection
    weights = own_settings(before, selection.collection)["weights"]
    has_changed = before.settings != selection.settings or any(
        weight != selection.weights.get(name, 1) for name, weight in weights.items()
    )
    if scored := _scored_settings(study, entry, document):
        try:
            return Landing(None, "", after.merge_settings() == settings_in_use(scored), has_changed)
        except CorefError:
            return Landing(None, "", False, has_changed)
    if entry.kind == "system":
        return Landing(entry.name, "", True, has_changed)
    # The oracle's response is some system's.
    number = runs.labels.index(document)
    own = next(
        k for k in runs.ranked if runs.singles[k][number].entities is entry.responses[number]
    )
    return Landing(runs.names[own], labels_of(runs)[own], True, has_changed)


def _scored_settings(study: Study, entry: Entry, document: str) -> dict[str, Any] | None:
    if not (entry.recipe and study.runs):
        return None
    threshold = entry.thresholds[study.runs.labels.index(document)]
    settings = entry.recipe.settings(study.scope.singletons)
    return shared_settings(replace(settings, **vars(study.scope.rules))) | {"threshold": threshold}
