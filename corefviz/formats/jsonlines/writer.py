"""Writing jsonlines: the record that a document came in, or else one as e2e-coref reads it."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from corefviz.formats.fields import (
    DERIVED_FIELDS,
    ENTITY_FIELDS,
    entity_fields,
    has_exclusive_ends,
    is_prediction,
)
from corefviz.formats.jsonlines.tokens import Tokens
from corefviz.model import Document


def jsonlines_lines(documents: Sequence[Document]) -> Iterator[str]:
    records = list(map(_record, documents))
    has_predictions = any(map(is_prediction, records))
    for document, record in zip(documents, records, strict=True):
        for name in _outdated(record):
            del record[name]
        field = entity_fields(record)[0] or "clusters"
        if has_predictions and not is_prediction(record):
            # In such a file, plain clusters would be taken for gold.
            record.pop(field, None)
            field = ENTITY_FIELDS[0]
        tokens, shift = Tokens(record), has_exclusive_ends(record, field)
        pieces = ([tokens.pieces(span) for span in entity] for entity in document.entities)
        record[field] = [[[a, b + shift] for a, b in spans if a >= 0] for spans in pieces]
        yield json.dumps(record, ensure_ascii=False)


def jsonlines_losses(document: Document) -> str | None:
    record = _record(document)
    filled = [name for name in _outdated(record) if record[name]]
    return "the fields " + ", ".join(filled) if filled else None


def _outdated(record: dict[str, Any]) -> list[str]:
    kept = entity_fields(record)
    return [name for name in DERIVED_FIELDS + ENTITY_FIELDS if name in record and name not in kept]


def _record(document: Document) -> dict[str, Any]:
    original = document.original_in("jsonlines")
    if original and original.lines:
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
        # e2e-coref cannot do without them.
        speakers = document.layers.speakers or ("",) * len(document.words)
        record["speakers"] = by_sentence(tuple(name or "-" for name in speakers))
    if document.raw and not document.raw.is_rebuilt:
        record["text"] = document.raw.text
    return record
