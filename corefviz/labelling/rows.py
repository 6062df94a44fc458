"""Entries as rows of the store, and back. Label's stores have version 1, and a review's 2."""

import hashlib
import json
from typing import Any, ClassVar, get_args

from corefviz.labelling.answers import Answer, Kind, Question, StoreEntry
from corefviz.model import CorefError, Corpus, Document, Span, check_choice, in_reading_order


class Rows:
    """Refuses what no question on these documents could have led to."""

    version: ClassVar[int] = 1
    command: ClassVar[str] = "label"
    span_columns: ClassVar[tuple[str, ...]] = ("mention", "offered", "chosen", "rejected")
    kinds: ClassVar[tuple[str, ...]] = ("links", "not a mention", "skip")
    fingerprinted: ClassVar[str] = "words or mentions"
    advice: ClassVar[str] = ""
    """For a store of other documents."""

    def __init__(self, texts: Corpus) -> None:
        self.columns = ", ".join(("tab, retracts, undoes, kind, document", *self.span_columns))
        self.fingerprints = {
            text.label: hashlib.sha256(
                json.dumps(self._content(text), separators=(",", ":")).encode()
            ).hexdigest()
            for text in texts
        }
        self._texts = {text.label: text for text in texts}
        self._places = {
            text.label: {span: place for place, span in enumerate(in_reading_order(text.mentions))}
            for text in texts
        }

    def row_of(self, entry: StoreEntry) -> tuple[object, ...]:
        start = entry.tab, json.dumps(entry.retracts), entry.undoes
        if not (answer := entry.answer):
            return *start, *[None] * (2 + len(self.span_columns))
        fields = vars(answer) | vars(answer.question)
        spans = (json.dumps(fields[column]) for column in self.span_columns)
        return *start, answer.kind, answer.question.document, *spans

    def entry(
        self, number: int, tab: str, retracts: str, undoes: Any, kind: Any, name: str, *spans: str
    ) -> StoreEntry:
        answer = None
        if kind is not None:
            mention, offered, chosen, rejected, *later = map(json.loads, spans)
            also, boundary = later or ((), None)
            answer = Answer(
                as_question(name, mention, offered),
                kind,
                chosen and as_span(chosen),
                tuple(map(as_span, rejected)),
                tuple(map(as_span, also)),
                boundary and as_span(boundary),
            )
        return self.checked(number, StoreEntry(tab, answer, tuple(json.loads(retracts)), undoes))

    def checked(self, number: int, entry: StoreEntry) -> StoreEntry:
        targets = (*entry.retracts, *([] if entry.undoes is None else [entry.undoes]))
        if not all(target in range(1, number) for target in targets):
            raise CorefError("there is no such answer to take back")
        if entry.answer:
            check_choice("an answer's kind", entry.answer.kind, self.kinds)
            self._check_spans(entry.answer)
        return entry

    def _content(self, text: Document) -> object:
        return [text.words, text.mentions]

    def _check_spans(self, answer: Answer) -> None:
        question, places = answer.question, self._places.get(answer.question.document, {})
        own = places.get(question.mention, 0)
        earlier = (*question.offered, *(span for span, _ in answer.links))
        is_sound = question.offered and all(places.get(span, own) < own for span in earlier)
        if not is_sound or (answer.kind == "not a mention" and answer.chosen not in places):
            raise CorefError(f"the answer is not about earlier mentions of {question.document}")


class ReviewRows(Rows):
    """Any span will do, so that the answers outlast a change of systems."""

    version, command, fingerprinted = 2, "review", "words"
    span_columns = (*Rows.span_columns, "also", "boundary")
    kinds = get_args(Kind)
    advice = "; give the files that it was begun with, the key too, or name another path"

    def _content(self, text: Document) -> object:
        return [text.words]

    def _check_spans(self, answer: Answer) -> None:
        question, text = answer.question, self._texts.get(answer.question.document)
        linked = [span for span, _ in answer.links]
        spans = (question.mention, answer.mention, *question.offered, *linked)
        is_inside = text and all(0 <= first <= last < len(text.words) for first, last in spans)
        is_struck = answer.kind == "not a mention" or answer.boundary
        is_sound = answer.struck == (question.mention if is_struck else None)
        if (
            not (is_inside and is_sound)
            or answer.mention in linked
            or answer.boundary == question.mention
        ):
            raise CorefError(f"the answer is not about spans of {question.document}")


def as_question(document: str, mention: list[int], offered: list[list[int]]) -> Question:
    return Question(document, as_span(mention), tuple(map(as_span, offered)))


def as_span(ends: list[int]) -> Span:
    first, last = ends
    return first, last
