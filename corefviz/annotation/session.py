"""One person's questions and answers. Each answer is committed before the next question."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Generic, Protocol, TypeVar

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Author, Question, StoreEntry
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
        self.author = Author()
        """Who is recorded with each entry."""
        self._found = len(log.entries)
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
            answers = (entry.answer for entry in since if entry.answer and not entry.answer.edit)
            asked = [self.question, *(answer.question for answer in answers)]
            done = {(each.document, each.mention) for each in asked if each}
            self._waiting = deque(q for q in questions if (q.document, q.mention) not in done)
            self._trained_on = len(log.entries)
            self.question = self.question or self._next()

    def start_afresh(self) -> None:
        """The questioner has been told to ask something else."""
        self.question = None
        self.retrain()

    def refresh(self) -> bool:
        """Whether another tab has added anything."""
        before, self.log = self.log, self.store.updated(self.log)
        return self.log is not before

    def answer(
        self, tab: str, answer: Answer, retracts: Sequence[int] = ()
    ) -> Contradiction | bool:
        """One that another tab has just given is not stored twice."""

        if self.author.adjudicates:
            answer = answer.as_decision()
        rival: dict[int, Answer] = {}

        def answering(log: AnswerLog) -> StoreEntry | None:
            known = log.about(answer.question.document)
            if not self.author.adjudicates:
                is_known = not retracts and known.holds(answer)
            elif is_known := (first := known.decided_by(answer.question.mention)) not in (
                None,
                *retracts,
            ):
                # Another adjudicator has decided it meanwhile.
                assert first
                if answer.counts and known.answers[first] != answer:
                    rival.update({first: known.answers[first], len(log.entries) + 1: answer})
            return None if is_known else StoreEntry(tab, answer, tuple(retracts))

        outcome = self._commit(answering)
        if rival:
            self._move_on()
            return Contradiction(rival, max(rival))
        if not isinstance(outcome, Contradiction):
            # A neighbourhood is still to be answered when one of its spans is no mention.
            if answer.question == self.question and answer.kind != "not a mention":
                self.question = None
            self._move_on()
        return outcome

    def edit(self, tab: str, draft: Callable[[AnswerLog], Answer | None]) -> Contradiction | bool:
        """It is drafted from all that the store has, while no other tab can write."""

        def editing(log: AnswerLog) -> StoreEntry | None:
            return StoreEntry(tab, answer) if (answer := draft(log)) else None

        outcome = self._commit(editing)
        self._move_on()
        return outcome

    def retract(self, tab: str, retracts: Sequence[int]) -> Contradiction | bool:
        def retracting(log: AnswerLog) -> StoreEntry | None:
            in_force = tuple(number for number in retracts if number in log.answers)
            return StoreEntry(tab, retracts=in_force) if in_force else None

        return self._commit(retracting)

    def undo(
        self, tab: str, retracts: Sequence[int] = (), *, earlier: bool = False
    ) -> Contradiction | bool:
        """Take back this tab's last entry, and ask its question again."""

        def undoing(log: AnswerLog) -> StoreEntry:
            if not (last := log.to_undo(self.ownership(tab, earlier=earlier))):
                raise CorefError("this tab has nothing to undo")
            return StoreEntry(tab, retracts=tuple(retracts), undoes=last)

        outcome = self._commit(undoing)
        if not isinstance(outcome, Contradiction):
            *before, entry = self.log.entries
            undone = before[entry.undoes - 1].answer if entry.undoes else None
            is_asked = undone and (not undone.edit or undone.kind == "majority")
            self._move_on(undone.question if undone and is_asked else None)
        return outcome

    def redo(self, tab: str, retracts: Sequence[int] = ()) -> Contradiction | bool:
        def redoing(log: AnswerLog) -> StoreEntry:
            if not (undo := log.to_redo(self.ownership(tab))):
                raise CorefError("this tab has nothing to redo")
            return StoreEntry(tab, retracts=tuple(retracts), undoes=undo)

        outcome = self._commit(redoing)
        self._move_on()
        return outcome

    def ownership(self, tab: str, *, earlier: bool = True) -> Callable[[int], bool]:
        """Whether an entry is this tab's or, with `earlier`, its author's from a sitting before."""

        def is_own(number: int) -> bool:
            entry, author = self.log.entries[number - 1], self.author
            is_alike = entry.author == author or (entry.author.is_program and author.is_program)
            return entry.tab == tab or (earlier and number <= self._found and is_alike)

        return is_own

    def _commit(self, draft: Callable[[AnswerLog], StoreEntry | None]) -> Contradiction | bool:
        proposed = self.log

        def decide(log: AnswerLog) -> StoreEntry | None:
            nonlocal proposed
            self.log = proposed = log
            if not (drafted := draft(log)):
                return None
            # An answer that is carried over from a saved state keeps its author.
            author = (drafted.answer and drafted.answer.author) or self.author
            answer = drafted.answer and replace(drafted.answer, author=author)
            now = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}"
            signed = replace(drafted, answer=answer, author=author, time=now)
            entry = self.store.rows.checked(len(log.entries) + 1, signed)
            proposed = log.adding([entry])
            if any(known.unfounded for known in proposed.constraints.values()):
                raise CorefError("a later edit builds on this one; undo that first")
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
