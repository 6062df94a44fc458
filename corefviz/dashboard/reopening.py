"""From a saved state to what the tabs need. All is checked here, before anything is replaced."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from corefviz.dashboard.checking import Checked, check
from corefviz.dashboard.inputs import Input, Inputs
from corefviz.dashboard.sharing.state_corpora import SavedInput, placed
from corefviz.dashboard.sharing.state_file import SavedState, read_state
from corefviz.dashboard.workspace import Collection, DashboardState, Selection, own_collection
from corefviz.figures.replay import Replay
from corefviz.formats.files import PathLike
from corefviz.model import CorefError

_NOTHING = "This state was saved with nothing to merge. Add systems in the Data tab."


@dataclass(frozen=True)
class Reopened:
    source: str
    saved: SavedState
    checked: Checked
    merging: DashboardState


def reopen_path(path: PathLike) -> Reopened:
    return prepare(read_state(path), str(path))


def prepare(saved: SavedState, source: str) -> Reopened:
    checked = check(_listed(saved.inputs))
    with placed(source):
        collections = [
            replace(
                _collection(check(_listed(each.inputs))), title=each.title, caption=each.caption
            )
            for each in saved.collections
        ]
        collections += [_collection(checked)] if saved.shown == "list" else []
        refusal = "" if collections else _NOTHING
        merging = DashboardState(collections, Selection(**saved.selection), refusal)
        if collections:
            _check_selection(merging)
            _check_step(merging, saved.view["step"])
    return Reopened(source, saved, checked, merging)


def _listed(saved: Sequence[SavedInput]) -> Inputs:
    items = [Input(s.corpus, s.is_system, is_given_mentions=s.is_given_mentions) for s in saved]
    linked = (
        item
        if s.resolved_from is None
        else replace(item, resolved_from=items[s.resolved_from].identity)
        for item, s in zip(items, saved, strict=True)
    )
    keys = (item.identity for item, s in zip(items, saved, strict=True) if s.is_key)
    return Inputs(tuple(linked), next(keys, None))


def _collection(checked: Checked) -> Collection:
    if not (checked.alignment and checked.can_merge):
        raise CorefError(checked.problem or "the Merge tab's data has fewer than two systems")
    return own_collection(checked.alignment, checked.caption)


def _check_selection(merging: DashboardState) -> None:
    selection = merging.selection
    if selection.collection >= len(merging.collections):
        raise CorefError(f"selection: there is no collection {selection.collection}")
    alignment = merging.collection.alignment
    with placed("selection"):
        alignment.find(selection.document)
        for name in (*selection.left_out, *selection.weights):
            if name not in alignment.system_names:
                raise CorefError(f"there is no system named {name}")


def _check_step(merging: DashboardState, step: int) -> None:
    # Another scikit-learn may learn a little otherwise, which must not lock anyone out.
    if merging.selection.settings["method"] == "learned":
        return
    try:
        trace = merging.trace()
    except CorefError:
        # Settings that were refused reopen beside their message.
        return
    Replay(merging.document.text, trace, None, ()).check_step(step)
