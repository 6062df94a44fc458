"""doccano's JSONL. Each annotator has a file, with every text of the project."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, convert

from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.json_records import Entry, Record
from corefviz.formats.parsing.offset_units import Quote
from corefviz.formats.parsing.standoff import LABEL, Kind, Link, Mark, Standoff
from corefviz.formats.parsing.tasks import (
    in_characters,
    read_tasks,
    shows_tasks,
    without_loose_links,
)

_IN_A_LIST = ("id", "start_offset", "end_offset", "label")


class _Entity(Struct):
    start_offset: int
    end_offset: int
    id: int | str | None = None
    label: int | str = ""


class _Relation(Struct):
    from_id: int | str
    to_id: int | str
    type: int | str | None = None


def _entities(record: Record) -> list[Any]:
    """A project without relations has only lists, as [0, 9, "PER"]."""
    lists = (record[name] for name in ("entities", "label", "labels") if name in record)
    found: object = next(lists, [])
    return [
        dict(zip(_IN_A_LIST[-len(each) :], each, strict=False)) if isinstance(each, list) else each
        for each in convert(found, list[Any])
    ]


def _is_doccanos(record: Record) -> bool:
    if entities := _entities(record):
        return isinstance(record["text"], str) and "start_offset" in entities[0]
    return record.keys() >= {"entities", "relations"} or record.keys() >= {"id", "label"}


def _example(file: InputFile, entry: Entry, name: str) -> Iterator[Standoff]:
    entities = convert(_entities(entry.record), list[_Entity])
    quotes = [Quote([(each.start_offset, each.end_offset)]) for each in entities]
    if not isinstance(given := entry.record.get("text"), str):
        raise ValueError("there is no text, though the first record has one")
    text, places = in_characters(given, quotes)
    found = Standoff(name, text, entry.line, may_be_untouched=True)
    for number, (entity, place) in enumerate(zip(entities, places, strict=True)):
        key = (number,) if entity.id is None else str(entity.id)
        found.marks[key] = Mark(*place, entry.line, features={LABEL: str(entity.label)})
    if "relations" not in entry.record:
        found.lacks_links = "export it from doccano as JSONL(relation)"
    for each in convert(entry.record.get("relations") or [], list[_Relation]):
        kind = Kind("", str(each.type or ""))
        found.links.append(Link(kind, (str(each.from_id), str(each.to_id))))
    yield without_loose_links(found, file)


FORMAT = Format(
    name="doccano",
    label="doccano JSONL",
    signs={Sign.DIALECT: shows_tasks("text", _is_doccanos)},
    read=lambda file: read_tasks(file, _example, lambda record: (record.get("id"), record)),
    has_fields=True,
)
