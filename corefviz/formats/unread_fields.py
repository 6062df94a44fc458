"""Fields of a JSON record that hold entities in a shape which we do not read."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from corefviz.formats.mentions import NO_ID, Repairs
from corefviz.formats.records import Entry
from corefviz.model import CorefError

_OF_AN_ANSWER = re.compile(
    r"^(pred|sys|model)\w*(cluster|chain|coref)|^(pred(ict(ed|ion))?|answer|response|output)s?$",
    re.IGNORECASE,
)
_OF_ENTITIES = re.compile(r"cluster|chain|coref", re.IGNORECASE)
_IN_A_STRING = re.compile(r"\[\s*+\[\s*+[\[(]\s*+\d++\s*+,\s*+\d|\]\(#\w|\]_\{?\d|\|\[e\d")
_OF_LINKS = re.compile(
    r"relation|link|anteced|anaphor|annotation|cluster|chain|coref|entity_?ids?$", re.IGNORECASE
)
_CANDIDATES = "antecedent_indices"
"""AllenNLP lists them, whether or not it links any."""


def refuse_unread_links(found: Iterable[Entry], known: Iterable[str], repairs: Repairs) -> None:
    """For a file in which no link was found, if a field or a part of one speaks of links."""
    passed = {*known, _CANDIDATES}
    for entry in found:
        for name, value in entry.record.items():
            if name not in passed and _holds_links(name, value):
                raise CorefError(
                    f"{repairs.place(entry.line)}: no link was found, but {name:.60} seems to hold "
                    "some in a shape that we do not read; give clusters of [start, end] pairs"
                )


def _holds_links(name: str, value: Any, depth: int = 3) -> bool:
    if not (depth and isinstance(value, list | dict)):
        return False
    members = list(value.values()) if isinstance(value, dict) else value
    if _OF_LINKS.search(name):
        # Words are labels, as those of dependency relations are.
        return any(each not in (-1, None, []) and not isinstance(each, str) for each in members)
    if isinstance(value, dict):
        return any(_holds_links(*item, depth - 1) for item in value.items())
    records = [each for each in members if isinstance(each, dict)]
    ids = [(n, str(v)) for each in records for n, v in each.items() if _OF_LINKS.search(n)]
    ids = [each for each in ids if not NO_ID.fullmatch(each[1].strip("[]"))]
    is_shared = len(set(ids)) < len(ids) or any("anteced" in name for name, _ in ids)
    return is_shared or any(_holds_links("", each, depth - 1) for each in records)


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
