"""A copy of a tab's work in the server's private folder, for a new kernel to go on from.

Only the server that wrote it reads it, so it is a pickle, which is far quicker than a saved state.
"""

import pickle
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import cloudpickle

from corefviz.app.sharing.reopening import Reopened
from corefviz.app.shell import Shell
from corefviz.app.ui.jobs import Job
from corefviz.model import CorefError
from corefviz.state.inputs import Checked, Inputs

_SHORTEST_PAUSE_SECONDS = 1
_PAUSE_PER_WORK = 20


def restore_checkpoint(shell: Shell, folder: Path) -> None:
    if not (folder / "work").exists():
        return
    data_file, state, identity = pickle.loads((folder / "work").read_bytes())
    checked, collections = pickle.loads((folder / data_file).read_bytes())
    merging = replace(state.merging, collections=collections)
    with shell.jobs.lock:
        shell.restore(replace(state, checked=checked, merging=merging))
        shell.open_on(state.view, identity)


def keep_checkpoint(shell: Shell, folder: Path) -> None:
    shell.jobs.start(_Keeper(shell, folder).work)


class _Keeper:
    """The data is large and seldom changes, so it has a file of its own."""

    def __init__(self, shell: Shell, folder: Path) -> None:
        self._shell, self._folder = shell, folder
        self._data: tuple[object, object] = None, None
        self._data_number = 0
        self._written: tuple[object, ...] = ()

    def work(self, job: Job[Any]) -> None:
        pause = 0.0
        while True:
            job.wait(lambda: self._version() != self._written)
            job.wait(lambda: False, max(_SHORTEST_PAUSE_SECONDS, pause))
            try:
                pause = _PAUSE_PER_WORK * self._write(job)
            except OSError as error:
                told = f"Your work can no longer be kept against a crash: {error.strerror}"
                raise CorefError(told) from error

    def _version(self) -> tuple[object, ...]:
        shell = self._shell
        return shell.workspace.merging.selection, *(p.revision for p in (shell, *shell.tabs))

    def _write(self, job: Job[Any]) -> float:
        """Gives the seconds that it took, without those for the data."""
        shell, workspace, start = self._shell, self._shell.workspace, time.thread_time()
        with job.commit():
            self._written, screen = self._version(), shell.screen()
            data = workspace.checked, workspace.merging.collections
            merging = replace(workspace.merging, collections=())
            work = {tab.name: tab.save() for tab in shell.tabs}
            state = Reopened(Checked(Inputs()), workspace.shown, merging, screen.opening, work)
        is_new = any(now is not before for now, before in zip(data, self._data, strict=True))
        stale, self._data_number = self._data_file, self._data_number + is_new
        content = pickle.dumps((self._data_file.name, state, screen.identity))
        seconds = time.thread_time() - start
        self._folder.mkdir(exist_ok=True)
        if is_new:
            self._data = checked, collections = data
            with self._data_file.open("wb") as file:
                # A copy of either leaves out what it has computed.
                cloudpickle.dump((replace(checked), tuple(c.copy() for c in collections)), file)
        (self._folder / "draft").write_bytes(content)
        (self._folder / "draft").replace(self._folder / "work")
        if is_new:
            stale.unlink(missing_ok=True)
        return seconds

    @property
    def _data_file(self) -> Path:
        return self._folder / f"data-{self._data_number}"
