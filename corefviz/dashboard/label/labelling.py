"""A session on screen, and the job that learns from its answers while the person goes on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from corefviz.dashboard.ui.jobs import Job
from corefviz.dashboard.ui.messages import Message
from corefviz.dashboard.workspace import SharedCurves, Workspace
from corefviz.figures.curve_table import Curve, average_curves
from corefviz.labelling.progress import LearningProgress
from corefviz.labelling.session import Session
from corefviz.model import CorefError, Corpus

DEMO = "demo"
_LOOK_AROUND_SECONDS = 1
_USUAL_TURN_SECONDS, _SHORT_TURN_SECONDS = sys.getswitchinterval(), 0.0005


class LabelChoice(Message):
    """The texts and the key go by their names among what is loaded."""

    texts: str
    key: str
    store: str
    strategy: str


class Labelling:
    def __init__(self, session: Session, choice: LabelChoice, workspace: Workspace) -> None:
        self.session, self.choice, self._workspace = session, choice, workspace
        self.progress = LearningProgress(session.learner, session.assignment.key)
        self.simulated: list[Curve] = []
        """The Learn tab's curves, if they were scored on the same test key."""
        self.failure = ""
        """Why the learning has stopped."""
        self._curves = lru_cache(1)(self._curves_of)

    def work(self, job: Job[Any]) -> None:
        while True:
            self._take_turn(job)

    def _take_turn(self, job: Job[Any]) -> None:
        seen = self.session.ledger
        with _giving_way():
            has_news = self._learn(job) | self._look_around(job)
        if has_news:
            job.report(None)
        else:
            job.wait(lambda: self.session.ledger is not seen, _LOOK_AROUND_SECONDS)

    def _learn(self, job: Job[Any]) -> bool:
        """Questions come before the curves. False if there is nothing to do."""
        if self.session.needs_training:
            self.session.retrain(job.commit)
            return True
        return self.progress.advance(self.session.ledger.given)

    def _look_around(self, job: Job[Any]) -> bool:
        """Whether the Learn tab or another browser tab has news."""
        before, simulation = self.simulated, self._workspace.simulation
        self.simulated = self._curves(simulation, len(simulation.rounds)) if simulation else []
        # If the store is out of reach, the next answer will say so.
        with job.commit(), suppress(CorefError):
            if self.session.refresh():
                return True
        return before != self.simulated

    def _curves_of(self, simulation: SharedCurves, count: int) -> list[Curve]:
        key = self.session.assignment.key
        theirs = key and simulation.test_key()
        is_alike = key and theirs and _contents(key) == _contents(theirs)
        return average_curves(simulation.rounds[:count]) if is_alike else []


def _contents(key: Corpus) -> object:
    return sorted((document.words, document.entities) for document in key)


@contextmanager
def _giving_way() -> Iterator[None]:
    """An answer waits for Python's lock dozens of times, each as long as this thread's turn."""
    sys.setswitchinterval(_SHORT_TURN_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(_USUAL_TURN_SECONDS)
