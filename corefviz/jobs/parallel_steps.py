"""Running sequences of steps side by side. Within a sequence, each step waits for the last."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, Generic, TypeVar

from corefviz.jobs.workers import EVERY_CORE, WorkerPool, Workers

State = TypeVar("State")
Result = TypeVar("Result")

_STEPS_QUEUED_PER_WORKER = 2


class ParallelSteps(Generic[State, Result]):
    """`step` takes a sequence's state, and gives a result and the next state, or None at the end.

    Each worker gets `step` once, and keeps whatever that caches. Iterating yields the results as
    they arrive. The waiting state that is lowest in `order` goes first.
    """

    def __init__(
        self,
        step: Callable[[State], tuple[Result, State | None]],
        starts: Iterable[State],
        order: Callable[[State], tuple[int, ...]],
        workers: Workers = EVERY_CORE,
    ) -> None:
        self._step, self._starts, self._order, self._workers = step, list(starts), order, workers
        self._pool: WorkerPool | None = None
        self._cancelled: Future[Any] = Future()
        self._lock = threading.Lock()

    def __iter__(self) -> Iterator[Result]:
        waiting = list(self._starts)
        running: set[Future[Any]] = set()
        try:
            while waiting or running:
                waiting.sort(key=self._order, reverse=True)
                with self._lock:
                    if self._cancelled.done():
                        return
                    pool = self._pool = self._pool or self._workers.start(self._step, len(waiting))
                    while waiting and len(running) < _STEPS_QUEUED_PER_WORKER * pool.size:
                        running.add(pool.submit(waiting.pop()))
                done = wait([*running, self._cancelled], return_when=FIRST_COMPLETED).done
                for future in done:
                    if self._cancelled.done():
                        return
                    running.remove(future)
                    result, following = pool.result(future)
                    waiting += [] if following is None else [following]
                    yield result
        finally:
            self.cancel()

    def cancel(self) -> None:
        """Stop the workers and end the iteration. Any thread may call this, at any time."""
        with self._lock:
            if not self._cancelled.done():
                self._cancelled.set_result(None)
                if self._pool is not None:
                    self._pool.stop()
