"""A session on screen, and the job that learns from its answers while the person goes on."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import Any

from corefviz.annotation.answers import Question
from corefviz.annotation.label.progress import LearningProgress, ProgressPoint
from corefviz.annotation.session import Session
from corefviz.app.ui.answering.panel import keep_learning
from corefviz.app.ui.answering.quotes import QuotedAnswer, Wording, recent_answers, words_of
from corefviz.app.ui.jobs import Job
from corefviz.app.workspace import SharedCurves, Workspace
from corefviz.figures.learning import Curve, average_curves
from corefviz.formats.files.writing import choose_format
from corefviz.model import Corpus, Span, in_reading_order
from corefviz.web.messages import Message

_WORDS_BEFORE, _WORDS_AFTER = 300, 80
_MOST_TO_FINISH_A_SENTENCE = 60


class Passage(Wording):
    sentence_starts: list[int]
    speakers: list[str]
    earlier: list[Span]
    """Its mentions before the one asked about, in reading order."""


def passage_of(session: Session, question: Question, before: int | None = None) -> Passage:
    """It begins well ahead of the token `before`, or else of the furthest mention on offer."""
    text = session.assignment.texts[question.document]
    asked = (question.mention, *question.offered)
    first = min(span[0] for span in asked) if before is None else before
    first = max(0, first - _WORDS_BEFORE)
    last = min(len(text.words), max(span[1] for span in asked) + _WORDS_AFTER)
    bounds = (*text.sentence_starts, len(text.words))
    start = max(bounds[bisect_right(bounds, first) - 1], first - _MOST_TO_FINISH_A_SENTENCE)
    stop = min(bounds[bisect_left(bounds, last)], last + _MOST_TO_FINISH_A_SENTENCE)
    struck = session.ledger.about(question.document).struck
    spans = in_reading_order(span for span in text.mentions if start <= span[0] < stop)
    starts = [start, *(at for at in text.sentence_starts if start < at < stop)]
    return Passage(
        *words_of(text, start, stop),
        starts,
        [text.layers.speakers[at] for at in starts if text.layers.speakers],
        [span for span in spans[: spans.index(question.mention)] if span not in struck],
    )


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


class SimulatedLine(Message):
    short: str
    colour: str
    dashes: str
    links: list[int]
    scores: list[float]


class SessionScreen(Message):
    texts: str
    documents: int
    store: str
    key: str | None
    strategy: str
    format: str
    """That of the files."""
    notes: tuple[str, ...]
    is_demo: bool
    failure: str
    question: Question | None
    passage: Passage | None
    is_finished: bool
    given: int
    skipped: int
    inferred: int
    recent: list[QuotedAnswer]
    """The newest first."""
    points: list[ProgressPoint]
    simulated: list[SimulatedLine]


def session_screen(labelling: Labelling) -> SessionScreen:
    session = labelling.session
    assignment, ledger, question = session.assignment, session.ledger, session.question
    return SessionScreen(
        texts=assignment.texts.origin,
        documents=len(assignment.texts),
        store=str(assignment.store.absolute()),
        key=assignment.key.origin if assignment.key else None,
        strategy=assignment.strategy,
        format=choose_format(assignment.texts, ""),
        notes=assignment.notes,
        is_demo=labelling.choice.texts == DEMO,
        failure=labelling.failure,
        question=question,
        passage=passage_of(session, question) if question else None,
        is_finished=session.is_finished,
        given=len(ledger.given),
        skipped=len(ledger.distinct) - len(ledger.given),
        inferred=sum(known.inferred_count for known in ledger.inferences.values()),
        recent=recent_answers(assignment.texts, ledger),
        points=labelling.progress.points,
        simulated=[
            SimulatedLine(c.short, c.colour, c.dashes, list(c.links), list(c.scores["mean"].mean))
            for c in labelling.simulated
        ],
    )
