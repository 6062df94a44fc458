"""A session on screen, and the job that learns from its answers while the person goes on."""

from functools import lru_cache
from typing import Any

from corefviz.annotation.progress import LearningProgress
from corefviz.annotation.session import Session
from corefviz.app.ui.answering.turns import keep_learning
from corefviz.app.ui.jobs import Job
from corefviz.app.workspace import SharedCurves, Workspace
from corefviz.figures.curve_table import Curve, average_curves
from corefviz.model import Corpus
from corefviz.web.messages import Message

DEMO = "demo"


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
        keep_learning(job, self.session, self._draw_curves)

    def _draw_curves(self) -> bool:
        before, simulation = self.simulated, self._workspace.simulation
        self.simulated = self._curves(simulation, len(simulation.rounds)) if simulation else []
        return self.progress.advance(self.session.ledger.given) or before != self.simulated

    def _curves_of(self, simulation: SharedCurves, count: int) -> list[Curve]:
        key = self.session.assignment.key
        theirs = key and simulation.test_key()
        is_alike = key and theirs and _contents(key) == _contents(theirs)
        return average_curves(simulation.rounds[:count]) if is_alike else []


def _contents(key: Corpus) -> object:
    return sorted((document.words, document.entities) for document in key)
