"""The dashboard's one way to do slow work, and its one lock.

Whoever reads or changes the workspace or a tab holds the lock: a request while it is handled, and
a job inside `commit`. A job computes without it, so the page is answered meanwhile.
"""

import logging
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, InvalidStateError
from contextlib import contextmanager, suppress
from threading import Condition, Thread
from typing import Any, Generic, TypeVar

from corefviz.model import CorefError

Result = TypeVar("Result", covariant=True)
Value = TypeVar("Value")


def describe(error: BaseException) -> str:
    """For the screen. A fault of ours also leaves its traceback in the log."""
    if isinstance(error, CorefError):
        return str(error)
    logging.getLogger("corefviz").error("unexpected fault", exc_info=error)
    return f"corefviz met a fault of its own ({error!r})"


class Job(Generic[Result]):
    """Once it is cancelled, its next `check`, `report`, `commit` or `wait` ends its work."""

    def __init__(self, lock: Condition, label: str, reported: Callable[[], None]) -> None:
        self.label = label
        self.progress: float | None = None
        self.outcome: Future[Any] = Future()
        self.is_awaited = False
        """By a request, whose reply tells of a failure."""
        self._lock, self._reported = lock, reported

    @property
    def is_running(self) -> bool:
        return not self.outcome.done()

    def cancel(self) -> None:
        with self._lock:
            self.outcome.cancel()
            self._lock.notify_all()

    def on_cancel(self, interrupt: Callable[[], object]) -> None:
        """For work that waits for something else, such as other processes."""
        self.outcome.add_done_callback(lambda outcome: outcome.cancelled() and interrupt())

    def check(self) -> None:
        if self.outcome.cancelled():
            raise CancelledError

    @contextmanager
    def commit(self) -> Iterator[None]:
        with self._lock:
            self.check()
            yield
            self._lock.notify_all()

    def report(self, progress: float | None, label: str = "") -> None:
        with self.commit():
            self.progress, self.label = progress, label or self.label
            self._reported()

    def wait(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Whether it came to hold in time. It is tested after each request and each commit."""
        with self._lock:
            holds = self._lock.wait_for(lambda: self.outcome.cancelled() or condition(), seconds)
            self.check()
        return bool(holds)


class Jobs:
    def __init__(self) -> None:
        self.lock = Condition()
        self.failed: Callable[[str], None] = lambda _: None
        """Hears of a failure that the job's owner does not show."""
        self._latest: dict[object, tuple[Job[Any], Thread]] = {}
        self._is_closed = False

    def start(
        self,
        work: Callable[[Job[Any]], Value],
        *,
        topic: object = None,
        label: str = "",
        then: Callable[[Value], object] = lambda _: None,
        failed: Callable[[str], object] | None = None,
        changed: Callable[[], None] = lambda: None,
    ) -> Job[Value]:
        """The latest job of a topic wins: it cancels the one before, and begins once that is over.

        Unless it is cancelled, it ends in `then` with its result or in `failed` with a message.
        `changed` hears of its progress and of its end. All three are called under the lock.
        """
        job = Job[Value](self.lock, label, changed)
        topic = job if topic is None else topic

        def settle() -> None:
            try:
                job.check()
                result = work(job)
                with job.commit():
                    then(result)
                    _end(job.outcome.set_result, result)
            except CancelledError:
                job.cancel()
            except BaseException as error:
                with suppress(CancelledError), job.commit():
                    message = describe(error)
                    try:
                        if failed or not job.is_awaited:
                            (failed or self.failed)(message)
                    finally:
                        _end(job.outcome.set_exception, CorefError(message))

        def run() -> None:
            if earlier:
                earlier.join()
            try:
                settle()
            finally:
                with self.lock:
                    if self._latest[topic][0] is job:
                        del self._latest[topic]
                    self.lock.notify_all()

        with self.lock:
            # Starting a thread while Python exits waits for ever.
            if self._is_closed or sys.is_finalizing():
                job.cancel()
                return job
            self.cancel(topic)
            earlier = self._latest[topic][1] if topic in self._latest else None
            job.outcome.add_done_callback(lambda _: None if self._is_closed else changed())
            self._latest[topic] = job, Thread(target=run, daemon=True)
            self._latest[topic][1].start()
        return job

    def running(self, topic: object) -> Job[Any] | None:
        job, _ = self._latest.get(topic, (None, None))
        return job if job and job.is_running else None

    def cancel(self, topic: object) -> None:
        if job := self.running(topic):
            job.cancel()

    def close(self) -> None:
        with self.lock:
            self._is_closed = True
            for topic in list(self._latest):
                self.cancel(topic)


def _end(setter: Callable[[Value], None], value: Value) -> None:
    # What a job commits last may have cancelled the job itself.
    with suppress(InvalidStateError):
        setter(value)
