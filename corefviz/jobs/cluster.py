"""The workers of an existing Dask cluster."""

import logging
from concurrent.futures import Future
from contextlib import suppress
from typing import Any
from uuid import uuid4

import cloudpickle
from distributed import Client, KilledWorker, WorkerPlugin, get_worker
from distributed.utils import silence_logging_cmgr

from corefviz.jobs import Step
from corefviz.model import CorefError
from corefviz.version import __version__

_TIMEOUT_SECONDS = 3


class _StepPlugin(WorkerPlugin):  # type: ignore[misc]
    """The scheduler gives a plugin to each worker once, also to one that joins or restarts."""

    def __init__(self, step: Step) -> None:
        self._version = __version__
        # Packed, so that the scheduler passes it on without building it.
        self._packed = cloudpickle.dumps(step)

    def setup(self, worker: Any) -> None:
        if self._version != __version__:
            raise CorefError(f"a worker has corefviz {__version__}, not {self._version}")
        self.step: Step = cloudpickle.loads(self._packed)


class Cluster:
    def __init__(self, step: Step, address: str) -> None:
        self._address, self._name = address, f"corefviz-{uuid4().hex}"
        try:
            self._client = Client(address, timeout=_TIMEOUT_SECONDS, set_as_default=False)
        except (OSError, TypeError, ValueError) as error:
            raise CorefError(f"cannot reach a Dask scheduler at {address!r}: {error}") from error
        try:
            self._join(step)
        except BaseException:
            self.stop()
            raise
        self._executor = self._client.get_executor(pure=False)

    def _join(self, step: Step) -> None:
        try:
            self._client.wait_for_workers(1, _TIMEOUT_SECONDS)
        except TimeoutError as error:
            raise CorefError(f"the Dask scheduler at {self._address} has no workers") from error
        try:
            self._client.register_plugin(_StepPlugin(step), self._name)
        except Exception as error:
            raise CorefError(
                f"the Dask cluster at {self._address} cannot take the work ({error}); "
                f"its scheduler and workers need corefviz {__version__}"
            ) from error
        self.size: int = sum(self._client.nthreads().values())

    def submit(self, state: object) -> Future[Any]:
        if self._client.status != "running":
            raise self._lost()
        # Packed, or Dask would search the state for its own collections and rebuild it.
        future: Future[Any] = self._executor.submit(
            _take_step, self._name, cloudpickle.dumps(state)
        )
        return future

    def result(self, future: Future[Any]) -> Any:
        if future.cancelled() or isinstance(future.exception(), OSError):
            raise self._lost()
        if isinstance(future.exception(), KilledWorker):
            raise CorefError(
                f"workers of the Dask cluster at {self._address} died again and again on the same "
                "piece of work; they may need more memory"
            )
        return future.result()

    def stop(self) -> None:
        if self._client.status == "running":
            with suppress(OSError, ValueError):
                self._client.unregister_worker_plugin(self._name)
        # A client that is trying to reconnect would log a traceback.
        with silence_logging_cmgr(logging.CRITICAL):
            self._client.close()

    def _lost(self) -> CorefError:
        return CorefError(f"lost the connection to the Dask scheduler at {self._address}")


def _take_step(name: str, state: bytes) -> object:
    return get_worker().plugins[name].step(cloudpickle.loads(state))
