"""Where work is done: in processes on this machine, or on a Dask cluster."""

from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Protocol

from corefviz.jobs import Step
from corefviz.model import CorefError, check_count


class WorkerPool(Protocol):
    """Workers that each hold one step, and keep whatever it caches."""

    size: int
    """How many states they can work on at once."""

    def submit(self, state: object) -> Future[Any]: ...

    def result(self, future: Future[Any]) -> Any:
        """A failure of the workers themselves becomes a refusal."""

    def stop(self) -> None: ...


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None
    """Processes on this machine; one for each core by default."""
    scheduler: str | None = None
    """The address of a Dask cluster to use instead."""

    def __post_init__(self) -> None:
        if self.jobs is not None:
            check_count("jobs", self.jobs, 1)
            if self.scheduler is not None:
                raise CorefError("give jobs or a scheduler, not both: a cluster has its own size")
        if self.scheduler is not None and not self.scheduler.strip():
            raise CorefError("the scheduler's address is empty")

    def start(self, step: Step, most: int) -> WorkerPool:
        if self.scheduler is None:
            from corefviz.jobs.processes import Processes

            return Processes(step, self.jobs, most)
        try:
            from corefviz.jobs.cluster import Cluster
        except ImportError as error:
            raise CorefError(
                f"a scheduler needs Dask ({error}); install it with: pip install 'corefviz[dask]'"
            ) from error
        return Cluster(step, self.scheduler)


EVERY_CORE = Workers()
