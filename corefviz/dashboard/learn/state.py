"""The experiment that the Learn tab shows, and the thread that gathers its rounds."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from threading import RLock, Thread
from typing import Any
from uuid import uuid4

from corefviz.active.settings import LearnSettings
from corefviz.active.trace import Round
from corefviz.dashboard.learn.corpora import CorpusChoice
from corefviz.dashboard.observable import Observable
from corefviz.experiments.curves import format_curves, in_order, parse_curves
from corefviz.experiments.learning import LearningJob
from corefviz.formats.files import decode
from corefviz.jobs.workers import Workers
from corefviz.model import CorefError, check_choice

_FIRST_FORM = {
    "train": "",
    "test": "",
    "strategies": ["antecedent", "neighborhood", "link", "random"],
    "learner": None,
    "committee": 10,
    "batch": None,
    "budget": 2000,
    "runs": 3,
    "seed": 0,
}
_SETTINGS = ("strategies", "learner", "committee", "batch", "budget", "runs", "seed")


@dataclass
class Experiment:
    status: str
    """`running`, and then `finished`, `cancelled` or `failed`; or else `loaded`."""
    caption: str
    signature: str
    budget: int
    rounds: list[Round] = field(default_factory=list)
    notes: tuple[str, ...] = ()
    strategies: Sequence[str] = ()
    planned_runs: int = 0
    """Of all series together."""
    job: LearningJob | None = None
    identity: str = field(default_factory=lambda: uuid4().hex)
    opening: Mapping[str, Any] | None = None
    """Where a saved state had the cursor."""

    def as_csv(self) -> str:
        return format_curves(in_order(self.rounds, self.strategies), self.signature)

    @property
    def progress(self) -> float:
        reached = {(one.strategy, one.run): one.links for one in list(self.rounds)}
        return min(1, sum(reached.values()) / (self.budget * (self.planned_runs or len(reached))))


class LearnState(Observable):
    """Observers may be called from any thread. A refusal leaves the experiment as it was."""

    def __init__(self, corpora: Mapping[str, CorpusChoice]) -> None:
        super().__init__()
        self.corpora = corpora
        self.form: Mapping[str, Any] = {"corpus": next(iter(corpora)), **_FIRST_FORM}
        self.experiment: Experiment | None = None
        self.error = ""
        self.preparing: Thread | None = None
        """The thread of the latest start, until it has its job. Any other has been overtaken."""
        self.edition = 0
        """Counts the times that a saved state replaced the form."""
        self._lock = RLock()

    def offer(self, corpora: Mapping[str, CorpusChoice]) -> None:
        """The experiment on show goes on, whatever its corpus."""
        self.corpora = corpora
        self._tell()

    def start(self, form: Mapping[str, Any]) -> None:
        with self._lock:
            self.form, self.error = form, ""
            self.preparing = thread = Thread(target=lambda: self._run(form, thread), daemon=True)
        self._tell()
        thread.start()

    def cancel(self) -> None:
        with self._lock:
            self.preparing = None
            self._end(self.experiment, "cancelled")
        self._tell()

    def load(self, content: bytes | memoryview, name: str) -> None:
        try:
            curves = parse_curves(decode(bytes(content), name), name)
        except CorefError as error:
            self.error = str(error)
            self._tell()
            return
        rounds = list(curves.rounds)
        budget = max(one.links for one in rounds)
        self._replace(Experiment("loaded", f"Loaded from {name}", curves.signature, budget, rounds))

    def restore(self, form: Mapping[str, Any], experiment: Experiment | None) -> None:
        with self._lock:
            self.form = form
            self.edition += 1
            self._replace(experiment)

    def _run(self, form: Mapping[str, Any], thread: Thread) -> None:
        experiment = None
        try:
            check_choice("the corpus", form["corpus"], tuple(self.corpora))
            experiment, job = _plan(self.corpora[form["corpus"]], form)
            with self._lock:
                if self.preparing is not thread:
                    return
                self._replace(experiment)
            for one in job:
                with self._lock:
                    if experiment.status == "running":
                        experiment.rounds.append(one)
                self._tell()
            self._end(experiment, "finished")
        except Exception as error:  # Nobody would see this thread's traceback.
            with self._lock:
                if self.preparing is thread or (experiment and experiment is self.experiment):
                    self.error = str(error) if isinstance(error, CorefError) else repr(error)
                if self.preparing is thread:
                    self.preparing = None
                self._end(experiment, "failed")
        self._tell()

    def _replace(self, experiment: Experiment | None) -> None:
        with self._lock:
            self._end(self.experiment, "cancelled")
            self.experiment, self.preparing, self.error = experiment, None, ""
        self._tell()

    def _end(self, experiment: Experiment | None, status: str) -> None:
        with self._lock:
            if experiment and experiment.job:
                job, experiment.job, experiment.status = experiment.job, None, status
                job.cancel()


def _plan(choice: CorpusChoice, form: Mapping[str, Any]) -> tuple[Experiment, LearningJob]:
    if not form["strategies"]:
        raise CorefError("pick at least one strategy")
    settings = LearnSettings(**{name: form[name] for name in _SETTINGS})
    train, test = choice.load(form)
    # One core is left to the browser, so that stepping stays smooth.
    job = LearningJob(
        train, test, settings, workers=Workers(max(1, (os.cpu_count() or 1) - 1)), explain=True
    )
    caption = (
        f"{choice.caption}: {len(train):,} to train on ({job.pool_size:,} links to ask about) "
        f"and {len(test):,} to test on"
    )
    experiment = Experiment(
        "running",
        caption,
        settings.signature(),
        job.budget,
        notes=tuple(dict.fromkeys((*train.notes, *test.notes, *job.notes))),
        strategies=settings.strategies,
        planned_runs=settings.runs * len(settings.series),
        job=job,
    )
    return experiment, job
