"""The requests of a tab in which a person answers questions."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from corefviz.annotation.questioning import Contradiction, Questioning
from corefviz.app.ui.answering.quotes import QuotedAnswer, quoted_answers
from corefviz.app.ui.channel import Component, request
from corefviz.app.ui.jobs import Job
from corefviz.model import CorefError
from corefviz.web.messages import Message

_LOOK_AROUND_SECONDS = 1
_PAINTING_SECONDS = 0.1
"""The browser has the processor for so long after an answer."""
_USUAL_TURN_SECONDS, _SHORT_TURN_SECONDS = sys.getswitchinterval(), 0.0005


def keep_learning(job: Job[Any], session: Questioning, draw_curves: Callable[[], bool]) -> None:
    """Until it is cancelled. Questions come first; `draw_curves` says if it had work to do."""
    while True:
        _take_turn(job, session, draw_curves)


def stopped_by(error: str) -> str:
    return f"The learning has stopped: {error}. The store is unharmed."


def _take_turn(job: Job[Any], session: Questioning, draw_curves: Callable[[], bool]) -> None:
    if session.question and session.needs_training:
        job.wait(lambda: not session.question, _PAINTING_SECONDS)
    seen = session.ledger
    with giving_way():
        if has_news := session.needs_training:
            session.retrain(job.commit)
        else:
            has_news = draw_curves()
        # If the store is out of reach, the next answer will say so.
        with job.commit(), suppress(CorefError):
            has_news |= session.refresh()
    if has_news:
        job.report(None)
    else:
        job.wait(lambda: session.ledger is not seen, _LOOK_AROUND_SECONDS)


@contextmanager
def giving_way() -> Iterator[None]:
    """An answer waits for Python's lock dozens of times, each as long as this thread's turn."""
    _GIVING.append(None)
    sys.setswitchinterval(_SHORT_TURN_SECONDS)
    try:
        yield
    finally:
        _GIVING.pop()
        if not _GIVING:
            sys.setswitchinterval(_USUAL_TURN_SECONDS)


_GIVING: list[None] = []
"""An entry for each thread that is giving way."""


class Written(Message):
    is_saved: bool
    contradiction: list[QuotedAnswer]
    """If there is none and it was not saved, the store had it already."""


class ExportedText(Message):
    name: str
    text: str
    notes: tuple[str, ...] = ()


class AnsweringPanel(Component):
    @property
    def _session(self) -> Questioning:
        raise NotImplementedError

    @request
    def undo(self, tab: str, retracts: list[int]) -> Written:
        return self._write(lambda session: session.undo(tab, retracts))

    @request
    def retract(self, tab: str, retracts: list[int]) -> Written:
        return self._write(lambda session: session.retract(tab, retracts))

    def _write(self, act: Callable[[Questioning], Contradiction | bool]) -> Written:
        session = self._session
        try:
            outcome = act(session)
        finally:
            self.redraw()
        if isinstance(outcome, bool):
            return Written(outcome, [])
        return Written(
            False, quoted_answers(session.store.texts, outcome.chain.items(), outcome.new)
        )
