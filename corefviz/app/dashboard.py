"""The dashboard as a widget."""

from dataclasses import asdict
from typing import Any

from ipywidgets import DOMWidget

from corefviz.api.sources import Source, Sources, load_ensemble
from corefviz.app.merge_tab import merge_tab, refusal
from corefviz.app.state import (
    Collection,
    DashboardState,
    Selection,
    demo_collections,
    own_collection,
)
from corefviz.ensemble.settings import MergeSettings
from corefviz.model import CorefError


def dashboard(
    systems: Sources | None = None,
    *,
    key: Source | None = None,
    document: str | None = None,
    **settings: Any,
) -> DOMWidget:
    """The dashboard on these systems, or on the built-in demo. It shows bad input as a message."""
    try:
        if systems is None and key is None:
            collections = demo_collections()
        else:
            collections = [own_collection(load_ensemble(systems or (), key))]
        selection = _first_selection(collections, document, MergeSettings(**settings))
    except CorefError as error:
        return refusal(error)
    return merge_tab(DashboardState(collections, selection))


def _first_selection(
    collections: list[Collection], document: str | None, settings: MergeSettings
) -> Selection:
    holders = (n for n, c in enumerate(collections) if document is None or document in c.labels)
    number = next(holders, len(collections) - 1)
    alignment = collections[number].alignment
    alignment.find(document)
    names = alignment.system_names
    weights = dict(zip(names, settings.weights_for(len(names)), strict=True))
    others = {name: value for name, value in asdict(settings).items() if name != "weights"}
    return Selection(number, document, weights=weights, settings=others)
