"""JSON that has the text itself and counts its characters, as fastcoref and LingMess write it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from corefviz.formats.fields import entity_fields, with_known_fields
from corefviz.formats.format import Format, InputFile, Sign, Writer
from corefviz.formats.jsonlines.tokens import WORD_FIELDS
from corefviz.formats.prose import MarkedStretch, document_from_text, guess_sentences
from corefviz.formats.records import Entry, Record, entries, first_record_shows, read_entries
from corefviz.formats.span_lists import collect_spans, inclusive_span, numbered_pairs
from corefviz.formats.stretches import check_words_are_whole, raw_text_of, without_own_characters
from corefviz.model import Document, Stretch

_INCLUSIVE_FIELD = "clusters_char_offsets"
"""Maverick's, whose ends are included."""


def _counts_characters(record: Record) -> bool:
    """Beside a list of words, only if the first mention's string shows it."""
    text = record["text"]
    if not any(isinstance(record.get(field), list) for field in WORD_FIELDS):
        return isinstance(text, str | list)
    start, end = record["clusters"][0][0]
    return bool(text[start:end] == record["clusters_strings"][0][0])


def _parse(file: InputFile) -> list[Document]:
    found = list(entries(file.text, file.repairs.source))
    return read_entries(file, with_known_fields(found, file), partial(_document, file))


def _document(file: InputFile, entry: Entry, name: str) -> Document:
    record = entry.record
    text, (field, gold_field) = record.get("text"), entity_fields(record)
    if record.get(_INCLUSIVE_FIELD) and field in (None, "clusters_token_offsets"):
        field = _INCLUSIVE_FIELD
    if field is None:
        raise ValueError("there is a text, but no clusters of character offsets")
    if isinstance(text, list) and all(isinstance(word, str) for word in text):
        return _of_tokens(text, record[field], name, file, entry.line)
    if not isinstance(text, str):
        raise ValueError("there is no text, though the first record has one")

    def marked(field: str, strings: Any) -> list[MarkedStretch]:
        pairs = numbered_pairs(_as_pairs(record[field] or []), name, file.repairs, entry.line)
        shift = field == _INCLUSIVE_FIELD
        mentions = [MarkedStretch(str(n), a, b + shift, entry.line) for n, a, b in pairs]
        _check(text, [(mention.start, mention.end) for mention in mentions], strings)
        return mentions

    own = marked(field, None if gold_field else record.get("clusters_strings"))
    if gold_field is None:
        return document_from_text(name, text, own, file.repairs)
    gold = marked(gold_field, None)
    both = document_from_text(name, text, [*own, *gold]).raw
    assert both
    system, key = (
        document_from_text(name, text, m, file.repairs, both.offsets) for m in (own, gold)
    )
    return replace(system, gold=key.entities)


def _as_pairs(value: Any, depth: int = 2) -> Any:
    """A mention may be an object with a start and an end."""
    if depth and isinstance(value, list):
        return [_as_pairs(each, depth - 1) for each in value]
    is_mention = isinstance(value, dict) and value.keys() >= {"start", "end"}
    return [value["start"], value["end"]] if is_mention else value


def _of_tokens(words: list[str], clusters: Any, name: str, file: InputFile, line: int) -> Document:
    """Given tokens, fastcoref counts those instead, and still excludes the end."""
    entities = collect_spans(
        clusters, name, file.repairs, line, lambda a, b: inclusive_span(a, b - 1, len(words))
    )
    starts = guess_sentences(words, [span for entity in entities for span in entity])
    return Document(name, tuple(words), entities, starts)


def _check(text: str, stretches: list[Stretch], strings: Any) -> None:
    """Offsets that count something else would give a wrong score without a sign."""
    for start, end in stretches:
        if not 0 <= start < end <= len(text):
            raise ValueError(f"[{start}, {end}] is no stretch of its {len(text):,} characters")
    is_nested = isinstance(strings, list) and all(isinstance(each, list) for each in strings)
    said = [string for entity in strings for string in entity] if is_nested else []
    if len(said) != len(stretches):
        check_words_are_whole(text, stretches)
        return
    for (start, end), string in zip(stretches, said, strict=True):
        if text[start:end].split() != str(string).split():
            raise ValueError(
                f"[{start}, {end}] is {text[start:end]!r:.60}, but clusters_strings has "
                f"{string!r:.60}; offsets must count this text's characters, the end excluded"
            )


def _lines(documents: Sequence[Document]) -> Iterator[str]:
    for document in documents:
        raw = raw_text_of(document)
        clusters = [list(map(raw.stretch, entity)) for entity in document.entities]
        names = {"document_id": document.name} if document.is_named else {}
        record = {
            **names,
            **({"part_id": document.part} if document.part and names else {}),
            "text": raw.text,
            "clusters": clusters,
            "clusters_strings": [[raw.text[a:b] for a, b in entity] for entity in clusters],
        }
        yield json.dumps(record, ensure_ascii=False)


FORMAT = Format(
    name="offsets",
    label="character-offset JSON",
    signs={Sign.DIALECT: first_record_shows("text", _counts_characters)},
    read=_parse,
    writer=Writer(
        (".json", ".jsonl"), _lines, cannot_hold=without_own_characters, holds_tokens=False
    ),
    has_fields=True,
)
