"""A store's entries as SQLite rows and back, in each version of the store."""

import hashlib
import json
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any, ClassVar, get_args

from corefviz.annotation.answers import Answer, Author, Edit, EditKind, Kind, Question, StoreEntry
from corefviz.formats.alignment import Alignment
from corefviz.formats.parsing.spelling import Spelling, has_words
from corefviz.model import (
    CorefError,
    Corpus,
    Document,
    Shaped,
    Span,
    check_choice,
    in_reading_order,
)


class Rows(ABC):
    """What all versions share. It refuses what no question on the documents could have led to."""

    version: ClassVar[int]
    command: ClassVar[str]
    """The one that makes and opens such a store."""
    span_columns: ClassVar[tuple[str, ...]]
    added_columns: ClassVar[Mapping[int, tuple[str, ...]]] = {}
    """For each earlier version that it opens, the columns that the next one added."""
    kinds: ClassVar[tuple[str, ...]]
    mismatch: ClassVar[str]
    """What differs in a document whose fingerprint does."""
    advice: ClassVar[str] = ""
    """What to do about a store of other documents."""

    def __init__(self, texts: Corpus) -> None:
        self.texts = texts
        self.fingerprints = {
            text.label: hashlib.sha256(
                json.dumps(self._content(text), separators=(",", ":")).encode()
            ).hexdigest()
            for text in texts
        }
        self._texts = {text.label: text for text in texts}
        self._labels = {label: label for label in self._texts}
        """By the name that each has in the store."""

    def adopt_names(self, stored: Mapping[str, str]) -> dict[str, str]:
        """Our fingerprints, by the names that a store with these has for our documents."""
        return self.fingerprints

    def row_of(self, entry: StoreEntry) -> dict[str, Any]:
        """By column. Those that are left out are NULL."""
        row = {"tab": entry.tab, "retracts": json.dumps(entry.retracts), "undoes": entry.undoes}
        row |= {"time": entry.time} if entry.time else {}
        if not (answer := entry.answer):
            return row
        label, fields = answer.question.document, vars(answer) | vars(answer.question)
        write = partial(self._written, label)

        def cell(column: str) -> str:
            own, is_list = fields[column], column in ("offered", "rejected", "also")
            return json.dumps(list(map(write, own)) if is_list else own and write(own))

        name = next(name for name, own in self._labels.items() if own == label)
        spans = {column: cell(column) for column in self.span_columns}
        return {**row, "kind": answer.kind, "document": name, **spans}

    def entry(self, number: int, row: Mapping[str, Any]) -> StoreEntry:
        """The row may be of an earlier version, and lack the later columns."""
        roles = (bool(row.get(column)) for column in ("is_program", "adjudicates"))
        answer, author = None, Author(row.get("author") or "", *roles)
        if row.get("kind") is not None:
            mention, offered, chosen, rejected, *later = (
                json.loads(row[column]) for column in self.span_columns
            )
            also, boundary = later or ((), None)
            read = partial(self._read, label := self._labels[row["document"]])
            answer = Answer(
                Question(label, read(mention), tuple(map(read, offered))),
                row["kind"],
                chosen and read(chosen),
                tuple(map(read, rejected)),
                tuple(map(read, also)),
                boundary and read(boundary),
                read_edit(json.loads(row["edit"]), read) if row.get("edit") else None,
                author,
            )
        retracts, time = tuple(json.loads(row["retracts"])), row.get("time", "")
        entry = StoreEntry(row["tab"], answer, retracts, row["undoes"], author, time)
        return self.checked(number, entry)

    def checked(self, number: int, entry: StoreEntry) -> StoreEntry:
        targets = (*entry.retracts, *([] if entry.undoes is None else [entry.undoes]))
        if not all(target in range(1, number) for target in targets):
            raise CorefError("there is no such answer to take back")
        if entry.answer:
            check_choice("an answer's kind", entry.answer.kind, self.kinds)
            self._check_spans(entry.answer)
        return entry

    @abstractmethod
    def _content(self, text: Document) -> object:
        """What a document's fingerprint is made from."""

    @abstractmethod
    def _written(self, label: str, span: Span) -> list[int]: ...

    @abstractmethod
    def _read(self, label: str, ends: list[int]) -> Span: ...

    @abstractmethod
    def _check_spans(self, answer: Answer) -> None: ...


