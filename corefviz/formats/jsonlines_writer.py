"""Writing jsonlines: the record that a document came in, or else one as e2e-coref reads it."""

import json
from collections.abc import Iterator
from typing import Any

from corefviz.formats.jsonlines import (
    PLAIN_FIELDS,
    PREDICTION_FIELDS,
    entity_field,
    has_exclusive_ends,
)
from corefviz.formats.jsonlines_tokens import Tokens
from corefviz.model import Document

_DERIVED_FIELDS = (
    "word_clusters",
    "head2span",
    "clusters_char_offsets",
    "clusters_token_text",
    "clusters_text_mentions",
    "characters",
)
"""They restate the entities that the record came with."""


def jsonlines_lines(document: Document) -> Iterator[str]:
    record = _record(document)
    field = entity_field(record) or "clusters"
    tokens, shift = Tokens(record), has_exclusive_ends(record, field)
    pieces = ([tokens.pieces(span) for span in entity] for entity in document.entities)
    clusters = [[[first, last + shift] for first, last in spans if first >= 0] for spans in pieces]
    for name in _outdated(record):
        del record[name]
    yield json.dumps(record | {field: clusters}, ensure_ascii=False)


def jsonlines_losses(document: Document) -> str | None:
    record = _record(document)
    filled = [name for name in _outdated(record) if record[name]]
    return "the fields " + ", ".join(filled) if filled else None


def _outdated(record: dict[str, Any]) -> list[str]:
    field = entity_field(record)
    rivals = PREDICTION_FIELDS if field in PREDICTION_FIELDS else PLAIN_FIELDS
    return [name for name in (*_DERIVED_FIELDS, *rivals) if name in record and name != field]


def _record(document: Document) -> dict[str, Any]:
    if original := document.original_in("jsonlines"):
        return dict(json.loads(original.lines[0]))

    def by_sentence(layer: tuple[str, ...]) -> list[list[str]]:
        return [list(layer[sentence.start : sentence.stop]) for sentence in document.sentences]

    # e2e-coref's key alone would not say where the name ends and the part begins.
    record: dict[str, Any] = {
        "doc_key": f"{document.name}_{document.part}",
        "document_id": document.name,
        "part_id": document.part,
    }
    if not document.is_open_ended:
        record["sentences"] = by_sentence(document.words)
    if document.layers.speakers:
        record["speakers"] = by_sentence(tuple(name or "-" for name in document.layers.speakers))
    return record
