"""What the Label and Review tabs share: a session that learns in the background, and undoing."""

import sys
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, Generic

from corefviz.annotation.answers import Question
from corefviz.annotation.session import AnyQuestioner, Contradiction, Questioner, Session
from corefviz.app.ui.answering.quotes import QuotedAnswer, quoted_answers
from corefviz.app.ui.channel import Component, request
from corefviz.app.ui.jobs import Job, Jobs
from corefviz.model import CorefError
from corefviz.web.messages import Message

_RECENT_ANSWERS = 40
_POLLING_SECONDS = 1
_PAINTING_SECONDS = 0.1
"""The browser has the processor for so long after an answer."""
_USUAL_SWITCH_INTERVAL, _SHORT_SWITCH_INTERVAL = sys.getswitchinterval(), 0.0005


class WriteResult(Message):
    is_saved: bool
    contradiction: list[QuotedAnswer]
    """If there is none and it was not saved, the store had it already."""


class ExportedFile(Message):
    name: str
    content: str
    """In base 64."""
    notes: tuple[str, ...]

    @classmethod
    def of(cls, name: str, content: bytes, notes: Iterable[str] = ()) -> "ExportedFile":
        return cls(name, b64encode(content).decode(), tuple(notes))


class SessionScreen(Message):
    documents: int
    store: str
    is_temporary: bool
    strategy: str
    format: str
    """That of the files."""
    failure: str
    question: Question | None
    is_finished: bool
    given: int
    skipped: int
    recent: list[QuotedAnswer]
    """The newest first."""


class LiveSession(ABC, Generic[AnyQuestioner]):
    """A session on screen. A job learns from its answers while the person goes on."""

    def __init__(self, session: Session[AnyQuestioner]) -> None:
        self.session, self.questioner = session, session.questioner
        self.failure = ""
        """Why the learning has stopped."""

    def start(self, jobs: Jobs, changed: Callable[[], None]) -> None:
        """It learns until the job, whose topic it is, is cancelled."""

        def keep_learning(job: Job[Any]) -> None:
            while True:
                self._learn(job)

        def stop(error: str) -> None:
            self.failure = f"The learning has stopped: {error}. The store is unharmed."

        jobs.start(keep_learning, topic=self, failed=stop, changed=changed)

    @abstractmethod
    def _extend_curves(self) -> bool:
        """Whether there was anything to do."""

    def shared_fields(self) -> dict[str, Any]:
        """Those of a `SessionScreen` that do not depend on the tab."""
        session, log = self.session, self.session.log
        recent = islice(reversed(log.answers.items()), _RECENT_ANSWERS)
        return {
            "store": str(session.store.path.absolute()),
            "failure": self.failure,
            "question": session.question,
            "is_finished": session.is_finished,
            "given": len(log.given),
            "skipped": len(log.distinct) - len(log.given),
            "recent": quoted_answers(session.store.texts, recent),
        }

    def _refresh(self, job: Job[Any]) -> bool:
        """If the store is out of reach, the next answer will say so."""
        with job.commit(), suppress(CorefError):
            return self.session.refresh()
        return False

    def _learn(self, job: Job[Any]) -> None:
        """The questions come before the curves."""
        if self.session.question and self.session.needs_training:
            job.wait(lambda: not self.session.question, _PAINTING_SECONDS)
        session, seen = self.session, self.session.log
        with switching_often():
            if has_news := session.needs_training:
                session.retrain(job.commit)
            else:
                has_news = self._extend_curves()
            has_news |= self._refresh(job)
        if has_news:
            job.report(None)
        else:
            job.wait(lambda: session.log is not seen, _POLLING_SECONDS)


class Answering(Component, ABC):
    """The part of a tab that writes to the store."""

    @request
    def undo(self, tab: str, retracts: list[int]) -> WriteResult:
        return self._write(lambda session: session.undo(tab, retracts))

    @request
    def retract(self, tab: str, retracts: list[int]) -> WriteResult:
        return self._write(lambda session: session.retract(tab, retracts))

    @abstractmethod
    def _writable(self) -> Session[Questioner]:
        """It raises a CorefError if there is no session yet."""

    def _write(self, act: Callable[[Session[Questioner]], Contradiction | bool]) -> WriteResult:
        session = self._writable()
        try:
            outcome = act(session)
        finally:
            self.redraw()
        if isinstance(outcome, bool):
            return WriteResult(outcome, [])
        return WriteResult(
            False, quoted_answers(session.store.texts, outcome.chain.items(), outcome.new)
        )


@contextmanager
def switching_often() -> Iterator[None]:
    """An answer waits for Python's lock dozens of times, each as long as this thread's turn."""
    _SWITCHING.append(None)
    sys.setswitchinterval(_SHORT_SWITCH_INTERVAL)
    try:
        yield
    finally:
        _SWITCHING.pop()
        if not _SWITCHING:
            sys.setswitchinterval(_USUAL_SWITCH_INTERVAL)


_SWITCHING: list[None] = []
"""An entry for each thread that is within `switching_often`."""
