"""A labelling session on screen. Tokens count through the document."""

from functools import lru_cache

from corefviz.annotation.answers import Question
from corefviz.annotation.label.learner import Learner
from corefviz.annotation.label.progress import LearningProgress, ProgressPoint
from corefviz.annotation.session import Session
from corefviz.app.ui.answering.answering import LiveSession, SessionScreen
from corefviz.app.ui.answering.quotes import Tokens, words_of
from corefviz.app.workspace import SharedCurves, Workspace
from corefviz.figures.learning import Curve, average_curves
from corefviz.formats.files.writing import choose_format
from corefviz.model import Corpus, Span, in_reading_order
from corefviz.web.messages import Message

DEMO = "demo"
_WORDS_BEFORE, _WORDS_AFTER = 300, 80
_MOST_TO_FINISH_A_SENTENCE = 60


class Passage(Tokens):
    sentence_starts: list[int]
    speakers: list[str]
    earlier: list[Span]
    """Its mentions before the one asked about, in reading order."""


class SimulatedLine(Message):
    short: str
    colour: str
    dashes: str
    links: list[int]
    scores: list[float]


class LabelSessionScreen(SessionScreen):
    texts: str
    key: str | None
    notes: tuple[str, ...]
    passage: Passage | None
    inferred: int
    points: list[ProgressPoint]
    simulated: list[SimulatedLine]


class Labelling(LiveSession[Learner]):
    def __init__(self, session: Session[Learner], is_demo: bool, workspace: Workspace) -> None:
        super().__init__(session)
        self._assignment, self._is_demo = self.questioner.assignment, is_demo
        self._workspace = workspace
        self._progress = LearningProgress(self.questioner, self._assignment.key)
        self._simulated: list[Curve] = []
        """The Learn tab's curves, if they were scored on the same test key."""
        self._curves = lru_cache(1)(self._curves_of)

    def screen(self) -> LabelSessionScreen:
        assignment, question = self._assignment, self.session.question
        return LabelSessionScreen(
            **self.shared_fields(),
            documents=len(assignment.texts),
            is_temporary=self._is_demo,
            strategy=assignment.strategy,
            format=choose_format(assignment.texts, ""),
            texts=assignment.texts.origin,
            key=assignment.key.origin if assignment.key else None,
            notes=assignment.notes,
            passage=self.passage(question) if question else None,
            inferred=sum(known.inferred_count for known in self.session.log.constraints.values()),
            points=self._progress.points,
            simulated=[
                SimulatedLine(c.short, c.colour, c.dashes, [*c.links], [*c.scores["mean"].mean])
                for c in self._simulated
            ],
        )

    def passage(self, question: Question, before: int | None = None) -> Passage:
        """It begins well ahead of the token `before`, or else of the furthest mention on offer."""
        text = self._assignment.texts[question.document]
        firsts, lasts = zip(question.mention, *question.offered, strict=True)
        start = (min(firsts) if before is None else before) - _WORDS_BEFORE
        shown = text.whole_sentences(start, max(lasts) + _WORDS_AFTER, _MOST_TO_FINISH_A_SENTENCE)
        non_mentions = self.session.log.about(question.document).non_mentions
        spans = in_reading_order(span for span in text.mentions if span[0] in shown)
        starts = [
            shown.start,
            *(at for at in text.sentence_starts if shown.start < at < shown.stop),
        ]
        return Passage(
            *words_of(text, shown.start, shown.stop),
            starts,
            [text.layers.speakers[at] for at in starts if text.layers.speakers],
            [span for span in spans[: spans.index(question.mention)] if span not in non_mentions],
        )

    def _extend_curves(self) -> bool:
        before, simulation = self._simulated, self._workspace.simulation
        self._simulated = self._curves(simulation, len(simulation.rounds)) if simulation else []
        return self._progress.advance(self.session.log.given) or before != self._simulated

    def _curves_of(self, simulation: SharedCurves, count: int) -> list[Curve]:
        key = self._assignment.key
        theirs = key and simulation.test_key()
        is_alike = key and theirs and _contents(key) == _contents(theirs)
        return average_curves(simulation.rounds[:count]) if is_alike else []


def _contents(key: Corpus) -> object:
    return sorted((document.words, document.entities) for document in key)
