"""A person labelling the links that the learner asks about."""

from secrets import randbits

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Question
from corefviz.annotation.label.assignment import Assignment
from corefviz.annotation.label.learner import Learner
from corefviz.annotation.questioning import Questioning
from corefviz.annotation.store import Store

_SMALLEST_BATCH = 5
_ANSWERS_PER_BATCH = 20
_SPARE_QUESTIONS = 200
"""For the time that retraining takes, and for those that other answers settle."""


class Session(Questioning):
    def __init__(self, assignment: Assignment, seed: int | None = 0) -> None:
        super().__init__(Store(assignment.store, assignment.texts))
        self.assignment = assignment
        self.learner = Learner(assignment.texts, randbits(32) if seed is None else seed)

    def _questions(self, ledger: AnswerLog) -> list[Question]:
        count = self._batch(len(ledger.entries)) + _SPARE_QUESTIONS
        return self.learner.questions(ledger, self.assignment.strategy, count)

    def _still_open(self, question: Question) -> Question | None:
        return self.ledger.about(question.document).still_open(question)

    def _batch(self, entries: int) -> int:
        return max(_SMALLEST_BATCH, entries // _ANSWERS_PER_BATCH)
