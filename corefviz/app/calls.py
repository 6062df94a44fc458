"""The public calls that return the dashboard, and the shell that each opens on."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ipykernel.kernelbase import Kernel
from ipywidgets import DOMWidget

from corefviz.active.strategies import LABELLING_DEFAULT
from corefviz.annotation.review.points import DEFAULT_STRATEGY
from corefviz.annotation.store import store_path
from corefviz.api.ensembles import settings_with
from corefviz.api.keywords import keywords
from corefviz.api.labelling import assign
from corefviz.api.sources import Source, Sources, load, load_ensemble, read_all, read_key
from corefviz.app.compare.tab import CompareTab
from corefviz.app.editing.messages import ReviewChoice
from corefviz.app.entities.tab import EntitiesTab, EntitiesView
from corefviz.app.label.tab import LabelTab
from corefviz.app.learn.tab import LearnTab
from corefviz.app.notebook import NotebookView
from corefviz.app.review.tab import ReviewTab
from corefviz.app.selection import (
    Collection,
    Merging,
    Selection,
    demo_collections,
    own_collection,
    scoring_among,
    shared_settings,
)
from corefviz.app.sharing.reopening import reopen_path
from corefviz.app.shell import TABS, Shell
from corefviz.app.tab import PageView
from corefviz.app.workspace import Workspace
from corefviz.ensemble.registry import PAPERS_METHOD
from corefviz.ensemble.settings import SETTING_NAMES, MergeSettings, settings_from
from corefviz.formats.files.paths import PathLike
from corefviz.model import EXACT, CorefError, Corpus, MatchRules
from corefviz.state.file import lone_state
from corefviz.state.given_model import GivenModel
from corefviz.state.inputs import Checked, Input, Inputs, check, inputs_of


@keywords(SETTING_NAMES)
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
        **settings: As for `merge`, but the demo opens on the paper's method.

    Returns:
        A widget. As the last line of a notebook's cell, it is displayed. Its `ensemble`,
        `systems`, `settings`, `document` and `step` are what the Merge tab shows, and the last
        three can be set and observed.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> widget = corefviz.dashboard([linked, apart], key=linked, metric="bcub")
        >>> widget.close()
    """
    # Outside a kernel, nobody is there to watch.
    is_watched = Kernel.initialized()
    return NotebookView(dashboard_shell(systems, key, document, state, model, settings, is_watched))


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
        >>> widget = corefviz.label("texts.txt", "labels.sqlite")
        >>> widget.close()
    """
    return NotebookView(label_shell(texts, store, key, strategy))


def review(
    systems: Sources,
    store: PathLike,
    *,
    key: Source | None = None,
    strategy: str = DEFAULT_STRATEGY,
    singletons: str = "keep",
    match: str = "exact",
    zeros: str = "dependent",
    mentions: str = "all",
    adjudicate: bool = False,
    author: str | None = None,
    scope: str = "auto",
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
        mentions: "key" scores only the mentions that the key has.
        adjudicate: The systems are annotators. What they all agree on stands, and each of their
            disputes is asked.
        author: The adjudicator's name, for the store; by default that of whoever is logged in.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        A widget. As the last line of a notebook's cell, it is displayed.

    Example:
        >>> widget = corefviz.review(corefviz.demo().systems, "my-review.sqlite")
        >>> widget.close()
    """
    scoring = {"singletons": singletons, "match": match, "zeros": zeros, "mentions": mentions}
    scoring["scope"] = scope
    return NotebookView(review_shell(systems, store, key, strategy, adjudicate, author, **scoring))


_KEY_ALONE = "There is a key but no system. In the Data tab, add your own or run our resolvers."
_MODEL_ALONE = "There is a model but no system. In the Data tab, add those that it was fitted on."
_STATE_ALONE = "A saved state brings its own data and settings; give nothing beside it."


def dashboard_shell(
    systems: Sources | None,
    key: Source | None,
    document: str | None,
    state: PathLike | None,
    model: PathLike | None,
    settings: dict[str, Any],
    is_watched: bool,
) -> Shell:
    if state is None and (state := lone_state(systems)):
        systems = None
    if state is not None:
        is_alone = all(each is None for each in (systems, key, document, model)) and not settings
        return _reopened(state) if is_alone else _refusing(_STATE_ALONE)
    shell = Shell(_workspace(systems, key, document, settings, model))
    if shell.review.is_lone and not shell.workspace.errors:
        first = CompareTab if shell.workspace.checked.has_lone_system else EntitiesTab
        shell.open_on(PageView(first.name, {EntitiesTab.name: EntitiesView(document or "")}))
    if shell.workspace.shown == "demo" and is_watched:
        with shell.jobs.lock:
            shell.tab(LearnTab).demonstrate()
    return shell