class LabelRows(Rows):
    """Version 1 counts tokens, and holds only answers about the documents' given mentions."""

    version, command, mismatch = 1, "label", "words or mentions"
    span_columns = ("mention", "offered", "chosen", "rejected")
    kinds = ("links", "not a mention", "skip")

    def __init__(self, texts: Corpus) -> None:
        super().__init__(texts)
        self._places = {
            text.label: {span: place for place, span in enumerate(in_reading_order(text.mentions))}
            for text in texts
        }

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


class InsideTokenError(CorefError):
    """A stored span, which is sound, cannot be put on these tokens."""


class _Letters:
    """Where the text is unknown, each token counts as one letter."""

    def __init__(self, text: Document) -> None:
        count = len(text.words)
        self.content: str | int = count
        self.starts: Sequence[int] = range(count)
        self.ends: Sequence[int] = range(1, count + 1)
        if has_words(text):
            spelling = Spelling(text)
            self.content, self.starts, self.ends = spelling.letters, spelling.starts, spelling.ends


class ReviewRows(Rows):
    """It counts letters, so the answers outlast a change of systems or of the key.

    Version 3 is version 2 with edits and authors.
    """

    version, command, mismatch = 3, "review", "words"
    added_columns = MappingProxyType(
        {2: ("edit TEXT", "author TEXT", "is_program INTEGER", "adjudicates INTEGER")}
    )
    span_columns = (*LabelRows.span_columns, "also", "boundary")
    kinds = (*get_args(Kind), *get_args(EditKind))
    advice = "; give the files that it was begun with, or name another path"

    def __init__(self, texts: Corpus) -> None:
        self._letters = {text.label: _Letters(text) for text in texts}
        super().__init__(texts)

    def adopt_names(self, stored: Mapping[str, str]) -> dict[str, str]:
        """A document that goes by another name now is known by its text, unless that repeats."""
        names, labels = defaultdict(list), defaultdict(list)
        for name in stored.keys() - self.fingerprints.keys():
            names[stored[name]].append(name)
        for label in self.fingerprints.keys() - stored.keys():
            labels[self.fingerprints[label]].append(label)
        earlier = {
            own[0]: names[text][0]
            for text, own in labels.items()
            if len(own) == len(names[text]) == 1
        }
        self._labels = {earlier.get(label, label): label for label in self.fingerprints}
        return {name: self.fingerprints[label] for name, label in self._labels.items()}

    def row_of(self, entry: StoreEntry) -> dict[str, Any]:
        row = super().row_of(entry)
        if entry.answer and (edit := entry.answer.edit):
            write = partial(self._written, entry.answer.question.document)
            row["edit"] = json.dumps(edit_record(edit, write), separators=(",", ":"))
        return row | dict(zip(("author", "is_program", "adjudicates"), entry.author, strict=True))

    def _content(self, text: Document) -> object:
        return [self._letters[text.label].content]

    def _written(self, label: str, span: Span) -> list[int]:
        """Two more numbers count the tokens without a letter at each end, such as line breaks."""
        own, (first, last) = self._letters[label], span
        start, end = own.starts[first], own.ends[last]
        blanks = [bisect_right(own.starts, start) - 1 - first, last - bisect_left(own.ends, end)]
        return [start, end, *blanks * any(blanks)]

    def _read(self, label: str, ends: list[int]) -> Span:
        own, (start, end, *blanks) = self._letters[label], ends
        before, after = blanks or (0, 0)
        if not 0 <= start <= end <= own.ends[-1]:
            raise ValueError(ends)
        firsts = range(bisect_left(own.starts, start), bisect_right(own.starts, start))
        lasts = range(bisect_left(own.ends, end), bisect_right(own.ends, end))
        if not (firsts and lasts):
            words = Spelling(self._texts[label]).quote(start, end)
            raise InsideTokenError(
                f"is about a part of {words} in {label}, which none of these systems has as a "
                "mention; give the system that found it too"
            )
        return max(firsts[0], firsts[-1] - before), min(lasts[-1], lasts[0] + after)

    def _check_spans(self, answer: Answer) -> None:
        question, text = answer.question, self._texts.get(answer.question.document)
        linked = [span for span, _ in answer.links]
        spans = (question.mention, answer.mention, *question.offered, *linked)
        is_inside = text and all(0 <= first <= last < len(text.words) for first, last in spans)
        is_denied = answer.kind == "not a mention" or answer.boundary
        is_sound = answer.non_mention == (question.mention if is_denied else None)
        is_circular = answer.mention in linked or answer.boundary == question.mention
        is_edit = answer.kind in get_args(EditKind)
        if not (is_inside and is_sound) or is_circular or is_edit != bool(answer.edit):
            raise CorefError(f"the answer is not about spans of {question.document}")


