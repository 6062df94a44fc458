"""From a saved state to what the tabs need. All is checked here, before anything is replaced."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_type_hints

from msgspec.structs import asdict

from corefviz.app.selection import Collection, Merging, Selection, own_collection
from corefviz.app.tab import PageView, Tab
from corefviz.app.workspace import Shown
from corefviz.ensemble.registry import KEYLESS_METHOD
from corefviz.ensemble.settings import MergeSettings
from corefviz.formats.files.paths import PathLike
from corefviz.model import CorefError
from corefviz.state.file import placed, read_state, shaped
from corefviz.state.inputs import Checked, check
from corefviz.state.records import read_answers, read_lists
from corefviz.state.schema import (
    MISSING_SETTINGS,
    Number,
    SavedState,
    Stored,
    StoredSelection,
)

_NOTHING = "This state was saved with nothing to merge. Add systems in the Data tab."


@dataclass(frozen=True)
class Reopened:
    checked: Checked
    shown: Shown
    merging: Merging
    view: PageView
    work: Mapping[str, Stored | None]


def reopen_path(path: PathLike, tabs: Sequence[type[Tab]]) -> Reopened:
    return prepare_state(read_state(path), str(path), tabs)


def prepare_state(saved: SavedState, source: str, tabs: Sequence[type[Tab]]) -> Reopened:
    with placed(source):
        inputs, lists = read_lists(saved)
        checked = check(inputs)
        collections = [
            replace(_collection(check(listed)), title=each.title, caption=each.caption)
            for each, listed in zip(saved.collections, lists, strict=True)
        ]
        collections += [_collection(checked)] if saved.shown == "list" else []
        with placed("selection"):
            merging = _merging(tuple(collections), saved.selection)
        _require_known("tab", [saved.tab, *saved.views, *saved.work], [tab.name for tab in tabs])
        views, work = {}, {}
        for tab in tabs:
            name = tab.name
            views[name] = shaped(saved.views.get(name, {}), tab.view_type, f"views.{name}")
            work[name] = shaped(saved.work.get(name), tab.work_type | None, f"work.{name}")
            with placed(name):
                tab.check(views[name], work[name], merging)
    return Reopened(checked, saved.shown, merging, PageView(saved.tab, views), work)


def _collection(checked: Checked) -> Collection:
    if not (checked.alignment and checked.can_merge):
        raise CorefError(checked.problem or "the Merge tab's data has fewer than two systems")
    return own_collection(checked.alignment, checked.caption, checked.inputs.model)


def _merging(collections: tuple[Collection, ...], saved: StoredSelection) -> Merging:
    selection = replace(Selection(**asdict(saved)), settings=_settings(saved.settings), answers=())
    if not collections:
        return Merging(selection=selection, refusal=_NOTHING)
    if selection.collection >= len(collections):
        raise CorefError(f"there is no collection {selection.collection}")
    alignment = collections[selection.collection].alignment
    alignment.find(selection.document)
    for name in (*selection.left_out, *selection.weights):
        if name not in alignment.system_names:
            raise CorefError(f"there is no system named {name}")
    if saved.is_reviewed and selection.settings["method"] != KEYLESS_METHOD:
        raise CorefError(f"a review starts from the method {KEYLESS_METHOD}")
    return Merging(collections, replace(selection, answers=read_answers(saved.answers, alignment)))


def _settings(saved: Mapping[str, Any]) -> dict[str, Any]:
    """A number that is out of range reopens beside its message, as it was saved."""
    defaults = Selection().settings
    _require_known("setting", list(saved), list(defaults))
    hints = get_type_hints(MergeSettings)
    for name, value in saved.items():
        # A word is checked below, where the message lists the choices.
        shape = str if isinstance(defaults[name], str) else hints[name]
        shaped(value, Number if shape is float else shape, f"settings.{name}")
    words: dict[str, Any] = {name: v for name, v in saved.items() if isinstance(v, str)}
    MergeSettings(**words)
    return {**defaults, **MISSING_SETTINGS, **saved}


def _require_known(kind: str, names: Sequence[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise CorefError(f"this corefviz has no {kind} named {name}; a later one may")
