"""An experiment of the Learn tab: its settings as typed, and its rounds so far."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import uuid4

from msgspec.structs import asdict

from corefviz.active.settings import LearnSettings
from corefviz.active.strategies import PRESELECTED
from corefviz.active.trace import Round
from corefviz.app.learn.corpora import CorpusChoice
from corefviz.app.tab import View
from corefviz.experiments.curves import format_curves, in_order
from corefviz.experiments.learning import LearningJob
from corefviz.jobs.workers import Workers
from corefviz.model import CorefError
from corefviz.web.curves.curves import Status

Typed = int | float | str | None
"""A count, or whatever stands in its field."""


class LearnForm(View):
    corpus: str = ""
    train: str = ""
    test: str = ""
    strategies: tuple[str, ...] = PRESELECTED
    learner: str | None = None
    committee: Typed = 10
    batch: Typed = None
    budget: Typed = 2000
    runs: Typed = 3
    seed: Typed = 0


@dataclass(eq=False)
class Experiment:
    status: Status
    caption: str
    signature: str
    budget: int
    rounds: list[Round] = field(default_factory=list)
    notes: tuple[str, ...] = ()
    strategies: Sequence[str] = ()
    planned_runs: int = 0
    """Of all series together."""
    form: LearnForm | None = None
    """What it was started with."""
    identity: str = field(default_factory=lambda: uuid4().hex)

    def as_csv(self) -> str:
        return format_curves(in_order(self.rounds, self.strategies), self.signature)

    @property
    def progress(self) -> float:
        reached = {(one.strategy, one.run): one.links for one in self.rounds}
        return min(1, sum(reached.values()) / (self.budget * (self.planned_runs or len(reached))))

    def end(self, status: Status) -> None:
        if self.status == "running":
            self.status = status


def plan(choice: CorpusChoice, form: LearnForm) -> tuple[Experiment, LearningJob]:
    if not form.strategies:
        raise CorefError("pick at least one strategy")
    values = {
        name: v for name, v in asdict(form).items() if name not in ("corpus", "train", "test")
    }
    settings = LearnSettings(**values)
    train, test = choice.load(form.train, form.test)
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
        form=form,
    )
    return experiment, job
