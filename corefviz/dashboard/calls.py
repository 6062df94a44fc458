"""The dashboard as a widget."""

import os
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ipykernel.kernelbase import Kernel
from ipywidgets import DOMWidget

from corefviz.active.strategies import LABELLING_DEFAULT
from corefviz.api.assigning import assign, store_path
from corefviz.api.ensembles import settings_with
from corefviz.api.sources import Source, Sources, load_ensemble
from corefviz.dashboard.advice import advised
from corefviz.dashboard.compare.tab import CompareTab
from corefviz.dashboard.given_model import GivenModel
from corefviz.dashboard.inputs import Checked, Inputs, check
from corefviz.dashboard.label.tab import LabelTab
from corefviz.dashboard.learn.tab import LearnTab
from corefviz.dashboard.reading import inputs_of, salvage
from corefviz.dashboard.review.messages import ReviewChoice
from corefviz.dashboard.review.tab import ReviewTab
from corefviz.dashboard.selection import (
    Collection,
    Merging,
    Selection,
    demo_collections,
    own_collection,
    shared_settings,
)
from corefviz.dashboard.sharing.reopening import reopen_path
from corefviz.dashboard.sharing.state_file import lone_state
from corefviz.dashboard.shell import DashboardWidget, Shell
from corefviz.dashboard.tab import PageView
from corefviz.dashboard.tabs import TABS
from corefviz.dashboard.workspace import Workspace
from corefviz.ensemble.methods import KEYLESS_METHOD
from corefviz.ensemble.settings import MergeSettings
from corefviz.formats.files import PathLike
from corefviz.model import MATCH_CHOICES, CorefError
from corefviz.reviewing.points import DEFAULT_STRATEGY

_OF_SCORING = {"singletons", *MATCH_CHOICES}
_KEY_ALONE = "There is a key but no system. In the Data tab, add your own or run our resolvers."
_MODEL_ALONE = "There is a model but no system. In the Data tab, add those that it was fitted on."
_STATE_ALONE = "A saved state brings its own data and settings; give nothing beside it."


def dashboard(
    systems: Sources | None = None,
    *,
    key: Source | None = None,
    document: str | None = None,
    state: PathLike | None = None,
    model: PathLike | None = None,
    **settings: Any,
) -> DOMWidget:
    """The dashboard on systems, a saved state or the demo. It shows bad input as a message.

    Args:
        systems: A list of outputs, each a path, a `Corpus` or lists of spans; by default the
            demo's.
        key: Gold annotation, to score each step against.
        document: The label of the document to open; by default the first.
        state: The path of a saved state, which brings its own data and settings.
        model: The path of a saved model, for the learned method to merge by.
        **settings: As for `merge`. With none but `singletons`, the method is one that suits the
            systems.

    Returns:
        A widget. As the last line of a notebook's cell, it is displayed.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> widget = corefviz.dashboard([linked, apart], key=linked, metric="bcub")
        >>> widget.close()
    """
    if state is None and (state := lone_state(systems)):
        systems = None
    if state is not None:
        is_alone = all(each is None for each in (systems, key, document, model)) and not settings
        return DashboardWidget(_reopened(state) if is_alone else _refusing(_STATE_ALONE))
    shell = Shell(_workspace(systems, key, document, settings, model))
    if shell.workspace.checked.has_lone_system:
        shell.open_on(PageView(CompareTab.name, {}))
    # Outside a kernel, nobody is there to watch.
    if shell.workspace.shown == "demo" and Kernel.initialized():
        with shell.jobs.lock:
            shell.tab(LearnTab).demonstrate()
    return DashboardWidget(shell)


def label(
    texts: Sources,
    store: PathLike,
    *,
    key: Source | None = None,
    strategy: str = LABELLING_DEFAULT.name,
) -> DOMWidget:
    """The dashboard, open on the Label tab. It shows bad input as a message.

    Args:
        texts: Documents whose mentions are marked: a path or a `Corpus`, or a list of them.
        store: The file that keeps each answer; it is made if it is missing.
        key: Other documents with gold annotation, to score progress on.
        strategy: What chooses the questions; a name that `corefviz label --strategy` takes.

    Returns:
        A widget. As the last line of a notebook's cell, it is displayed.

    Example:
        >>> widget = corefviz.label("texts.txt", "answers.sqlite")
        >>> widget.close()
    """
    shell = Shell(_workspace(None, None, None, {}))
    tab = shell.tab(LabelTab)
    try:
        tab.given = assign(texts, store, key, strategy)
    except CorefError as error:
        tab.refusal = str(error)
    shell.open_on(PageView(tab.name, {}))
    return DashboardWidget(shell)


