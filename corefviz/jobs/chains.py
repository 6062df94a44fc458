"""Chains of steps, run side by side in worker processes."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from multiprocessing import resource_tracker
from pathlib import Path
from tempfile import mkstemp
from typing import Any, Generic, TypeVar

import cloudpickle
from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count

from corefviz.model import CorefError

State = TypeVar("State")
Result = TypeVar("Result")

# Threads inside a worker would fight the other workers, and could reorder sums.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_STEPS_QUEUED_PER_WORKER = 2
_ORPHAN_CHECK_SECONDS = 0.5

_worker_step: Callable[[Any], Any]


class Chains(Generic[State, Result]):
    """`step` takes a chain's state, and gives a result and the next state, or None at the end.

    Each worker gets `step` once, and keeps whatever that caches. Iterating yields the results as
    they arrive. The waiting state that is lowest in `order` goes first.
    """

    def __init__(
        self,
        step: Callable[[State], tuple[Result, State | None]],
        starts: Iterable[State],
        order: Callable[[State], tuple[int, ...]],
        jobs: int | None = None,
    ) -> None:
        self._step, self._starts, self._order = step, list(starts), order
        self._workers = max(1, min(jobs or cpu_count(), len(self._starts)))
        self._executor: Any = None
        self._step_file: Path | None = None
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
                    while waiting and len(running) < _STEPS_QUEUED_PER_WORKER * self._workers:
                        running.add(self._submit(waiting.pop()))
                done = wait([*running, self._cancelled], return_when=FIRST_COMPLETED).done
                for future in done:
                    if self._cancelled.done():
                        return
                    running.remove(future)
                    result, following = future.result()
                    waiting += [] if following is None else [following]
                    yield result
        except BrokenProcessPool as error:
            raise CorefError(
                "a worker process ended unexpectedly; if memory ran out, use fewer jobs"
            ) from error
        finally:
            self.cancel()

    def cancel(self) -> None:
        """Stop the workers and end the iteration. Any thread may call this, at any time."""
        with self._lock:
            if not self._cancelled.done():
                self._cancelled.set_result(None)
                if self._executor is not None:
                    self._executor.shutdown(kill_workers=True)
                if self._step_file is not None:
                    self._step_file.unlink(missing_ok=True)

    def _submit(self, state: State) -> Future[Any]:
        if self._executor is None:
            # Ctrl-C reaches only the main thread. Workers that it left half started could not be
            # stopped, and Python would wait for them for ever.
            with ThreadPoolExecutor(1) as starter:
                starter.submit(self._start_workers).result()
        future: Future[Any] = self._executor.submit(_take_step, state)
        return future

    def _start_workers(self) -> None:
        # Not an argument: loky would wait for ever to send a large one to a worker that has died.
        descriptor, name = mkstemp(prefix="corefviz-")
        self._step_file = Path(name)
        with os.fdopen(descriptor, "wb") as file:
            cloudpickle.dump(self._step, file)
        self._executor = ProcessPoolExecutor(
            self._workers,
            initializer=_start_worker,
            initargs=(self._step_file, os.getpid()),
            env=_ONE_THREAD,
        )
        if hasattr(signal, "pthread_sigmask"):
            # Workers inherit the mask, which covers them until they can ignore Ctrl-C themselves.
            # Starting the tracker would clear it, so that comes first.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        self._executor.submit(os.getpid)


def _start_worker(step_file: Path, parent: int) -> None:
    global _worker_step
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=[parent, step_file], daemon=True).start()
    _worker_step = cloudpickle.loads(step_file.read_bytes())


def _take_step(state: object) -> object:
    return _worker_step(state)


def _end_with(parent: int, step_file: Path) -> None:
    """A parent that is killed cannot stop its workers, or tidy up."""
    while os.getppid() == parent:
        time.sleep(_ORPHAN_CHECK_SECONDS)
    step_file.unlink(missing_ok=True)
    os._exit(1)
