"""The dashboard as a widget."""

from dataclasses import asdict
from typing import Any

from ipykernel.kernelbase import Kernel
from ipywidgets import DOMWidget

from corefviz.api.sources import Source, Sources, load_ensemble
from corefviz.dashboard.checking import Checked, check
from corefviz.dashboard.compare.tab import add_compare_tab
from corefviz.dashboard.data.state import DataState
from corefviz.dashboard.data.tab import add_data_tab
from corefviz.dashboard.export_requests import add_sharing
from corefviz.dashboard.inputs import Inputs
from corefviz.dashboard.label.tab import add_label_tab
from corefviz.dashboard.learn.corpora import corpus_choices
from corefviz.dashboard.learn.state import LearnState
from corefviz.dashboard.learn.tab import add_learn_tab
from corefviz.dashboard.merge.tab import add_merge_tab
from corefviz.dashboard.reading import inputs_of, salvage
from corefviz.dashboard.reopening import reopen_path
from corefviz.dashboard.sharing.state_file import lone_state
from corefviz.dashboard.shell import Shell
from corefviz.dashboard.teach.tab import add_teach_tab
from corefviz.dashboard.workspace import (
    Collection,
    DashboardState,
    Selection,
    demo_collections,
    own_collection,
)
from corefviz.ensemble.settings import MergeSettings
from corefviz.formats.files import PathLike
from corefviz.labelling.assignment import Assignment
from corefviz.model import CorefError

_KEY_ALONE = "There is a key but no system. In the Data tab, add your own or run our resolvers."
_STATE_ALONE = "A saved state brings its own data and settings; give nothing beside it."


def dashboard(
    systems: Sources | None = None,
    *,
    key: Source | None = None,
    document: str | None = None,
    state: PathLike | None = None,
    **settings: Any,
) -> DOMWidget:
    """The dashboard on systems, a saved state or the demo. It shows bad input as a message."""
    if state is None and (state := lone_state(systems)):
        systems = None
    return assemble(systems, key, document, settings, state=state)


def assemble(
    systems: Sources | None,
    key: Source | None,
    document: str | None,
    settings: dict[str, Any],
    to_label: Assignment | CorefError | None = None,
    state: PathLike | None = None,
) -> Shell:
    """With documents to label, or the reason why they cannot be, it opens on the Label tab."""
    shell, is_demo = Shell(), systems is None and key is None and state is None
    checked, errors, reopened = Checked(Inputs()), list[str](), None
    try:
        if state is not None:
            if systems is not None or key is not None or document is not None or settings:
                raise CorefError(_STATE_ALONE)
            reopened = reopen_path(state)
            collections = []
        elif is_demo:
            collections = demo_collections()
        elif systems is None:
            raise CorefError(_KEY_ALONE)
        else:
            alignment = load_ensemble(systems, key)
            checked = Checked(inputs_of(alignment), alignment)
            collections = [own_collection(alignment)]
        merging = _opening(collections, document, settings)
    except CorefError as error:
        merging = _empty(str(error))
        if not checked.alignment:
            inputs, errors = salvage(systems, key)
            checked = check(inputs)
    gold = checked.inputs.key
    learning = LearnState(corpus_choices(gold.corpus if gold else None))
    data = DataState(merging, learning, checked, errors)
    add_merge_tab(shell, merging)
    comparing = add_compare_tab(shell, merging)
    add_learn_tab(shell, learning)
    add_label_tab(shell, data, learning, to_label)
    breaking = add_teach_tab(shell, merging)
    add_data_tab(shell, data)
    add_sharing(shell, data, learning, comparing, breaking)
    if reopened:
        data.reopen(reopened)
    # Outside a kernel, nobody is there to watch.
    if is_demo and not merging.refusal and not to_label and Kernel.initialized():
        learning.start(learning.form)
    return shell


def _empty(refusal: str) -> DashboardState:
    return DashboardState([], Selection(settings=_shared(MergeSettings())), refusal)


def _opening(
    collections: list[Collection], document: str | None, given: dict[str, Any]
) -> DashboardState:
    if not collections:
        return _empty("Opening the saved state…")
    settings = MergeSettings(**given)
    holders = (n for n, c in enumerate(collections) if document is None or document in c.labels)
    number = next(holders, len(collections) - 1)
    alignment = collections[number].alignment
    alignment.find(document)
    names = alignment.system_names
    weights = dict(zip(names, settings.weights_for(len(names)), strict=True))
    selection = Selection(number, document, weights=weights, settings=_shared(settings))
    return DashboardState(collections, selection)


def _shared(settings: MergeSettings) -> dict[str, Any]:
    """All but the weights, which belong to particular systems."""
    return {name: value for name, value in asdict(settings).items() if name != "weights"}
