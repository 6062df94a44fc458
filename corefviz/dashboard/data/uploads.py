"""Files that the browser sends end to end, in chunks: a server drops a message over 10 MiB."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath
from queue import Empty, SimpleQueue
from typing import TypedDict

from corefviz.dashboard.inputs import Input
from corefviz.dashboard.reopening import Reopened, prepare
from corefviz.dashboard.sharing.state_file import is_state, parse_state
from corefviz.dashboard.tasks import Task
from corefviz.formats import limits
from corefviz.formats.files import corpus_of_files, decode
from corefviz.model import CorefError

_LONGEST_SILENCE_SECONDS = 120
_PASTED = "pasted"
"""What static/add_pane.js calls a text that is in no file."""

Reader = Callable[[], Input | Reopened]


class Parcel(TypedDict):
    """A file, or a folder of files, that will be one input."""

    name: str
    isFolder: bool
    files: list[tuple[str, int]]
    """The path and the size of each, in the order of sending."""


class Upload:
    def __init__(self, parcels: Sequence[Parcel]) -> None:
        """Refuses a file over the limit, before any of it is sent."""
        self._parcels = parcels
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._size = 0
        for parcel in parcels:
            if not parcel["files"]:
                raise CorefError(f"{parcel['name']}: the folder holds no files")
            for path, size in parcel["files"]:
                limits.check_size(size, path)
                self._size += size

    def receive(self, chunk: bytes | memoryview) -> None:
        """An empty chunk says that no more will come."""
        self._chunks.put(bytes(chunk))

    def readers(self, task: Task) -> Iterator[tuple[str, Reader]]:
        """Waits for all the chunks, and then yields each parcel's name and how to read it."""
        content = memoryview(self._gather(task))
        for parcel in self._parcels:
            files = {}
            for path, size in parcel["files"]:
                files[path], content = content[:size], content[size:]
            yield parcel["name"], partial(_read, parcel, files)

    def _gather(self, task: Task) -> bytearray:
        content = bytearray()
        task.interrupt = partial(self.receive, b"")
        while len(content) < self._size:
            sent = f"{len(content) / 1e6:,.0f} of {self._size / 1e6:,.0f} MB"
            task.report(f"Uploading, {sent}" if content else "Uploading", len(content) / self._size)
            try:
                chunk = self._chunks.get(timeout=_LONGEST_SILENCE_SECONDS)
            except Empty:
                chunk = b""
            if not chunk:
                names = ", ".join(parcel["name"] for parcel in self._parcels)
                raise CorefError(f"{names}: the upload broke off; choose the files again")
            content += chunk
        return content


def _read(parcel: Parcel, contents: dict[str, memoryview]) -> Input | Reopened:
    def text(path: str) -> str:
        return decode(bytes(contents[path]), path)

    source, is_folder = parcel["name"], parcel["isFolder"]
    if not is_folder and is_state(contents[source]):
        return prepare(parse_state(text(source), source), source)
    files = [(path, partial(text, path)) for path in sorted(contents, key=PurePosixPath)]
    name = source if is_folder else PurePosixPath(source).stem
    corpus = corpus_of_files(name, source, files, is_folder=is_folder)
    return Input(corpus, uploaded_as="" if source == _PASTED else name)
