"""How a command can name the data on screen, so that it is sure to get the same."""

from dataclasses import dataclass, replace
from pathlib import Path

from corefviz.api.export_request import Request
from corefviz.api.sources import load_voters
from corefviz.app.selection import Collection, exportable_collections
from corefviz.app.sharing.snapshot import Snapshot
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.paths import expand_home
from corefviz.model import CorefError
from corefviz.state.given_model import GivenModel

STATE_FILE = "corefviz-state.json"


@dataclass(frozen=True)
class CommandInputs:
    systems: list[str] | None = None
    key: str | None = None
    remark: str = ""
    needs: str = ""
    """A file of the dashboard's own making that the command reads."""
    model: str | None = None
    store: str | None = None

    def given_to(self, request: Request) -> Request:
        return replace(
            request, systems=self.systems, key=self.key, model=self.model, store=self.store
        )


_BY_STATE = CommandInputs(
    [STATE_FILE],
    None,
    "No files here hold just this data, so both read it from the saved state:",
    STATE_FILE,
)
WITH_ANSWERS = replace(
    _BY_STATE, remark="Both read the data and the answers from the saved state:", store=STATE_FILE
)


def command_inputs(
    snapshot: Snapshot, collection: Collection, model: GivenModel | None, with_lines: bool = False
) -> CommandInputs:
    """`with_lines` asks for the files' other columns too, which a saved state lacks."""
    inputs = _corpus_inputs(snapshot, collection, with_lines)
    if model is None or inputs is _BY_STATE:
        return inputs
    if _are_uploads(snapshot):
        return replace(inputs, model=model.source) if model.is_upload else _BY_STATE
    try:
        is_there = not model.is_upload and GivenModel.read(model.source).text == model.text
    except CorefError:
        is_there = False
    return (
        replace(inputs, model=str(expand_home(model.source).absolute())) if is_there else _BY_STATE
    )


def _corpus_inputs(snapshot: Snapshot, collection: Collection, with_lines: bool) -> CommandInputs:
    alignment = collection.alignment
    count = len(alignment.system_names)
    sources = [corpus.source for corpus in alignment.corpora]
    systems, key = sources[:count], next(iter(sources[count:]), None)
    if snapshot.shown == "demo" and count > 1:
        # A reopened state brings the demo as another version made it.
        ours = (each for each in exportable_collections() if each.labels == collection.labels)
        if any(_is_same(each.alignment, alignment) for each in ours):
            return CommandInputs(remark="Both use the built-in demo.")
    elif _are_uploads(snapshot):
        return CommandInputs(
            systems, key, "Run either in the folder of the files that you uploaded."
        )
    elif _reads_the_same(systems, key, alignment, with_lines):
        is_anywhere = all(Path(source).is_absolute() for source in sources)
        return CommandInputs(systems, key, "" if is_anywhere else f"Run either in {Path.cwd()}.")
    return _BY_STATE


def _are_uploads(snapshot: Snapshot) -> bool:
    inputs = snapshot.checked.inputs
    used = [item for item in inputs.items if item.is_system or item is inputs.key]
    is_in_use = snapshot.shown == "list" or snapshot.checked.is_lone
    return is_in_use and all(item.name == item.uploaded_as for item in used)


def _reads_the_same(
    systems: list[str], key: str | None, alignment: Alignment, with_lines: bool
) -> bool:
    """Files may have changed or gone, and inputs may have been renamed, or made in Python."""
    try:
        paths = [*systems, *([] if key is None else [key])]
        if not all(path and (Path(path).is_file() or Path(path).is_dir()) for path in paths):
            return False
        read = load_voters(systems, key, alignment.rules)
        return _is_same(read, alignment) and (not with_lines or _lines(read) == _lines(alignment))
    except (CorefError, OSError, ValueError):
        return False


def _lines(alignment: Alignment) -> object:
    return [document.original for corpus in alignment.corpora for document in corpus]


def _is_same(one: Alignment, other: Alignment) -> bool:
    def shown(alignment: Alignment) -> object:
        spacing = [document.text.spaced for document in alignment.documents]
        return alignment.system_names, alignment.documents, spacing

    return shown(one) == shown(other)