VERSIONS = {
    version: rows
    for rows in (LabelRows, ReviewRows)
    for version in (*rows.added_columns, rows.version)
}


def edit_record(edit: Edit, write: Callable[[Span], Sequence[int]]) -> dict[str, Any]:
    """For JSON. `write` gives the form of a plain span."""

    def written(span: Span) -> object:
        if not isinstance(span, Shaped):
            return write(span)
        pieces = [[[write((token, token)), rank] for token, rank in own] for own in span.pieces]
        return {"pieces": pieces, "copy": span.copy}

    return {name: value for name, value in vars(edit.with_spans(written)).items() if value}


def read_edit(record: Mapping[str, Any], read: Callable[[list[int]], Span]) -> Edit:
    """A record that makes no sense raises a KeyError, a TypeError or a ValueError."""

    def span_of(own: Any) -> Span:
        if not isinstance(own, dict):
            return read(own)
        nodes = ([(read(ends)[0], int(rank)) for ends, rank in piece] for piece in own["pieces"])
        return Shaped([(first, last) for first, last in nodes], int(own["copy"]))

    def is_on_tokens(own: Any) -> bool:
        try:
            span_of(own)
        except InsideTokenError:
            return False
        return True

    edit = Edit(**record)
    if not all(isinstance(text, str) for _, text in (*edit.names, *edit.comments)):
        raise TypeError(record)
    try:
        return edit.with_spans(span_of)
    except InsideTokenError:
        # Nobody spoke of a mention that only came along, so it may go with its system.
        held = tuple((anchor, tuple(filter(is_on_tokens, own))) for anchor, own in edit.held)
        return replace(edit, held=held, passage=None, seen=()).with_spans(span_of)


def carried_over(answers: Iterable[Answer], old: Corpus, new: Corpus) -> tuple[Answer, ...]:
    """The answers on the new tokens and names, or none if any is not about the new texts."""
    before, now = ReviewRows(old), ReviewRows(new)
    found = now.adopt_names(before.fingerprints)
    carried = []
    for answer in answers:
        name = answer.question.document
        if found.get(name) != before.fingerprints[name]:
            return ()
        try:
            carried.append(now.entry(1, before.row_of(StoreEntry.of(answer))).answer)
        except CorefError:
            return ()
    return tuple(filter(None, carried))


def texts_of(alignment: Alignment) -> Corpus:
    """The documents that a review's store is about, by their labels."""
    found = (document for document in alignment.documents if any(document.present))
    bare = (replace(d.text.with_entities(()), name=d.labels[0], part=0) for d in found)
    return Corpus("review", tuple(bare))