def review(
    systems: Sources,
    store: PathLike,
    *,
    key: Source | None = None,
    strategy: str = DEFAULT_STRATEGY,
    singletons: str = "keep",
    match: str = "exact",
    zeros: str = "dependent",
) -> DOMWidget:
    """The dashboard, open on the Review tab. It shows bad input as a message.

    Args:
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        store: The file that keeps each answer; it is made if it is missing.
        key: Gold annotation, to score progress on. It answers nothing.
        strategy: What chooses the questions: "disagreement" or "random".
        singletons: "drop" removes the entities of one mention, and asks less about them.
        match: How mentions must agree, in the votes and the scores: "exact", "head" or "partial".
        zeros: "dependent" matches zeros by their dependencies, and "linear" by their places.

    Returns:
        A widget. As the last line of a notebook's cell, it is displayed.

    Example:
        >>> widget = corefviz.review(corefviz.demo().systems, "my-review.sqlite")
        >>> widget.close()
    """
    try:
        store_path(store, ())
    except CorefError as error:
        return DashboardWidget(_refusing(str(error)))
    settings = {"method": KEYLESS_METHOD, "singletons": singletons, "match": match, "zeros": zeros}
    shell = Shell(_workspace(systems, key, None, settings))
    tab = shell.tab(ReviewTab)
    tab.choice, tab.is_chosen = ReviewChoice(os.fspath(store), strategy), True
    shell.open_on(PageView(tab.name, {}))
    return DashboardWidget(shell)


def _reopened(path: PathLike) -> Shell:
    try:
        state = reopen_path(path, TABS)
    except CorefError as error:
        return _refusing(str(error))
    shell = _refusing("Opening the saved state…")
    with shell.jobs.lock:
        shell.restore(state)
    return shell


def _refusing(refusal: str) -> Shell:
    return Shell(Workspace(Checked(Inputs()), Merging(refusal=refusal)))


def _workspace(
    systems: Sources | None,
    key: Source | None,
    document: str | None,
    settings: dict[str, Any],
    model_path: PathLike | None = None,
) -> Workspace:
    checked, model = Checked(Inputs()), None
    try:
        if model_path is not None:
            model = GivenModel.read(model_path)
            settings = vars(settings_with(model.fitted, settings))
        if systems is not None:
            alignment = load_ensemble(systems, key)
            checked = Checked(replace(inputs_of(alignment), model=model), alignment)
            merging = _opening([own_collection(alignment, model=model)], document, settings)
            return Workspace(
                checked, replace(merging, selection=advised(merging.selection, checked))
            )
        if model:
            raise CorefError(_MODEL_ALONE)
        if key is not None:
            raise CorefError(_KEY_ALONE)
        return Workspace(checked, _opening(demo_collections(), document, settings))
    except CorefError as error:
        selection = Selection(is_method_open=_leaves_method_open(settings))
        with suppress(CorefError):
            scoring = {name: settings[name] for name in settings.keys() & _OF_SCORING}
            selection = replace(selection, settings=shared_settings(MergeSettings(**scoring)))
        refused = Merging(selection=selection, refusal=str(error))
        if checked.alignment:
            return Workspace(checked, refused)
        inputs, errors = salvage(systems, key)
        if model_path is not None and not model:
            errors.append(str(error))
        return Workspace(check(replace(inputs, model=model)), refused, errors)


def _opening(collections: list[Collection], document: str | None, given: dict[str, Any]) -> Merging:
    settings = MergeSettings(**given)
    holders = (n for n, c in enumerate(collections) if document is None or document in c.labels)
    number = next(holders, len(collections) - 1)
    alignment = collections[number].holding(document).alignment
    alignment.find(document)
    names = alignment.system_names
    weights = dict(zip(names, settings.weights_for(len(names)), strict=True))
    selection = Selection(
        number,
        document,
        weights=weights,
        settings=shared_settings(settings),
        is_method_open=_leaves_method_open(given),
    )
    return Merging(tuple(collections), selection)


def _leaves_method_open(given: dict[str, Any]) -> bool:
    """Even a threshold is meant for one method's scale."""
    return given.keys() <= {"singletons", *MATCH_CHOICES}
