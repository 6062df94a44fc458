"""Which fields of a JSON record hold its entities and its gold, and which we would miss."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import convert

from corefviz.formats.parsing.format import InputFile
from corefviz.formats.parsing.json_annotation import annotation_fields
from corefviz.formats.parsing.json_records import Entry, Record
from corefviz.formats.parsing.mentions import NO_ID, Repairs
from corefviz.model import CorefError, listed

ENTITY_FIELDS = ("predicted_clusters", "clusters_token_offsets", "span_clusters", "clusters")
"""A record's entities are in the first that it has."""
DERIVED_FIELDS = (
    "word_clusters",
    "head2span",
    "clusters_char_offsets",
    "clusters_strings",
    "clusters_token_text",
    "clusters_text_mentions",
    *annotation_fields("clusters"),
    *annotation_fields("predicted_clusters"),
    "raw_predicted_clusters",
)
"""They restate the entities that the record came with."""
_WITH_SPANS = (*ENTITY_FIELDS, "word_clusters", "clusters_char_offsets", "raw_predicted_clusters")
_UNREAD = "seems to hold some in a shape that we do not read; give lists of [start, end] pairs"
_PREDICTION_FIELDS = ENTITY_FIELDS[:2]
_OF_ENTITIES = re.compile(r"cluster|chain|coref|^pred(iction)?s?$", re.IGNORECASE)
_PREDICTED = re.compile(r"pred|sys|output|respons|hyp|model|auto", re.IGNORECASE)
_GOLD = re.compile(r"gold|true|truth|(?<![a-z])(key|ref|gt)|target|label", re.IGNORECASE)


def entity_fields(record: Record) -> tuple[str | None, str | None]:
    """Where a record has its entities and, if those are a prediction, its gold."""
    present = [name for name in ENTITY_FIELDS if name in record]
    gold = [name for name in present[1:] if name not in _PREDICTION_FIELDS]
    return present[0] if present else None, gold[-1] if gold else None


def no_entities_in(record: Record) -> ValueError:
    fields = listed([f"{name:.30}" for name in record][:8]) or "none"
    return ValueError(
        f"this JSON has no field of entities that we know (it has {fields}); put them under "
        "clusters, as lists of [start, end] pairs, or name their field after a # in the path"
    )


def is_prediction(record: Record) -> bool:
    field, gold_field = entity_fields(record)
    return field in _PREDICTION_FIELDS or gold_field is not None


def has_exclusive_ends(record: Record, field: str) -> bool:
    """wl-coref alone counts so, and it alone calls its words `cased_words`."""
    return field == "span_clusters" or (field == "clusters" and "cased_words" in record)


def looks_like_entities(value: Any) -> bool:
    """By its first mention: two or three numbers, or a start and an end."""
    entities = list(value.values()) if isinstance(value, dict) else value
    entity = next(filter(None, entities), None) if isinstance(entities, list) else None
    mention = next(filter(None, entity), None) if isinstance(entity, list) else None
    if isinstance(mention, dict):
        return mention.keys() >= {"start", "end"}
    is_short = isinstance(mention, list) and len(mention) in (2, 3)
    return is_short and all(type(number) in (int, float) for number in mention or ())


def with_each_entity(record: Record, change: Callable[[list[Any]], Iterable[Any]]) -> Record:
    """With `change` applied in every field that looks like entities."""
    return record | {
        name: [list(change(entity)) for entity in convert(value, list[list[Any]])]
        for name, value in record.items()
        if looks_like_entities(value)
    }


def with_known_fields(found: Sequence[Entry], file: InputFile) -> list[Entry]:
    """The records with their entities under the names that we know. Every choice is reported."""
    if file.field:
        return [_with_only(entry, file.field, file) for entry in found]
    renamed = _renamings(found, file)
    changed = [_renamed(entry, renamed) for entry in found]
    _report_unread(found, changed, file)
    lines = {is_prediction(entry.record): entry.line for entry in reversed(changed)}
    if len(lines) > 1:
        # Read as they are, such records would pass gold off as a prediction.
        raise file.repairs.error(
            lines[False],
            f"this record has no predicted clusters, though the one on line {lines[True]} has",
        )
    return changed


def _report_unread(found: Sequence[Entry], changed: Sequence[Entry], file: InputFile) -> None:
    """Without these reports, gold might be scored as a prediction, or annotation as none."""
    records = [entry.record for entry in changed]
    read = (*ENTITY_FIELDS, *_other_fields(found))
    has_mentions = any(record.get(name) for record in records for name in _WITH_SPANS)
    if not any(_has_link(record.get(name)) for record in records for name in _WITH_SPANS):
        refuse_unread_links(found, (*read, *DERIVED_FIELDS), file.repairs)
    if not has_mentions:
        for name, line in _unread_fields(found, read).items():
            if any(entry.record.get(name) for entry in found):
                raise file.repairs.error(line, f"no mention was found, but {name} {_UNREAD}")
    elif not any(map(is_prediction, records)):
        for name, line in _unread_fields(found, (*read, *DERIVED_FIELDS)).items():
            message = f"the entities are read from clusters, though {name} {_UNREAD}"
            file.repairs.note("other field", line, message)


