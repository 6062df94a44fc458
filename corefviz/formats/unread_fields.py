"""Fields of a JSON record that hold entities in a shape which we do not read."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from corefviz.formats.records import Entry

_OF_AN_ANSWER = re.compile(
    r"^(pred|sys|model)\w*(cluster|chain|coref)|^(pred(ict(ed|ion))?|answer|response|output)s?$",
    re.IGNORECASE,
)
_OF_ENTITIES = re.compile(r"cluster|chain|coref", re.IGNORECASE)
_IN_A_STRING = re.compile(r"\[\s*+\[\s*+[\[(]\s*+\d++\s*+,\s*+\d|\]\(#\w|\]_\{?\d|\|\[e\d")


def unread_fields(found: Iterable[Entry], known: Iterable[str]) -> dict[str, int]:
    """With the line of each."""
    lines: dict[str, int] = {}
    passed = {*known, "text"}
    for entry in found:
        for name, value in entry.record.items():
            if name not in passed and any(_signs(name, value)):
                lines[name] = entry.line
                passed.add(name)
    return lines


def _signs(name: str, value: Any) -> Iterator[object]:
    yield _OF_AN_ANSWER.search(name)
    if isinstance(value, str):
        yield _IN_A_STRING.search(value)
    elif isinstance(value, dict):
        yield any(isinstance(own, list) and _OF_ENTITIES.search(n) for n, own in value.items())
    elif isinstance(value, list) and value and isinstance(value[0], list | dict):
        yield _OF_ENTITIES.search(name)
        mention = value[0][0] if isinstance(value[0], list) and value[0] else None
        yield isinstance(mention, list) and list(map(type, mention[:3])) == [int, int, str]
