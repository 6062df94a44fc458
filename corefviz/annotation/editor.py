"""Edits in a session: each is stored at once, and shows before anything is learned from it."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple, Protocol

from corefviz.annotation.adjudication.adjudicator import AdjudicatedCorpus
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer
from corefviz.annotation.constraints import Constraints
from corefviz.annotation.edits import Draft, EditedEntities
from corefviz.annotation.session import Contradiction, Questioner, Session
from corefviz.cast.names import Names
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import CorefError, Document, Partition, Span

_STATES_KEPT = 100
"""For each document, so that an undo has nothing to compute."""


class Result(Protocol):
    """What a questioner has made of a log."""

    log: AnswerLog

    def resolved(self, label: str, known: Constraints) -> Partition:
        """A document's entities under these answers, which may be newer than the log."""

    def found(self, label: str) -> Container[Span]:
        """The spans that any system has."""

    def aligned(self, label: str) -> AlignedDocument: ...


class Resolving(Questioner, Protocol):
    @property
    def corpus(self) -> Result:
        """As of the last retraining."""


class Outcome(NamedTuple):
    answer: Answer | None
    """The one that was made, undone or redone. None if nothing changed."""
    replaced: list[Answer]
    """The earlier ones that it overrules, wholly or in part."""


class Editor:
    """An edit that cannot be made raises a CorefError, and changes nothing."""

    def __init__(self, session: Session[Resolving]) -> None:
        self.session = session
        self._names = {text.label: Names(text) for text in session.store.texts}
        self._states: dict[str, dict[tuple[int, ...], Partition]] = defaultdict(dict)
        """By document, and then by the numbers of the answers in force. The newest come last."""
        self._current: dict[str, tuple[Result, EditedEntities]] = {}

    def names(self, label: str) -> Names:
        if label not in self._names:
            raise CorefError(f"there is no document named {label!r}")
        return self._names[label]

    def current(self, label: str) -> EditedEntities:
        """What was last learned, with the edits since."""
        self.names(label)
        result, known = self.session.questioner.corpus, self.session.log.about(label)
        seen, shown = self._current.get(label, (None, None))
        if seen is not result:
            learned = result.log.about(label)
            self._keep(label, learned, result.resolved(label, learned))
        elif shown and shown.known is known:
            return shown
        entities = self._edited(label, known, shown)
        if entities is None:
            entities = result.resolved(label, known)
        self._keep(label, known, entities)
        self._current[label] = result, EditedEntities(entities, known)
        return self._current[label][1]

    def document(self, label: str) -> Document:
        """The current entities, with the names and comments of the files and of the edits."""
        shown, aligned = self.current(label), self.session.questioner.corpus.aligned(label)
        return aligned.annotated(shown.entities, names=shown.names, comments=shown.comments)

    def add(self, tab: str, label: str, span: Span, to: Span | None = None) -> Outcome:
        self._check_inside(label, [span])
        return self._edit(tab, label, [to] if to else [], lambda draft: draft.add(span, to))

    def remove(self, tab: str, label: str, spans: Sequence[Span]) -> Outcome:
        return self._edit(tab, label, _some(spans), lambda draft: draft.remove(spans))

    def set_boundary(self, tab: str, label: str, span: Span, extent: Span) -> Outcome:
        self._check_inside(label, [extent])
        return self._edit(tab, label, [span], lambda draft: draft.set_boundary(span, extent))

    def move(self, tab: str, label: str, spans: Sequence[Span], to: Span) -> Outcome:
        return self._edit(tab, label, [*_some(spans), to], lambda draft: draft.move(spans, to))

    def join(self, tab: str, label: str, span: Span, other: Span) -> Outcome:
        return self._edit(tab, label, [span, other], lambda draft: draft.join(span, other))

    def split(self, tab: str, label: str, spans: Sequence[Span]) -> Outcome:
        return self._edit(tab, label, _some(spans), lambda draft: draft.split(spans))

    def rename(self, tab: str, label: str, span: Span, name: str) -> Outcome:
        return self._edit(tab, label, [span], lambda draft: draft.rename(span, name))

    def comment(self, tab: str, label: str, span: Span, text: str) -> Outcome:
        return self._edit(tab, label, [span], lambda draft: draft.comment(span, text))

    def dismiss(self, tab: str, label: str, span: Span, other: Span) -> Outcome:
        return self._edit(tab, label, [span, other], lambda draft: draft.dismiss(span, other))

    def accept_majority(self, tab: str, label: str) -> Outcome:
        corpus, made = self.session.questioner.corpus, list[Answer | None]()
        self.names(label)
        if not isinstance(corpus, AdjudicatedCorpus):
            raise CorefError("only an adjudication has disputes for the majority to decide")

        def drafting(log: AnswerLog) -> Answer | None:
            made.append(corpus.documents[label].by_majority(label, log.about(label)))
            return made[-1]

        _check_saved(self.session.edit(tab, drafting))
        return Outcome(made[-1], [])

    def undo(self, tab: str) -> Outcome:
        """It reaches back into the same author's earlier sittings."""
        return self._travelled(self.session.undo(tab, earlier=True))

    def redo(self, tab: str) -> Outcome:
        return self._travelled(self.session.redo(tab))

    def _edit(
        self, tab: str, label: str, spans: Sequence[Span], make: Callable[[Draft], Answer | None]
    ) -> Outcome:
        self._check_inside(label, spans)
        outcome = Outcome(None, [])

        def drafting(log: AnswerLog) -> Answer | None:
            nonlocal outcome
            shown, found = self.current(label), self.session.questioner.corpus.found(label)
            lacking = (span for span in dict.fromkeys(spans) if span not in shown.entity_of)
            revived = [span for span in lacking if span in found or span in shown.known.judged]
            if answer := make(Draft(shown, self.names(label), revived)):
                outcome = Outcome(answer, shown.known.overruled_by(answer))
            return answer

        _check_saved(self.session.edit(tab, drafting))
        return outcome

    def _travelled(self, written: Contradiction | bool) -> Outcome:
        _check_saved(written)
        entries = self.session.log.entries
        entry = entries[-1]
        while entry.undoes:
            entry = entries[entry.undoes - 1]
        subject = entries[entry.retracts[0] - 1] if entry.retracts and not entry.answer else entry
        return Outcome(subject.answer, [])

    def _edited(
        self, label: str, known: Constraints, shown: EditedEntities | None
    ) -> Partition | None:
        """From the latest state that only edits have followed, if there is one."""
        states, numbers, edits = self._states[label], list(known.answers), []
        while (start := states.get(tuple(numbers))) is None:
            last = known.answers[numbers.pop()] if numbers else None
            if not last or (last.counts and not last.edit) or last.kind == "majority":
                return None
            edits += [last.edit] if last.edit else []
        # The entities that were on show have their mentions numbered already.
        before = shown if shown and shown.entities is start else EditedEntities(start, known)
        return before.after(reversed(edits)) if edits else start

    def _keep(self, label: str, known: Constraints, entities: Partition) -> None:
        states, numbers = self._states[label], tuple(known.answers)
        states.pop(numbers, None)
        states[numbers] = entities
        if len(states) > _STATES_KEPT:
            del states[next(iter(states))]

    def _check_inside(self, label: str, spans: Iterable[Span]) -> None:
        count = len(self.names(label).text.words)
        for span in spans:
            if type(span) is tuple and not 0 <= span[0] <= span[1] < count:
                fault = "ends before it starts" if span[1] < span[0] else "is outside the text"
                raise CorefError(
                    f"{label}: the span {span} {fault}; its tokens count from 0 to {count - 1:,}"
                )


def _some(spans: Sequence[Span]) -> Sequence[Span]:
    if not spans:
        raise CorefError("choose at least one mention")
    return spans


def _check_saved(written: Contradiction | bool) -> None:
    if isinstance(written, Contradiction):
        numbers = ", ".join(str(number) for number in written.chain if number != written.new)
        raise CorefError(f"not saved: that would contradict entries {numbers} of the store")
