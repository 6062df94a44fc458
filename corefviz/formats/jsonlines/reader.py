"""Reading jsonlines as e2e-coref, SpanBERT, wl-coref and Maverick write it: a record a document."""

import json
import re
from collections.abc import Iterator
from typing import Any

from corefviz.formats.format import InputFile
from corefviz.formats.jsonlines.tokens import Record, Tokens
from corefviz.formats.mentions import DocumentList, Repairs
from corefviz.formats.span_lists import collect_spans, unseen_words
from corefviz.model import CorefError, Document, Original, Partition

ENTITY_FIELDS = ("predicted_clusters", "clusters_token_offsets", "span_clusters", "clusters")
"""A record's entities are in the first that it has."""
_PREDICTION_FIELDS = ENTITY_FIELDS[:2]
_NAME_FIELDS = ("doc_key", "document_id", "doc_id", "id")
_START = re.compile(r'\s*(\[\s*)?\{\s*["\']')
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def looks_like_json(text: str) -> bool:
    return _START.match(text) is not None


def parse_jsonlines(file: InputFile) -> list[Document]:
    documents = DocumentList(file.repairs.source)
    lines_by_kind: dict[bool, int] = {}
    for number, (line, written, record) in enumerate(_records(file.text, file.repairs.source), 1):
        unnamed = file.default_name if number == 1 else f"{file.default_name}-{number}"
        documents.add(_document(record, written, line, unnamed, file.repairs), line)
        lines_by_kind.setdefault(is_prediction(record), line)
        if len(lines_by_kind) > 1:
            # Read as they are, such records would pass gold off as a prediction.
            raise CorefError(
                f"{file.repairs.source}, line {lines_by_kind[False]}: this record has no predicted "
                f"clusters, though the one on line {lines_by_kind[True]} has"
            )
    return documents


def entity_fields(record: Record) -> tuple[str | None, str | None]:
    """Where a record has its entities and, if those are a prediction, its gold."""
    present = [name for name in ENTITY_FIELDS if name in record]
    gold = [name for name in present[1:] if name not in _PREDICTION_FIELDS]
    return present[0] if present else None, gold[-1] if gold else None


def is_prediction(record: Record) -> bool:
    field, gold_field = entity_fields(record)
    return field in _PREDICTION_FIELDS or gold_field is not None


def has_exclusive_ends(record: Record, field: str) -> bool:
    """wl-coref alone counts so, and it alone calls its words `cased_words`."""
    return field == "span_clusters" or (field == "clusters" and "cased_words" in record)


def _records(text: str, source: str) -> Iterator[tuple[int, str, Record]]:
    """Also those of an array, and those that take several lines."""
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    while (gap := _BETWEEN_RECORDS.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            record, end = decoder.raw_decode(text, start)
            if _SURROGATE.search(text, start, end):
                json.dumps(record, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
            raise CorefError(f"{source}, line {line}: this is not JSON: {cause}") from None
        except UnicodeEncodeError:
            raise CorefError(f"{source}, line {line}: a \\u escape is half a character") from None
        except (RecursionError, ValueError):
            raise CorefError(
                f"{source}, line {line}: this JSON nests too deeply, or has an enormous number"
            ) from None
        if not isinstance(record, dict):
            raise CorefError(f"{source}, line {line}: a document must be a JSON object")
        yield line, text[start:end], record


def _document(record: Record, written: str, line: int, unnamed: str, repairs: Repairs) -> Document:
    name, part = _name_and_part(record, unnamed)
    field, gold_field = entity_fields(record)
    try:
        if field is None:
            raise ValueError(f"there is none of {', '.join(ENTITY_FIELDS)}")
        tokens = Tokens(record)
        if "text" in record and not tokens.has_words:
            raise ValueError("there is text but no list of words, so its spans may count letters")
    except ValueError as error:
        raise CorefError(f"{repairs.source}, line {line}: in document {name}, {error}") from None

    def entities_in(field: str) -> Partition:
        shift = has_exclusive_ends(record, field)
        clusters = [] if record[field] is None else record[field]
        return collect_spans(clusters, name, repairs, line, lambda a, b: tokens.span(a, b - shift))

    entities = entities_in(field)
    gold = entities_in(gold_field) if gold_field else None
    return Document(
        name,
        tokens.words if tokens.has_words else unseen_words(entities, gold or ()),
        entities,
        tokens.sentence_starts,
        part,
        layers=tokens.layers(),
        gold=gold,
        is_open_ended=not tokens.has_words,
        original=Original("jsonlines", lines=(written,)),
    )


def _name_and_part(record: Record, unnamed: str) -> tuple[str, int]:
    def text(value: Any) -> str:
        return str(value).strip() if isinstance(value, str | int) else ""

    part = record.get("part_id")
    part = text(part[0] if isinstance(part, list) and part else part)
    if text(record.get("document_id")) and re.fullmatch("[0-9]{1,9}", part):
        return text(record["document_id"]), int(part)
    return next(filter(None, (text(record.get(field)) for field in _NAME_FIELDS)), unnamed), 0
