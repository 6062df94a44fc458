"""Breaking the ensemble: the student's intruders, and the results so far."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from threading import RLock, Thread
from typing import NamedTuple

from corefviz.dashboard.observable import Observable
from corefviz.dashboard.tasks import CancelledError
from corefviz.dashboard.workspace import DashboardState, demo_collections
from corefviz.experiments.breaking import (
    Checkpoint,
    EqualVotes,
    LearnedVotes,
    try_equal_votes,
    try_learned_votes,
)
from corefviz.experiments.intruders import Intruder, IntruderKind, with_intruders
from corefviz.formats.alignment import Alignment
from corefviz.model import CorefError, Singletons

MOST_INTRUDERS = 8

Result = EqualVotes | LearnedVotes


class Trial(NamedTuple):
    method: Callable[[Alignment, Singletons, Checkpoint], Result]
    intruders: tuple[Intruder, ...]
    singletons: Singletons


@dataclass
class Bench:
    """All that belongs to one edition of the dashboard's data."""

    edition: int
    singletons: Singletons
    alignment: Alignment | None = None
    """Until the thread has found it."""
    is_stand_in: bool = False
    intruders: tuple[Intruder, ...] = ()
    results: dict[Trial, Result | str] = field(default_factory=dict)
    """Or why there is none."""

    @property
    def trials(self) -> list[Trial]:
        """Equal votes before and after, and then the same for the slower learned method."""
        return [
            Trial(method, intruders, self.singletons)
            for method in (try_equal_votes, try_learned_votes)
            for intruders in ((), self.intruders)
        ]

    @property
    def awaited(self) -> list[Trial]:
        return [trial for trial in self.trials if trial not in self.results]


class BreakState(Observable):
    """One thread at most works through the awaited trials. Nothing runs before `begin`."""

    def __init__(self, dashboard: DashboardState) -> None:
        super().__init__()
        self._dashboard = dashboard
        self.bench: Bench | None = None
        self._is_working = False
        self._lock = RLock()

    def begin(self) -> None:
        """Start afresh if the dashboard has other data than last time."""
        with self._lock:
            edition, settings = self._dashboard.edition, self._dashboard.selection.settings
            if not self.bench or self.bench.edition != edition:
                self.bench = Bench(edition, settings["singletons"])
            self._changed()

    def add(self, kind: IntruderKind, original: int = 0) -> None:
        with self._lock:
            if (bench := self.bench) and len(bench.intruders) < MOST_INTRUDERS:
                like = (Intruder(kind, original, number) for number in count(1))
                bench.intruders += (next(i for i in like if i not in bench.intruders),)
                self._changed()

    def remove(self, intruders: list[Intruder]) -> None:
        with self._lock:
            if bench := self.bench:
                bench.intruders = tuple(i for i in bench.intruders if i not in intruders)
                self._changed()

    def set_singletons(self, singletons: Singletons) -> None:
        with self._lock:
            if self.bench:
                self.bench.singletons = singletons
                self._changed()

    def close(self) -> None:
        self.bench = None

    def _changed(self) -> None:
        self._tell()
        if not self._is_working:
            self._is_working = True
            Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while True:
            with self._lock:
                bench = self.bench
                if not bench or not bench.awaited:
                    self._is_working = False
                    return
                trial = bench.awaited[0]
            if bench.alignment:
                self._run(bench, bench.alignment, trial)
            else:
                bench.is_stand_in, bench.alignment = _material(self._dashboard)
            with self._lock:
                self._tell()

    def _run(self, bench: Bench, alignment: Alignment, trial: Trial) -> None:
        def stop_if_superseded() -> None:
            if self.bench is not bench or trial not in bench.trials:
                raise CancelledError

        try:
            joined = with_intruders(alignment, trial.intruders)
            bench.results[trial] = trial.method(joined, trial.singletons, stop_if_superseded)
        except CancelledError:
            pass
        except Exception as error:
            # Even a fault must end the wait, and leave the thread to take the next trial.
            bench.results[trial] = str(error) if isinstance(error, CorefError) else repr(error)


def _material(dashboard: DashboardState) -> tuple[bool, Alignment]:
    """Whether the demo must stand in, and the documents to work on: tuning needs two with a key."""
    for collection in dashboard.collections:
        alignment = with_intruders(collection.alignment, [])
        if len(alignment.documents) > 1 and len(alignment.system_names) > 1:
            return False, alignment
    return True, demo_collections()[-1].alignment
