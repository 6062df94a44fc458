"""Reads what the user adds in the Data tab: a typed path, uploaded files or pasted text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any, Literal

from corefviz.app.data.resolving import PlainTexts
from corefviz.app.ui.jobs import Job
from corefviz.datasets.corpora import locate
from corefviz.formats.files.corpora import corpora_of_files, read_corpora
from corefviz.formats.files.paths import expand_home
from corefviz.formats.files.reading import decode, files_at, files_of, read_text
from corefviz.formats.parsing import limits
from corefviz.formats.registry import pair_files
from corefviz.model import CorefError
from corefviz.state.file import is_state, lone_state
from corefviz.state.given_model import GivenModel, is_model, is_model_file
from corefviz.state.inputs import Input
from corefviz.web.messages import Message

_LONGEST_SILENCE_SECONDS = 900
"""Longer than a cut connection takes to recover from."""


@dataclass(frozen=True)
class StateText:
    """A saved state that came in place of an input."""

    text: str
    source: str


Addition = list[Input] | PlainTexts | StateText | GivenModel
Reader = Callable[[], Addition]


class UploadItem(Message):
    """A file, a folder of files or a pasted text, which will be one input."""

    name: str
    kind: Literal["file", "folder", "text"]
    files: list[tuple[str, int]]
    """The path and the size of each, in the order of sending."""


class Upload:
    """Files that the browser sends in chunks, since a server drops a message over 10 MiB."""

    def __init__(self, items: Sequence[UploadItem]) -> None:
        """Refuses a file over the limit, before any of it is sent."""
        self._items = items
        self._content, self._size, self._has_broken_off = bytearray(), 0, False
        for item in items:
            if not item.files:
                raise CorefError(f"{item.name}: the folder holds no files")
            for path, size in item.files:
                limits.check_size(size, path)
                self._size += size

    @property
    def is_whole(self) -> bool:
        return len(self._content) >= self._size

    def receive(self, chunk: bytes) -> None:
        """An empty chunk says that no more will come."""
        self._content += chunk
        self._has_broken_off = not chunk

    def readers(self, job: Job[Any]) -> Iterator[tuple[str, Reader]]:
        """Waits for all the chunks, and then yields each item's name and how to read it."""
        while not self.is_whole:
            self._await_chunk(job)
        content = memoryview(self._content)
        unpacked = []
        for item in self._items:
            files = {}
            for path, size in item.files:
                files[path], content = content[:size], content[size:]
            unpacked.append((item, files))
        # Files that were chosen together, as brat's .ann and .txt are, make one input.
        loose = {p.name: files[p.name] for p, files in unpacked if p.kind == "file"}
        pairs, accessories = pair_files(loose)
        for item, files in unpacked:
            if item.name in pairs:
                other = pairs[item.name][1]
                files[other] = loose[other]
            if item.name not in accessories:
                yield item.name, partial(_read, item, files)

    def _await_chunk(self, job: Job[Any]) -> None:
        count = len(self._content)
        sent = f", {count / 1e6:,.0f} of {self._size / 1e6:,.0f} MB" if count else ""
        job.report(count / self._size, f"Uploading{sent}")
        job.wait(
            lambda: len(self._content) > min(count, self._size - 1) or self._has_broken_off,
            _LONGEST_SILENCE_SECONDS,
        )
        if len(self._content) == count < self._size:
            names = ", ".join(item.name for item in self._items)
            raise CorefError(f"{names}: the upload broke off; choose the files again")


def _read(item: UploadItem, contents: dict[str, memoryview]) -> Addition:
    def text(path: str) -> str:
        return decode(bytes(contents[path]), path)

    source, is_folder = item.name, item.kind == "folder"
    if not is_folder and is_state(contents[source]):
        return StateText(text(source), source)
    if not is_folder and is_model(contents[source]):
        return GivenModel.parse(text(source), source, is_upload=True)
    paths = sorted(contents, key=PurePosixPath)
    files = files_of((path, partial(bytes, contents[path])) for path in paths)
    is_pasted = item.kind == "text"
    plain = PlainTexts.pasted(text(source), source) if is_pasted else PlainTexts.of_files(files)
    if plain:
        return plain
    name = source if is_folder else PurePosixPath(source).stem
    corpora = corpora_of_files(name, source, files)
    return [Input(corpus, uploaded_as="" if is_pasted else corpus.name) for corpus in corpora]


def read_typed_path(typed: str) -> Addition:
    """A file manager's "copy as path" adds quotes, which are ignored."""
    path = typed.strip().strip("\"'")
    if not path:
        raise CorefError("type the path of a file or folder, or a downloaded name like gum/test")
    if lone_state(path):
        return StateText(read_text(expand_home(path)), path)
    if is_model_file(path):
        return GivenModel.read(path)
    return PlainTexts.of_files(files_at(locate(path))) or read_inputs(path)


def read_inputs(path: str) -> list[Input]:
    """Read a file, a folder, or a downloaded corpus by its name."""
    place = locate(path)
    is_download = place != expand_home(path)
    return [Input.of(replace(c, name=path) if is_download else c) for c in read_corpora(place)]
