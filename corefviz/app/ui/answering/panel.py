"""The requests of a tab in which a person answers questions."""

from collections.abc import Callable

from corefviz.annotation.questioning import Contradiction, Questioning
from corefviz.app.ui.answering.quotes import QuotedAnswer, quoted_answers
from corefviz.app.ui.exchange import Panel
from corefviz.web.messages import Message, request


class Written(Message):
    is_saved: bool
    contradiction: list[QuotedAnswer]
    """If there is none and it was not saved, the store had it already."""


class ExportedText(Message):
    name: str
    text: str
    notes: tuple[str, ...] = ()


class AnsweringPanel(Panel):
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
