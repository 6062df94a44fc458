"""The records of a JSON file, whichever tool wrote them."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from corefviz.formats.parsing import limits
from corefviz.formats.parsing.format import InputFile
from corefviz.formats.parsing.mentions import DocumentList, Repairs
from corefviz.model import Document

Record = dict[str, Any]

_NAME_FIELDS = ("doc_key", "document_id", "doc_id", "docId", "id")
_START = re.compile(r"""\s*+(```\w*+\s*+)?(\[\s*+){0,3}\{\s*+["']""")
_BETWEEN_RECORDS = re.compile(r"(?:[\s,\]]|```\w*+|\[(?!\s*+\[\s*+\{))*+")
"""Two brackets before a record open a list of sentences, which is how Stanza writes a document."""
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class Entry(NamedTuple):
    record: Record
    line: int
    written: str = ""
    """As the file has it, unless the record was changed."""


def looks_like_json(text: str) -> bool:
    return _START.match(text) is not None


def first_record_shows(field: str, test: Callable[[Record], object]) -> Callable[[str], bool]:
    """A sign of a dialect. Only a record that has the field at all is parsed."""
    key = re.compile(rf'"{field}"\s*+:')

    def shows(text: str) -> bool:
        if not looks_like_json(text):
            return False
        end = text.find("\n")
        end = end if text.startswith("{") and text[end - 1 : end + 1] == "}\n" else len(text)
        start = text.find(f'"{field}"', 0, end)
        try:
            is_likely = start >= 0 and key.search(text, start, end) is not None
            return is_likely and bool(test(next(entries(text, Repairs(""))).record))
        except (LookupError, TypeError, ValueError, StopIteration):
            return False

    return shows


def entries(text: str, repairs: Repairs, first_line: int = 1) -> Iterator[Entry]:
    """Also those of an array, and those that take several lines."""
    decoder, line, start, end = json.JSONDecoder(), first_line, 0, 0
    while (gap := _BETWEEN_RECORDS.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
            if _SURROGATE.search(text, start, end):
                json.dumps(value, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            where = f"line {first_line + error.lineno - 1}, column {error.colno}"
            cause = f"{error.msg.removesuffix(' at')} at {where}"
            raise repairs.error(line, f"this is not JSON: {cause}") from None
        except UnicodeEncodeError:
            raise repairs.error(line, "a \\u escape is half a character") from None
        except (RecursionError, ValueError):
            raise repairs.error(
                line, "this JSON nests too deeply, or has an enormous number"
            ) from None
        if isinstance(value, list):
            yield Entry({"sentences": value}, line)
        elif not isinstance(value, dict):
            raise repairs.error(line, "a document must be a JSON object")
        elif rows := _served_rows(value):
            yield from (Entry(row, line) for row in rows)
        else:
            yield Entry(value, line, text[start:end])


def _served_rows(value: Record) -> list[Record]:
    """As Hugging Face's server wraps a data set's records."""
    rows = value.get("rows")
    rows = [isinstance(row, dict) and row.get("row") for row in rows] if type(rows) is list else []
    return rows if all(isinstance(row, dict) for row in rows) else []


def read_records(
    file: InputFile,
    read: Callable[[InputFile, Entry, str], Document],
    prepare: Callable[[list[Entry], InputFile], list[Entry]] = lambda found, _: found,
) -> list[Document]:
    """`read` is given each prepared record and its name, and raises a ValueError for a fault."""
    found = prepare(list(entries(file.text, file.repairs)), file)
    documents, unseen = DocumentList(file.repairs), 0
    for number, entry in enumerate(found, 1):
        name, part = name_and_part(entry.record)
        shown = name or (file.default_name if number == 1 else f"{file.default_name}-{number}")
        limits.check_name(shown, file.repairs.place(entry.line))
        with file.repairs.faults_in(shown, entry.line):
            document = read(file, entry, shown)
        unseen += len(document.words) * document.is_open_ended
        limits.check_unseen_tokens(unseen, file.repairs.place(entry.line))
        is_named = bool(name) or len(found) == 1
        if part or (document.is_named and not is_named):
            document = replace(document, part=part, is_named=is_named)
        documents.add(document, entry.line)
    return documents


def name_and_part(record: Record) -> tuple[str, int]:
    def text(value: Any) -> str:
        # pandas turns whole numbers into floats.
        if isinstance(value, float) and value.is_integer():
            return str(int(value))
        return str(value).strip() if isinstance(value, str | int) else ""

    part = record.get("part_id")
    part = text(part[0] if isinstance(part, list) and part else part)
    if text(record.get("document_id")) and re.fullmatch("[0-9]{1,9}", part):
        return text(record["document_id"]), int(part)
    return next(filter(None, (text(record.get(field)) for field in _NAME_FIELDS)), ""), 0
