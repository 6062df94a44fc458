"""Entries as rows of the store, and back. These are Label's, whose stores have version 1."""

import hashlib
import json
from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

from corefviz.annotation.answers import Answer, Question, StoreEntry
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
        self._labels = {label: label for label in self._texts}
        """By the name that each has in the store."""
        self._places = {
            text.label: {span: place for place, span in enumerate(in_reading_order(text.mentions))}
            for text in texts
        }

    def adopt_names(self, stored: Mapping[str, str]) -> dict[str, str]:
        """Our fingerprints, by the names that a store with these has for our documents."""
        return self.fingerprints

    def row_of(self, entry: StoreEntry) -> tuple[Any, ...]:
        start = entry.tab, json.dumps(entry.retracts), entry.undoes
        if not (answer := entry.answer):
            return *start, *[None] * (2 + len(self.span_columns))
        label, fields = answer.question.document, vars(answer) | vars(answer.question)
        write = partial(self._written, label)

        def cell(column: str) -> str:
            own, is_list = fields[column], column in ("offered", "rejected", "also")
            return json.dumps(list(map(write, own)) if is_list else own and write(own))

        name = next(name for name, own in self._labels.items() if own == label)
        return *start, answer.kind, name, *map(cell, self.span_columns)

    def entry(
        self, number: int, tab: str, retracts: str, undoes: Any, kind: Any, name: str, *spans: str
    ) -> StoreEntry:
        answer = None
        if kind is not None:
            mention, offered, chosen, rejected, *later = map(json.loads, spans)
            also, boundary = later or ((), None)
            read = partial(self._read, label := self._labels[name])
            answer = Answer(
                Question(label, read(mention), tuple(map(read, offered))),
                kind,
                chosen and read(chosen),
                tuple(map(read, rejected)),
                tuple(map(read, also)),
                boundary and read(boundary),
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

    def _written(self, label: str, span: Span) -> list[int]:
        return list(span)

    def _read(self, label: str, ends: list[int]) -> Span:
        first, last = ends
        return first, last

    def _check_spans(self, answer: Answer) -> None:
        question, places = answer.question, self._places.get(answer.question.document, {})
        own = places.get(question.mention, 0)
        earlier = (*question.offered, *(span for span, _ in answer.links))
        is_sound = question.offered and all(places.get(span, own) < own for span in earlier)
        if not is_sound or (answer.kind == "not a mention" and answer.chosen not in places):
            raise CorefError(f"the answer is not about earlier mentions of {question.document}")
