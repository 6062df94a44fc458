"""What the Label tab shows of a session."""

from corefviz.annotation.answers import Question
from corefviz.annotation.progress import ProgressPoint
from corefviz.app.label.labelling import DEMO, Labelling
from corefviz.app.label.passages import Passage, passage_of
from corefviz.app.ui.answering.quotes import QuotedAnswer, recent_answers
from corefviz.formats.writing import choose_format
from corefviz.web.messages import Message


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
