"""JSON that has the text itself and counts its characters, as fastcoref and LingMess write it."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from corefviz.formats.filetypes.jsonlines import WORD_FIELDS
from corefviz.formats.parsing.format import Format, InputFile, Sign, Writer
from corefviz.formats.parsing.json_annotation import annotation_of, read_annotation
from corefviz.formats.parsing.json_fields import entity_fields, no_entities_in, with_known_fields
from corefviz.formats.parsing.json_records import Entry, Record, first_record_shows, read_records
from corefviz.formats.parsing.mentions import Repairs
from corefviz.formats.parsing.offset_units import (
    Quote,
    check_words_are_whole,
    first_mismatch,
    fitting_count,
    words_at,
)
from corefviz.formats.parsing.prose import (
    CharMention,
    document_from_text,
    guess_sentences,
    raw_text_of,
    without_own_characters,
)
from corefviz.formats.parsing.span_lists import collect_spans, inclusive_span, numbered_pairs
from corefviz.model import Document

_INCLUSIVE_FIELD = "clusters_char_offsets"
"""Maverick's, whose ends are included."""
_STRING_FIELDS = ("clusters_strings", "clusters_token_text", "clusters_text_mentions")


def _counts_characters(record: Record) -> bool:
    """Beside a list of words, only if the first mention's string shows it."""
    text = record["text"]
    if not any(isinstance(record.get(field), list) for field in WORD_FIELDS):
        return isinstance(text, str | list)
    start, end = record["clusters"][0][0]
    return bool(text[start:end] == record["clusters_strings"][0][0])


def _document(file: InputFile, entry: Entry, name: str) -> Document:
    record = entry.record
    text, (field, gold_field) = record.get("text"), entity_fields(record)
    if record.get(_INCLUSIVE_FIELD) and field in (None, "clusters_token_offsets"):
        field = _INCLUSIVE_FIELD
    if field is None:
        raise no_entities_in(record)
    if isinstance(text, list) and all(isinstance(word, str) for word in text):
        return _of_tokens(text, record[field], name, file, entry.line)
    if not isinstance(text, str):
        raise ValueError("there is no text, though the first record has one")

    strings = None if gold_field else next(filter(None, map(record.get, _STRING_FIELDS)), None)
    pairs, quotes = _quotes(record, field, strings, name, file, entry.line)
    said = read_annotation(entry, field, pairs, file.repairs)
    gold_pairs, gold_quotes = (
        _quotes(record, gold_field, None, name, file, entry.line) if gold_field else ([], [])
    )
    quotes += gold_quotes
    if counting := fitting_count(text, quotes):
        text, quotes = counting.text, list(counting.quotes)
        if counting.remark:
            message = f"in document {name}, the offsets {counting.remark}, and are read so"
            file.repairs.note("other offsets", entry.line, message)
    _check(text, quotes)
    marked = [
        CharMention(entity, *quote.pieces[0], entry.line, said=said.get((first, last)))
        for (entity, first, last), quote in zip([*pairs, *gold_pairs], quotes, strict=True)
    ]
    own, gold = marked[: len(pairs)], marked[len(pairs) :]
    if gold_field is None:
        return document_from_text(name, text, own, file.repairs)
    both = document_from_text(name, text, marked, Repairs(file.repairs.source)).raw
    assert both
    system, key = (
        document_from_text(name, text, m, file.repairs, both.offsets) for m in (own, gold)
    )
    return replace(system, gold=key.entities)


def _quotes(
    record: Record, field: str, strings: Any, name: str, file: InputFile, line: int
) -> tuple[list[tuple[str, int, int]], list[Quote]]:
    """Each mention's entity and numbers, and its offsets with any words that the record quotes."""
    clusters, shift = record[field] or [], field == _INCLUSIVE_FIELD
    pairs = list(numbered_pairs(_map_mentions(_pair, clusters), name, file.repairs, line))
    said = _leaves(strings or _map_mentions(_own_words, clusters))
    if len(said) != len(pairs):
        said = [""] * len(pairs)
    quotes = [Quote([(a, b + shift)], words) for (_, a, b), words in zip(pairs, said, strict=True)]
    return pairs, quotes


def _map_mentions(change: Callable[[Any], Any], clusters: Any) -> Any:
    def in_entity(entity: Any) -> Any:
        return list(map(change, entity)) if isinstance(entity, list) else entity

    if isinstance(clusters, dict):
        return {name: in_entity(entity) for name, entity in clusters.items()}
    return list(map(in_entity, clusters)) if isinstance(clusters, list) else clusters


def _pair(mention: Any) -> Any:
    """A mention may be an object with a start and an end."""
    is_object = isinstance(mention, dict) and mention.keys() >= {"start", "end"}
    return [mention["start"], mention["end"]] if is_object else mention


def _own_words(mention: Any) -> Any:
    return mention.get("text") if isinstance(mention, dict) else None


def _leaves(strings: Any) -> list[str]:
    entities = list(strings.values()) if isinstance(strings, dict) else strings
    if not (isinstance(entities, list) and all(isinstance(each, list) for each in entities)):
        return []
    return [string for entity in entities for string in entity if isinstance(string, str)]


def _of_tokens(words: list[str], clusters: Any, name: str, file: InputFile, line: int) -> Document:
    """Given tokens, fastcoref counts those instead, and still excludes the end."""
    entities = collect_spans(
        clusters, name, file.repairs, line, lambda a, b: inclusive_span(a, b - 1, len(words))
    )
    starts = guess_sentences(words, [span for entity in entities for span in entity])
    return Document(name, tuple(words), entities, starts)


def _check(text: str, quotes: Sequence[Quote]) -> None:
    """Offsets that count something else would give a wrong score without a sign."""
    if odd := first_mismatch(text, quotes):
        [(start, end)] = odd.pieces
        if not 0 <= start < end <= len(text):
            raise ValueError(f"[{start}, {end}] is not within its {len(text):,} characters")
        raise ValueError(
            f"[{start}, {end}] is {words_at(text, odd)!r:.60}, but the record quotes "
            f"{odd.words!r:.60}; offsets must count this text's characters, the end excluded"
        )
    check_words_are_whole(text, [quote.pieces[0] for quote in quotes if not quote.words])


def _lines(documents: Sequence[Document]) -> Iterator[str]:
    for document in documents:
        raw = raw_text_of(document)
        pairs = {span: raw.char_range(span) for span in document.mentions}
        clusters = [[pairs[span] for span in entity] for entity in document.entities]
        names = {"document_id": document.name} if document.is_named else {}
        record = {
            **names,
            **({"part_id": document.part} if document.part and names else {}),
            "text": raw.text,
            "clusters": clusters,
            "clusters_strings": [[raw.text[a:b] for a, b in entity] for entity in clusters],
            **annotation_of(document, "clusters", pairs),
        }
        yield json.dumps(record, ensure_ascii=False)


FORMAT = Format(
    name="offsets",
    label="character-offset JSON",
    signs={Sign.DIALECT: first_record_shows("text", _counts_characters)},
    read=lambda file: read_records(file, _document, with_known_fields),
    writer=Writer(
        (".json", ".jsonl"), _lines, cannot_hold=without_own_characters, holds_tokens=False
    ),
    has_fields=True,
)
