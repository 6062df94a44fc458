"""Breaking the ensemble: the student's intruders, and the results so far."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

from corefviz.app.selection import Merging, demo_collections
from corefviz.app.ui.jobs import Job, describe
from corefviz.experiments.breaking import (
    Checkpoint,
    EqualVotes,
    LearnedVotes,
    try_auto_votes,
    try_equal_votes,
    try_learned_votes,
)
from corefviz.experiments.intruders import WEAK_LABELS, Intruder, IntruderKind, with_intruders
from corefviz.experiments.labels import system_labels
from corefviz.formats.alignment import Alignment
from corefviz.model import Singletons

MOST_INTRUDERS = 8

Result = EqualVotes | float | LearnedVotes


class Trial(NamedTuple):
    method: Callable[[Alignment, Singletons, Checkpoint], Result]
    intruders: tuple[Intruder, ...]
    singletons: Singletons


@dataclass
class BreakTrials:
    """All that belongs to one edition of the dashboard's data."""

    merging: Merging
    singletons: Singletons
    intruders: tuple[Intruder, ...] = ()
    alignment: Alignment | None = None
    """Once the job has found it."""
    is_stand_in: bool = False
    results: dict[Trial, Result | str] = field(default_factory=dict)
    """Or why there is none."""

    @property
    def trials(self) -> list[Trial]:
        """Equal votes before and after, and then the same for auto and the learned method."""
        return [
            Trial(method, intruders, self.singletons)
            for method in (try_equal_votes, try_auto_votes, try_learned_votes)
            for intruders in ((), self.intruders)
        ]

    @property
    def awaited(self) -> list[Trial]:
        return [trial for trial in self.trials if trial not in self.results]

    def add(self, kind: IntruderKind, original: int) -> None:
        if len(self.intruders) < MOST_INTRUDERS:
            like = (Intruder(kind, original, number) for number in count(1))
            self.intruders += (next(each for each in like if each not in self.intruders),)

    def work(self, job: Job[Any]) -> None:
        """A trial goes on for as long as it is wanted, whatever else changes."""
        if not self.alignment:
            self.is_stand_in, self.alignment = material(self.merging)
        while awaited := self.awaited:
            job.report(None)
            self._run(job, self.alignment, awaited[0])

    def _run(self, job: Job[Any], alignment: Alignment, trial: Trial) -> None:
        def stop_if_unwanted() -> None:
            job.check()
            if trial not in self.trials:
                raise CancelledError

        result: Result | str
        try:
            joined = with_intruders(alignment, trial.intruders)
            result = trial.method(joined, trial.singletons, stop_if_unwanted)
        except CancelledError:
            return
        except Exception as error:
            result = describe(error)
        with job.commit():
            self.results[trial] = result


def material(merging: Merging) -> tuple[bool, Alignment]:
    """Whether the demo must stand in, and the documents to work on: tuning needs two with a key."""
    rules = merging.selection.rules
    for collection in merging.collections:
        alignment = with_intruders(collection.matched_by(rules).alignment, [])
        if len(alignment.documents) > 1 and len(alignment.system_names) > 1:
            names = system_labels(alignment.system_names, WEAK_LABELS.values())
            return False, replace(alignment, system_names=names)
    return True, demo_collections()[0].matched_by(rules).alignment
