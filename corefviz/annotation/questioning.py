"""One person's questions and answers, in Label and in Review. Each is committed before the next."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Question, StoreEntry
from corefviz.annotation.store import Store
from corefviz.model import CorefError


@dataclass(frozen=True)
class Contradiction:
    """Nothing was saved. Try again with one of these retracted, or let the matter drop."""

    chain: dict[int, Answer]
    new: int
    """The number that the refused entry would have had."""


class Questioning(ABC):
    """Only `retrain` is slow. Another thread may run it while answers come in.

    A write gives a contradiction, or else whether the store has gained an entry.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.ledger = store.open()
        self.question: Question | None = None
        """It stays until this session's person acts, so that no key meets another question."""
        self._waiting: deque[Question] = deque()
        self._trained_on: int | None = None

    @abstractmethod
    def _questions(self, ledger: AnswerLog) -> list[Question]:
        """The most wanted first."""

    @abstractmethod
    def _still_open(self, question: Question) -> Question | None: ...

    @abstractmethod
    def _batch(self, entries: int) -> int:
        """How many more are worth retraining for."""

    @property
    def is_finished(self) -> bool:
        return self.question is None and not self.needs_training

    @property
    def needs_training(self) -> bool:
        if self._trained_on is None:
            return True
        fresh = len(self.ledger.entries) - self._trained_on
        return fresh >= (self._batch(self._trained_on) if self._waiting else 1)

    def retrain(self, locked: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
        """`locked` keeps the answers out while the new questions are put in line."""
        ledger = self.ledger
        questions = self._questions(ledger)
        with locked():
            # The learner did not know that these mentions had just had their turn.
            since = self.ledger.entries[len(ledger.entries) :]
            asked = [self.question, *(entry.answer.question for entry in since if entry.answer)]
            done = {(each.document, each.mention) for each in asked if each}
            self._waiting = deque(q for q in questions if (q.document, q.mention) not in done)
            self._trained_on = len(ledger.entries)
            self.question = self.question or self._next()

    def refresh(self) -> bool:
        """Whether another tab has added anything."""
        before, self.ledger = self.ledger, self.store.updated(self.ledger)
        return self.ledger is not before

    def answer(
        self, tab: str, answer: Answer, retracts: Sequence[int] = ()
    ) -> Contradiction | bool:
        """One that another tab has just given is not stored twice."""

        def answering(ledger: AnswerLog) -> StoreEntry | None:
            is_known = not retracts and ledger.about(answer.question.document).holds(answer)
            return None if is_known else StoreEntry(tab, answer, tuple(retracts))

        outcome = self._commit(answering)
        if not isinstance(outcome, Contradiction):
            # A neighbourhood is still to be answered when one of its spans has been struck.
            if answer.question == self.question and answer.kind != "not a mention":
                self.question = None
            self._move_on()
        return outcome

    def retract(self, tab: str, retracts: Sequence[int]) -> Contradiction | bool:
        def retracting(ledger: AnswerLog) -> StoreEntry | None:
            standing = tuple(number for number in retracts if number in ledger.answers)
            return StoreEntry(tab, retracts=standing) if standing else None

        return self._commit(retracting)

    def undo(self, tab: str, retracts: Sequence[int] = ()) -> Contradiction | bool:
        """Take back this tab's last entry, and ask its question again."""

        def undoing(ledger: AnswerLog) -> StoreEntry:
            if not (last := ledger.last_of(tab)):
                raise CorefError("this tab has nothing to undo")
            return StoreEntry(tab, retracts=tuple(retracts), undoes=last)

        outcome = self._commit(undoing)
        if not isinstance(outcome, Contradiction):
            *earlier, entry = self.ledger.entries
            undone = earlier[entry.undoes - 1].answer if entry.undoes else None
            self._move_on(undone.question if undone else None)
        return outcome

    def _commit(self, draft: Callable[[AnswerLog], StoreEntry | None]) -> Contradiction | bool:
        proposed = self.ledger

        def decide(ledger: AnswerLog) -> StoreEntry | None:
            nonlocal proposed
            self.ledger = proposed = ledger
            if not (drafted := draft(ledger)):
                return None
            entry = self.store.rows.checked(len(ledger.entries) + 1, drafted)
            proposed = ledger.adding([entry])
            return None if proposed.contradiction else entry

        self.store.append(self.ledger, decide)
        if chain := proposed.contradiction:
            return Contradiction(chain, len(proposed.entries))
        before, self.ledger = self.ledger, proposed
        return proposed is not before

    def _move_on(self, first: Question | None = None) -> None:
        """The question on show comes again if anything of it is still open."""
        self._waiting.extendleft(question for question in (self.question, first) if question)
        self.question = self._next()

    def _next(self) -> Question | None:
        while self._waiting:
            if still_open := self._still_open(self._waiting.popleft()):
                return still_open
        return None
