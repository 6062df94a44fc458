"""One person's questions and answers. Each answer is committed before the next question."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Question, StoreEntry
from corefviz.annotation.constraints import Constraints
from corefviz.annotation.store import Store
from corefviz.model import CorefError


@dataclass(frozen=True)
class Contradiction:
    """Nothing was saved. Try again with one of these retracted, or let the matter drop."""

    chain: dict[int, Answer]
    new: int
    """The number that the refused entry would have had."""


class Questioner(Protocol):
    """A way of learning from the answers and of choosing questions. Label and Review have one."""

    def questions(self, log: AnswerLog) -> list[Question]:
        """Learn from the log, and give the next questions with the most wanted first."""

    def still_open(self, known: Constraints, question: Question) -> Question | None:
        """What is left of a question that was chosen before the latest answers."""

    def batch_size(self, entries: int) -> int:
        """How many entries beyond these are worth retraining for."""


AnyQuestioner = TypeVar("AnyQuestioner", bound=Questioner, covariant=True)


class Session(Generic[AnyQuestioner]):
    """Only `retrain` is slow. Another thread may run it while answers come in.

    A write gives a contradiction, or else whether the store has gained an entry.
    """

    def __init__(self, store: Store, log: AnswerLog, questioner: AnyQuestioner) -> None:
        """`log` is what opening the store gave."""
        self.store, self.log, self.questioner = store, log, questioner
        self.question: Question | None = None
        """It stays until this session's person acts, so that no key meets another question."""
        self._waiting: deque[Question] = deque()
        self._trained_on: int | None = None

    @property
    def is_finished(self) -> bool:
        return self.question is None and not self.needs_training

    @property
    def needs_training(self) -> bool:
        if self._trained_on is None:
            return True
        fresh = len(self.log.entries) - self._trained_on
        return fresh >= (self.questioner.batch_size(self._trained_on) if self._waiting else 1)

    def retrain(self, locked: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
        """`locked` keeps the answers out while the new questions are put in line."""
        log = self.log
        questions = self.questioner.questions(log)
        with locked():
            # The learner did not know that these mentions had just had their turn.
            since = self.log.entries[len(log.entries) :]
            asked = [self.question, *(entry.answer.question for entry in since if entry.answer)]
            done = {(each.document, each.mention) for each in asked if each}
            self._waiting = deque(q for q in questions if (q.document, q.mention) not in done)
            self._trained_on = len(log.entries)
            self.question = self.question or self._next()

    def refresh(self) -> bool:
        """Whether another tab has added anything."""
        before, self.log = self.log, self.store.updated(self.log)
        return self.log is not before

    def answer(
        self, tab: str, answer: Answer, retracts: Sequence[int] = ()
    ) -> Contradiction | bool:
        """One that another tab has just given is not stored twice."""

        def answering(log: AnswerLog) -> StoreEntry | None:
            is_known = not retracts and log.about(answer.question.document).holds(answer)
            return None if is_known else StoreEntry(tab, answer, tuple(retracts))

        outcome = self._commit(answering)
        if not isinstance(outcome, Contradiction):
            # A neighbourhood is still to be answered when one of its spans is no mention.
            if answer.question == self.question and answer.kind != "not a mention":
                self.question = None
            self._move_on()
        return outcome

    def retract(self, tab: str, retracts: Sequence[int]) -> Contradiction | bool:
        def retracting(log: AnswerLog) -> StoreEntry | None:
            in_force = tuple(number for number in retracts if number in log.answers)
            return StoreEntry(tab, retracts=in_force) if in_force else None

        return self._commit(retracting)

    def undo(self, tab: str, retracts: Sequence[int] = ()) -> Contradiction | bool:
        """Take back this tab's last entry, and ask its question again."""

        def undoing(log: AnswerLog) -> StoreEntry:
            if not (last := log.last_of(tab)):
                raise CorefError("this tab has nothing to undo")
            return StoreEntry(tab, retracts=tuple(retracts), undoes=last)

        outcome = self._commit(undoing)
        if not isinstance(outcome, Contradiction):
            *earlier, entry = self.log.entries
            undone = earlier[entry.undoes - 1].answer if entry.undoes else None
            self._move_on(undone.question if undone else None)
        return outcome

    def _commit(self, draft: Callable[[AnswerLog], StoreEntry | None]) -> Contradiction | bool:
        proposed = self.log

        def decide(log: AnswerLog) -> StoreEntry | None:
            nonlocal proposed
            self.log = proposed = log
            if not (drafted := draft(log)):
                return None
            entry = self.store.rows.checked(len(log.entries) + 1, drafted)
            proposed = log.adding([entry])
            return None if proposed.contradiction else entry

        self.store.append(self.log, decide)
        if chain := proposed.contradiction:
            return Contradiction(chain, len(proposed.entries))
        before, self.log = self.log, proposed
        return proposed is not before

    def _move_on(self, first: Question | None = None) -> None:
        """The question on show comes again if anything of it is still open."""
        self._waiting.extendleft(question for question in (self.question, first) if question)
        self.question = self._next()

    def _next(self) -> Question | None:
        while self._waiting:
            first = self._waiting.popleft()
            if still_open := self.questioner.still_open(self.log.about(first.document), first):
                return still_open
        return None
