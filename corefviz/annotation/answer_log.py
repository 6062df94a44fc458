"""A store's entries in memory, and the answers that count after all retracting and undoing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from corefviz.annotation.answers import Answer, StoreEntry
from corefviz.annotation.constraints import Constraints

_NO_CONSTRAINTS = Constraints({})


class AnswerLog:
    """It never changes, so another thread can learn from it while the person goes on."""

    def __init__(
        self, entries: Sequence[StoreEntry] = (), reusable: Mapping[str, Constraints] | None = None
    ) -> None:
        self.entries = tuple(entries)
        undone = {entry.undoes for entry in entries}
        kept = {n: entry for n, entry in enumerate(entries, 1) if n not in undone}
        retracted = {number for entry in kept.values() for number in entry.retracts}
        self._in_force = {n: entry for n, entry in kept.items() if n not in retracted}
        self.answers = {n: entry.answer for n, entry in self._in_force.items() if entry.answer}
        by_document: dict[str, dict[int, Answer]] = defaultdict(dict)
        for number, answer in self.answers.items():
            by_document[answer.question.document][number] = answer
        self.constraints: dict[str, Constraints] = {}
        for label, answers in by_document.items():
            old = (reusable or {}).get(label)
            self.constraints[label] = (
                old if old and old.answers == answers else Constraints(answers)
            )

    @classmethod
    def of(cls, answers: Iterable[Answer]) -> "AnswerLog":
        return cls([StoreEntry("", answer) for answer in answers])

    def adding(self, entries: Sequence[StoreEntry]) -> "AnswerLog":
        return AnswerLog((*self.entries, *entries), self.constraints) if entries else self

    def about(self, document: str) -> Constraints:
        return self.constraints.get(document, _NO_CONSTRAINTS)

    @cached_property
    def distinct(self) -> list[Answer]:
        """Each answer once and in order, as two tabs may have stored the same one."""
        return list(dict.fromkeys(self.answers.values()))

    @property
    def given(self) -> list[Answer]:
        """The distinct answers, without the skips."""
        return [answer for answer in self.distinct if answer.kind != "skip"]

    @property
    def contradiction(self) -> dict[int, Answer]:
        chain = next((i.contradiction for i in self.constraints.values() if i.contradiction), ())
        return {number: self.answers[number] for number in chain}

    def last_of(self, tab: str) -> int | None:
        """The entry that this tab's undo would take back."""
        newest_first = reversed(self._in_force.items())
        return next((n for n, entry in newest_first if entry.tab == tab and not entry.undoes), None)
