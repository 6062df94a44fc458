"""A store's entries in memory, and the answers that count after all retracting and undoing."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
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
        undone = set[int | None]()
        for number in range(len(entries), 0, -1):
            if number not in undone:
                undone.add(entries[number - 1].undoes)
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
        return cls(list(map(StoreEntry.of, answers)))

    def adding(self, entries: Sequence[StoreEntry]) -> "AnswerLog":
        return AnswerLog((*self.entries, *entries), self.constraints) if entries else self

    def about(self, document: str) -> Constraints:
        return self.constraints.get(document, _NO_CONSTRAINTS)

    @cached_property
    def distinct(self) -> list[Answer]:
        """In order. Two tabs may have stored the same answer, but an edit may have undone it."""
        distinct, seen = [], set[Answer]()
        for answer in self.answers.values():
            if answer.edit:
                seen.clear()
            elif answer in seen:
                continue
            else:
                seen.add(answer)
            distinct.append(answer)
        return distinct

    @property
    def given(self) -> list[Answer]:
        """The distinct answers that count."""
        return [answer for answer in self.distinct if answer.counts]

    @property
    def is_adjudication(self) -> bool:
        """Then the annotators' work stands, and nothing is learned."""
        return any(entry.author.adjudicates for entry in self.entries)

    @property
    def contradiction(self) -> dict[int, Answer]:
        chain = next((i.contradiction for i in self.constraints.values() if i.contradiction), ())
        return {number: self.answers[number] for number in chain}

    def to_undo(self, is_own: Callable[[int], bool]) -> int | None:
        """The latest of someone's entries that can be taken back."""
        newest_first = reversed(self._in_force.items())
        return next((n for n, entry in newest_first if not entry.undoes and is_own(n)), None)

    def to_redo(self, is_own: Callable[[int], bool]) -> int | None:
        """Someone's latest undo, unless they have gone on since."""
        for number, entry in reversed(self._in_force.items()):
            if is_own(number) and not (entry.undoes and self.entries[entry.undoes - 1].undoes):
                return number if entry.undoes else None
        return None
