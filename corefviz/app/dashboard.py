"""The dashboard as a widget."""

from dataclasses import asdict
from typing import Any

from ipykernel.kernelbase import Kernel
from ipywidgets import DOMWidget

from corefviz.api.sources import Source, Sources, load_ensemble
from corefviz.app.learn_corpora import corpus_choices
from corefviz.app.learn_state import LearnState
from corefviz.app.learn_tab import add_learn_tab
from corefviz.app.merge_tab import add_merge_tab, add_refusal
from corefviz.app.state import (
    Collection,
    DashboardState,
    Selection,
    demo_collections,
    own_collection,
)
from corefviz.ensemble.settings import MergeSettings
from corefviz.model import CorefError
from corefviz.widgets.shell import Shell


def dashboard(
    systems: Sources | None = None,
    *,
    key: Source | None = None,
    document: str | None = None,
    **settings: Any,
) -> DOMWidget:
    """The dashboard on these systems, or on the built-in demo. It shows bad input as a message."""
    shell, is_demo = Shell(), systems is None and key is None
    try:
        if is_demo:
            collections = demo_collections()
        else:
            collections = [own_collection(load_ensemble(systems or (), key))]
        selection = _first_selection(collections, document, MergeSettings(**settings))
    except CorefError as error:
        add_refusal(shell, error)
        add_learn_tab(shell, LearnState(corpus_choices()))
        return shell
    add_merge_tab(shell, DashboardState(collections, selection))
    keyed = sum(d.key is not None for d in collections[0].alignment.documents)
    learning = LearnState(corpus_choices(key if keyed >= 2 else None))
    add_learn_tab(shell, learning)
    # Outside a kernel, nobody is there to watch.
    if is_demo and Kernel.initialized():
        learning.start(learning.form)
    return shell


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
