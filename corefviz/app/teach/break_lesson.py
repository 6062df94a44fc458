"""The lesson “Break the ensemble”: the added voters, their trials, and the results."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

from corefviz.app.selection import Merging, demo_collections
from corefviz.app.ui.jobs import Job, describe
from corefviz.experiments.intruders import (
    WEAK_LABELS,
    Checkpoint,
    Intruder,
    IntruderKind,
    try_auto_votes,
    try_equal_votes,
    try_learned_votes,
    with_intruders,
)
from corefviz.experiments.labels import POLICY_WORDS, system_labels
from corefviz.experiments.tuning import DEFAULT_THRESHOLD
from corefviz.figures.tables.table import Column, Table, make_rows
from corefviz.figures.wording import counted
from corefviz.formats.alignment import Alignment
from corefviz.metrics.scores import signature
from corefviz.model import CorefError, Singletons
from corefviz.web.teach.breaking import MOST_INTRUDERS, BreakScreen, Result, results_screen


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
            self.is_stand_in, self.alignment = lesson_documents(self.merging)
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


def lesson_documents(merging: Merging) -> tuple[bool, Alignment]:
    """Whether the demo must stand in, and the documents to work on: tuning needs two with a key."""
    rules = merging.selection.rules
    for collection in merging.collections:
        alignment = with_intruders(collection.matched_by(rules).alignment, [])
        if len(alignment.documents) > 1 and len(alignment.system_names) > 1:
            names = system_labels(alignment.system_names, WEAK_LABELS.values())
            return False, replace(alignment, system_names=names)
    return True, demo_collections()[0].matched_by(rules).alignment


def break_screen(breaking: BreakTrials) -> BreakScreen | None:
    if not breaking.alignment:
        return None
    results = [breaking.results.get(trial) for trial in breaking.trials]
    return results_screen(
        breaking.alignment, breaking.intruders, breaking.singletons, results, breaking.is_stand_in
    )


def break_table(breaking: BreakTrials, threshold: float) -> Table:
    """Its trials must be done. `threshold` is the student's own."""
    screen = break_screen(breaking)
    assert screen
    equal = [each for each in screen.equal if each]
    if len(equal) < 2:
        raise CorefError(screen.refusals[0])
    sweeps = [dict(votes.sweep) for votes in equal]
    own = f"Equal votes, threshold {threshold:g}".replace("-", "−")
    lines: dict[str, list[float | None]] = {
        "Equal votes, default threshold": [sweep[DEFAULT_THRESHOLD] for sweep in sweeps],
        **({own: [s.get(threshold) for s in sweeps]} if threshold != DEFAULT_THRESHOLD else {}),
        "Equal votes, tuned on other documents": [votes.tuned for votes in equal],
        **dict(screen.weighed),
    }
    added = ", ".join(voter.name for voter in screen.voters if voter.intruder)
    return Table(
        "breaking",
        f"MELA on {counted(screen.documents, 'document')} with {POLICY_WORDS[screen.singletons]}",
        (Column("Method", "text"), Column("Before"), Column("After")),
        (make_rows((name, *scores) for name, scores in lines.items()),),
        (f"After adding {added}." if added else "No voter has been added.", *screen.refusals),
        signature(singletons=screen.singletons, **breaking.merging.selection.rules.signed),
    )
