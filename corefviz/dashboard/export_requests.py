"""Connects the Export dialog to the tabs' states. Slow work never holds up the kernel."""

import json
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from corefviz.dashboard.compare.state import CompareState
from corefviz.dashboard.data.state import DataState
from corefviz.dashboard.export_offers import Offer, offers
from corefviz.dashboard.learn.state import Experiment, LearnState
from corefviz.dashboard.reopening import Reopened, prepare
from corefviz.dashboard.sharing.state_file import parse_state
from corefviz.dashboard.shell import Shell
from corefviz.dashboard.snapshot import Snapshot
from corefviz.dashboard.tasks import CancelledError
from corefviz.dashboard.teach.break_state import BreakState
from corefviz.formats import limits
from corefviz.formats.files import decode
from corefviz.model import CorefError

if TYPE_CHECKING:
    from corefviz.dashboard.exporting import Exporter

_POLL_SECONDS = 0.1


class Visit:
    """One opening of the dialog. Only its latest request is worked on."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.offers: dict[str, Offer] = {offer.name: offer for offer in offers(snapshot)}
        self.latest: object = None
        self._exporter: Exporter | None = None
        self._turn = Lock()

    @property
    def exporter(self) -> "Exporter":
        from corefviz.dashboard.exporting import Exporter

        self._exporter = self._exporter or Exporter(self.snapshot)
        return self._exporter

    def make(self, name: str, kind: str, options: dict[str, str]) -> Future[object]:
        self.latest = ticket = object()

        def wait(condition: Callable[[], object]) -> None:
            while self.latest is ticket:
                if condition():
                    return
                time.sleep(_POLL_SECONDS)
            raise CancelledError

        def work() -> object:
            with self._turn:
                wait(lambda: True)
                return self.exporter.make(self.offers[name], kind, options, wait)

        return _in_background(work)


def add_sharing(
    shell: Shell,
    data: DataState,
    learning: LearnState,
    comparing: CompareState,
    breaking: BreakState,
) -> None:
    visits: dict[str, Visit] = {}
    arriving = bytearray()

    def begin(visit: str, page: dict[str, Any]) -> Future[object]:
        def work() -> object:
            snapshot = Snapshot(page, data, learning.experiment, comparing.study, breaking.bench)
            visits[visit] = Visit(snapshot)
            return {"offers": list(map(asdict, visits[visit].offers.values()))}

        return _in_background(work)

    def end(visit: str) -> None:
        if ended := visits.pop(visit, None):
            ended.latest = None

    def needed(visit: str, file: str) -> Future[object]:
        return _in_background(lambda: visits[visit].exporter.needed(file))

    def receive(chunk: bytes | memoryview = b"", *, start: int, size: int, name: str) -> object:
        """A state comes in chunks, and is opened after the last."""
        arriving[start:] = chunk if size <= limits.MOST_BYTES else b""
        if len(arriving) < size <= limits.MOST_BYTES:
            return None
        content = bytes(arriving)
        arriving.clear()

        def work() -> object:
            limits.check_size(size, name)
            restore(prepare(parse_state(decode(content, name), name), name))
            return {}

        return _in_background(work)

    def restore(state: Reopened) -> None:
        saved = state.saved
        data.restore(state)
        opening = {name: saved.view[name] for name in ("links", "series")}
        experiment = Experiment(**saved.experiment, opening=opening) if saved.experiment else None
        learning.restore(saved.form, experiment)
        shell._view = json.dumps(saved.view | {"identity": uuid4().hex})

    def close() -> None:
        for visit in list(visits):
            end(visit)

    data.reopen = restore
    shell.on_close(close)
    shell.on_request(
        export_begin=begin,
        export_make=lambda visit, **details: visits[visit].make(**details),
        export_needed=needed,
        export_end=end,
        state_chunk=receive,
    )


def _in_background(work: Callable[[], object]) -> Future[object]:
    """The answer is the work's own, or else an `error`."""
    answer: Future[object] = Future()

    def run() -> None:
        try:
            answer.set_result(work())
        except Exception as error:  # Nobody would see this thread's traceback.
            answer.set_result(
                {"error": str(error) if isinstance(error, CorefError) else repr(error)}
            )

    Thread(target=run, daemon=True).start()
    return answer