def _has_link(clusters: Any) -> bool:
    entities = list(clusters.values()) if isinstance(clusters, dict) else clusters
    return isinstance(entities, list) and any(isinstance(e, list) and e[1:] for e in entities)


def _renamings(found: Sequence[Entry], file: InputFile) -> dict[str, str]:
    others = _other_fields(found)
    if not others:
        return {}
    known = {name for entry in found for name in ENTITY_FIELDS if name in entry.record}
    predicted = [name for name in others if _PREDICTED.search(name)]
    gold = [name for name in others if _GOLD.search(name) and name not in predicted]
    advice = f"to choose, give the path as {file.repairs.source}#{{}}"
    renamed = {}
    if known.isdisjoint(_PREDICTION_FIELDS):
        if not known:
            predicted = predicted or [name for name in others if name not in gold] or gold[:1]
        if len(predicted) > 1:
            cause = f"{listed(predicted)} could each hold the system's entities"
            raise CorefError(f"{file.repairs.source}: {cause}; {advice.format(predicted[0])}")
        is_wl_coref = any("cased_words" in entry.record for entry in found)
        renamed = dict.fromkeys(predicted, "span_clusters" if is_wl_coref else ENTITY_FIELDS[0])
    if len(gold) == 1 and "clusters" not in known and (renamed or known):
        renamed[gold[0]] = "clusters"
    own = next((old for old, new in renamed.items() if new != "clusters"), None)
    own = own or next((name for name in ENTITY_FIELDS if name in known), gold[0] if gold else "")
    for name, line in others.items():
        if name not in renamed:
            message = f"the entities are read from {own}, though {name} looks like entities too"
            file.repairs.note("other field", line, f"{message}; {advice.format(name)}")
        elif name == own and "clusters" in known:
            message = f"{name} is read as the prediction, and clusters as the gold"
            file.repairs.note("other field", line, f"{message}; {advice.format('clusters')}")
    return renamed


def _other_fields(found: Sequence[Entry]) -> dict[str, int]:
    """The unknown fields with entities, and their lines. An empty one is told by its name."""
    others: dict[str, int] = {}
    for entry in found:
        for name, value in entry.record.items():
            if name not in (*ENTITY_FIELDS, *DERIVED_FIELDS, *others):
                is_so_named = _OF_ENTITIES.search(name) and _PREDICTED.search(name)
                if looks_like_entities(value) or (is_so_named and isinstance(value, list | dict)):
                    others[name] = entry.line
    return others


def _renamed(entry: Entry, names: dict[str, str]) -> Entry:
    if names.keys().isdisjoint(entry.record):
        return entry
    kept = (item for item in entry.record.items() if item[0] not in DERIVED_FIELDS)
    return Entry({names.get(name, name): value for name, value in kept}, entry.line)


def _with_only(entry: Entry, field: str, file: InputFile) -> Entry:
    if field not in entry.record:
        fields = listed([name for name, v in entry.record.items() if looks_like_entities(v)])
        advice = f"; there are entities in {fields}" if fields else ""
        raise file.repairs.error(entry.line, f"there is no field {field}{advice}")
    own = annotation_fields(field) if field in ("clusters", entity_fields(entry.record)[0]) else ()
    dropped = {*ENTITY_FIELDS, *DERIVED_FIELDS, field}.difference(own)
    record = {name: value for name, value in entry.record.items() if name not in dropped}
    record[field if field in ENTITY_FIELDS else "clusters"] = entry.record[field]
    return Entry(record, entry.line)


_OF_AN_ANSWER = re.compile(
    r"^(pred|sys|model)\w*(cluster|chain|coref)|^(pred(ict(ed|ion))?|answer|response|output)s?$",
    re.IGNORECASE,
)
_OF_CLUSTERS = re.compile(r"cluster|chain|coref", re.IGNORECASE)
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
                raise repairs.error(
                    entry.line,
                    f"no link was found, but {name:.60} seems to hold some in a shape that we do "
                    "not read; give clusters of [start, end] pairs",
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


def _unread_fields(found: Iterable[Entry], known: Iterable[str]) -> dict[str, int]:
    """The fields that seem to hold entities in another shape, with the line of each."""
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
        yield any(isinstance(own, list) and _OF_CLUSTERS.search(n) for n, own in value.items())
    elif isinstance(value, list) and value and isinstance(value[0], list | dict):
        yield _OF_CLUSTERS.search(name)
        mention = value[0][0] if isinstance(value[0], list) and value[0] else None
        yield isinstance(mention, list) and list(map(type, mention[:3])) == [int, int, str]
