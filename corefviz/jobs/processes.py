"""Worker processes on this machine, from loky, the process pool behind joblib."""

import os
import signal
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import resource_tracker
from pathlib import Path
from tempfile import mkstemp
from typing import Any

import cloudpickle
import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count

from corefviz.jobs import Step
from corefviz.jobs.garbage import collect_seldom
from corefviz.model import CorefError

# Threads inside a worker would fight the other workers, and could reorder sums.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_ORPHAN_CHECK_SECONDS = 0.5
_WORKER_LOST = "a worker process ended unexpectedly; if memory ran out, use fewer jobs"

_worker_step: Step


class Processes:
    def __init__(self, step: Step, jobs: int | None, most: int) -> None:
        self.size = max(1, min(jobs or cpu_count(), most))
        self._step = step
        self._executor: Any = None
        self._step_file: Path | None = None

    def submit(self, state: object) -> Future[Any]:
        try:
            if self._executor is None:
                # Ctrl-C reaches only the main thread. Workers that it left half started could not
                # be stopped, and Python would wait for them for ever.
                with ThreadPoolExecutor(1) as starter:
                    starter.submit(self._start).result()
            future: Future[Any] = self._executor.submit(_take_step, state)
        except BrokenProcessPool as error:
            raise CorefError(_WORKER_LOST) from error
        return future

    def result(self, future: Future[Any]) -> Any:
        if isinstance(future.exception(), BrokenProcessPool):
            raise CorefError(_WORKER_LOST) from future.exception()
        return future.result()

    def stop(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)
        if self._step_file is not None:
            self._step_file.unlink(missing_ok=True)

    def _start(self) -> None:
        # Not an argument: loky would wait for ever to send a large one to a worker that has died.
        descriptor, name = mkstemp(prefix="corefviz-")
        self._step_file = Path(name)
        with os.fdopen(descriptor, "wb") as file:
            cloudpickle.dump(self._step, file)
        self._executor = ProcessPoolExecutor(
            self.size,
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
    collect_seldom()
    watch = threading.Thread(target=_end_with, args=[parent, step_file], daemon=True)
    watch.start()
    try:
        _worker_step = cloudpickle.loads(step_file.read_bytes())
    except FileNotFoundError:
        if _is_child_of(parent):
            raise
        # The parent was killed while its workers started, and one of them has tidied up.
        watch.join()


def _take_step(state: object) -> object:
    return _worker_step(state)


def _end_with(parent: int, step_file: Path) -> None:
    """A parent that is killed cannot stop its workers, or tidy up."""
    while _is_child_of(parent):
        time.sleep(_ORPHAN_CHECK_SECONDS)
    # Another worker may have removed it or, which stops us on Windows, be reading it.
    with suppress(OSError):
        step_file.unlink()
    os._exit(1)


def _is_child_of(parent: int) -> bool:
    """On Windows, `os.getppid` goes on naming a parent that has ended."""
    living = psutil.Process().parent()
    return living is not None and living.pid == parent