def label_shell(texts: Sources, store: PathLike, key: Source | None, strategy: str) -> Shell:
    shell = Shell(_workspace(None, None, None, {}))
    tab = shell.tab(LabelTab)
    try:
        tab.given = assign(texts, store, key, strategy)
    except CorefError as error:
        tab.refusal = str(error)
    shell.open_on(PageView(tab.name, {}))
    return shell


def review_shell(
    systems: Sources,
    store: PathLike,
    key: Source | None,
    strategy: str,
    adjudicate: bool = False,
    author: str | None = None,
    **scoring: str,
) -> Shell:
    from corefviz.api.adjudicating import adjudicator_name

    try:
        store_path(store, ())
        adjudicator_name(author)
    except CorefError as error:
        return _refusing(str(error))
    shell = Shell(_workspace(systems, key, None, scoring))
    shell.review.choice = ReviewChoice(os.fspath(store), strategy, bool(adjudicate), author or "")
    shell.review.is_chosen = True
    shell.open_on(PageView((EntitiesTab if shell.review.is_lone else ReviewTab).name, {}))
    return shell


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
    checked, model, rules = Checked(Inputs()), None, EXACT
    try:
        rules = MatchRules(scope=settings.get("scope", "auto"))
        checked = Checked(Inputs(scope=rules.scope))
        if model_path is not None:
            model = GivenModel.read(model_path)
        if systems is not None:
            alignment = load_ensemble(systems, key, rules)
            if alignment.key is None and any(each.has_gold for each in alignment.corpora):
                holder = next(each for each in alignment.corpora if each.has_gold)
                alignment = load(alignment.corpora, holder, rules)
            checked = Checked(replace(inputs_of(alignment), model=model), alignment)
            own = own_collection(alignment, model=model)
            chosen = settings_with(model.fitted if model else None, settings)
            return Workspace(checked, _opening([own], document, chosen))
        if model:
            raise CorefError(_MODEL_ALONE)
        if key is not None:
            raise CorefError(_KEY_ALONE)
        chosen = settings_from(settings, PAPERS_METHOD)
        return Workspace(checked, _opening(demo_collections(), document, chosen))
    except CorefError as error:
        refused = Merging(selection=_awaiting_files(settings), refusal=str(error))
        if checked.alignment:
            return Workspace(checked, refused)
        inputs, errors = _readable(systems, key)
        if model_path is not None and not model:
            errors.append(str(error))
        return Workspace(check(replace(inputs, model=model, scope=rules.scope)), refused, errors)


def _opening(
    collections: list[Collection], document: str | None, settings: MergeSettings
) -> Merging:
    holders = (n for n, c in enumerate(collections) if document is None or document in c.labels)
    number = next(holders, len(collections) - 1)
    alignment = collections[number].holding(document).alignment
    alignment.find(document)
    names = alignment.system_names
    weights = dict(zip(names, settings.weights_for(len(names)), strict=True))
    selection = Selection(number, document, weights=weights, settings=shared_settings(settings))
    return Merging(tuple(collections), selection)


def _awaiting_files(given: dict[str, Any]) -> Selection:
    """The call's settings hold for the files that come later, unless they were at fault."""
    for kept in (given, scoring_among(given)):
        with suppress(CorefError):
            return Selection(settings=shared_settings(settings_from(kept)))
    return Selection()


def _readable(systems: Sources | None, key: Source | None) -> tuple[Inputs, list[str]]:
    """What can be read of arguments that were refused as a whole, and why the rest cannot."""
    errors = []

    def read(source: object, reader: Callable[[Any], list[Corpus]]) -> list[Corpus]:
        try:
            return reader(source) if isinstance(source, Corpus | str | os.PathLike) else []
        except CorefError as error:
            errors.append(str(error))
            return []

    sources = systems if isinstance(systems, list | tuple) else [systems]
    inputs = Inputs().adding_all(Input.of(c) for each in sources for c in read(each, read_all))
    if not (golds := read(key, lambda source: [read_key(source)])):
        return inputs, errors
    return inputs.adding_key(replace(Input.of(golds[0]), is_system=False)), errors
