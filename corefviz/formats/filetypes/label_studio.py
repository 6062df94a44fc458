"""Label Studio's JSON: tasks, each with its annotators' regions and the relations between them."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from msgspec import Struct, convert

from corefviz.formats.parsing.format import Format, InputFile, Sign, Writer
from corefviz.formats.parsing.json_records import Entry, Record
from corefviz.formats.parsing.offset_units import Quote, fitting_count
from corefviz.formats.parsing.prose import raw_text_of, visible_pieces, without_own_characters
from corefviz.formats.parsing.standoff import LABEL, Kind, Link, Mark, Standoff
from corefviz.formats.parsing.tasks import (
    in_characters,
    read_tasks,
    shows_tasks,
    without_loose_links,
)
from corefviz.model import CURATION, Document
from corefviz.model.layers import value_of

_LABELS = ("labels", "paragraphlabels", "choices", "taxonomy", "number")
_MODEL = "model:"


class _Item(Struct):
    """A region, something said of one, or a relation."""

    type: str = ""
    id: str | int | None = None
    from_name: str = ""
    to_name: str = ""
    value: dict[str, Any] = {}
    meta: dict[str, Any] | None = None
    from_id: str | int | None = None
    to_id: str | int | None = None
    labels: list[str] | None = None


class _Work(Struct):
    result: list[_Item] | None = None
    completed_by: int | str | dict[str, Any] | None = None
    created_username: str | None = None
    model_version: str | None = None
    was_cancelled: bool | None = None
    skipped: bool | None = None
    ground_truth: bool | None = None
    updated_at: str | float | None = None

    @property
    def person(self) -> str:
        who = self.completed_by
        if isinstance(who, dict):
            who = who.get("email") or who.get("username") or who.get("id")
        if isinstance(who, int):
            # As in "Ann Lee ann@example.org, 1".
            words = (self.created_username or "").rpartition(",")[0].split()
            return words[-1] if words else f"annotator-{who}"
        return str(who or "")


class _Task(Struct):
    data: dict[str, Any]
    annotations: list[_Work] = []
    completions: list[_Work] = []
    predictions: list[_Work | int] = []


def _as_task(record: Record) -> Record:
    """Cloud storage has a record for each annotation, with the task inside."""
    task = record.get("task")
    return task | {"annotations": [record]} if isinstance(task, dict) else record


def _is_task(record: Record, *fields: str) -> bool:
    task = _as_task(record)
    return isinstance(task["data"], dict) and any(field in task for field in fields)


def _parse(file: InputFile) -> list[Standoff]:
    texts = read_tasks(file, _works, lambda r: (_as_task(r).get("id"), _as_task(r).get("data")))
    # A prediction is a draft that people were shown.
    texts = [text for text in texts if not text.annotator.startswith(_MODEL)] or texts
    people = {text.annotator for text in texts} - {CURATION}
    # One person's stars tell nothing apart.
    if len(people) == 1:
        texts = [text for text in texts if text.annotator != CURATION]
    return texts


def _works(file: InputFile, entry: Entry, name: str) -> Iterator[Standoff]:
    task = convert(_as_task(entry.record), _Task)
    done = [w for w in (*task.annotations, *task.completions) if not (w.was_cancelled or w.skipped)]
    done.sort(key=lambda work: str(work.updated_at or ""))
    works = [(work.person, work) for work in done]
    works += [(CURATION, work) for work in done if work.ground_truth]
    drafts = (work for work in task.predictions if isinstance(work, _Work))
    works = works or [(f"{_MODEL}{work.model_version or ''}", work) for work in drafts]
    if not done and (task.annotations or not works):
        message = f"nobody has submitted document {name}, so it is left out"
        file.repairs.note("untouched", entry.line, message)
    if works:
        text, starts = _text(task.data, [item for _, w in works for item in _regions(w)])
        for annotator, work in works:
            own = Standoff(name, text, entry.line, annotator=annotator, sentences=starts)
            yield without_loose_links(_filled(own, work, starts), file)


def _regions(work: _Work) -> list[_Item]:
    return [item for item in work.result or () if "start" in item.value]


def _text(data: dict[str, Any], regions: Sequence[_Item]) -> tuple[str, list[int]]:
    """And where its paragraphs begin, if it is a dialogue. Only the project says which field."""
    named = [item.to_name for item in regions[:1]] + ["text"]
    texts = []
    for field, value in data.items():
        if isinstance(value, str):
            texts.append((field, value, list[int]()))
        elif isinstance(value, list) and value and all(isinstance(v, dict) for v in value):
            turns = [str(turn.get("text", "")) for turn in value]
            starts = [0, *accumulate(len(turn) + 1 for turn in turns[:-1])]
            texts.append((field, "\n".join(turns), starts))
    if not texts:
        raise ValueError("its data has no text")
    texts.sort(key=lambda each: (each[0] not in named, each[0] != named[0], -len(each[1])))
    fitting = (
        each
        for each in texts
        if ("startOffset" in regions[0].value) == bool(each[2])
        and fitting_count(each[1], [_quote(regions[0], *each[1:])])
    )
    _, text, starts = next(fitting, texts[0]) if regions else texts[0]
    if text.startswith(("/data/", "http://", "https://", "s3://", "gs://")) and " " not in text:
        raise ValueError("the export has the text's address alone; put the text itself in its data")
    return text, starts


def _quote(item: _Item, text: str, paragraphs: Sequence[int]) -> Quote:
    value, words = item.value, item.value.get("text")
    try:
        start, end = int(value["start"]), int(value["end"])
        if "startOffset" in value:
            start = paragraphs[start] + int(value["startOffset"])
            end, words = paragraphs[end] + int(value["endOffset"]), None
    except (LookupError, TypeError, ValueError, OverflowError):
        raise ValueError(f"region {item.id} is no range of a Text or of Paragraphs") from None
    words = words if isinstance(words, str) else ""
    # It writes a line break in a region as a backslash and an n.
    return Quote([(start, end)], words if words in text else words.replace("\\n", "\n"))


def _filled(text: Standoff, work: _Work, paragraphs: Sequence[int]) -> Standoff:
    regions = _regions(work)
    quotes = [_quote(item, text.text, paragraphs) for item in regions]
    text.text, ranges = in_characters(text.text, quotes)
    for number, (item, place) in enumerate(zip(regions, ranges, strict=True)):
        key = (number,) if item.id is None else str(item.id)
        mark = text.marks.get(key) or Mark(*place, text.line)
        text.marks[key] = mark._replace(features={**mark.features, **dict(_features(item))})
    for item in work.result or ():
        if item.type == "relation":
            ends = str(item.from_id), str(item.to_id)
            text.links += (Link(Kind("", label), ends) for label in item.labels or [""])
    return text


def _features(item: _Item) -> Iterator[tuple[str, str]]:
    said = [item.value[field] for field in _LABELS if field in item.value]
    if item.type == "textarea":
        said = [item.value.get("text")]
    named = LABEL if item.type.endswith("labels") else item.from_name
    for feature, value in ((named, said and said[0]), ("comment", (item.meta or {}).get("text"))):
        if joined := " ".join(map(str, value)) if isinstance(value, list) else str(value or ""):
            yield feature, joined


def _lines(documents: Sequence[Document], field: str) -> Iterator[str]:
    yield "["
    for number, document in enumerate(documents, 1):
        data = {"text": raw_text_of(document).text}
        data |= {"name": document.label} if document.is_named else {}
        work = {"result": list(_result(document))}
        task = json.dumps({"id": number, "data": data, field: [work]}, ensure_ascii=False)
        yield task + "," * (number < len(documents))
    yield "]"


def _result(document: Document) -> Iterator[dict[str, Any]]:
    raw, layers = raw_text_of(document), document.mention_layers
    ids = {span: f"m{number}" for number, span in enumerate(document.mentions, 1)}
    for entity in document.entities:
        for span in entity:
            [(start, end)] = visible_pieces(raw, span)
            place = {"start": start, "end": end}
            value = {**place, "text": raw.text[start:end], "labels": ["Mention"]}
            region = {"id": ids[span], "from_name": "label", "to_name": "text", "type": "labels"}
            meta = {"meta": {"text": [layers.comments[span]]}} if span in layers.comments else {}
            yield {**region, "value": value, **meta}
            if span == entity[0] and (name := value_of(entity, layers.names)):
                value = {**place, "text": [name]}
                yield {**region, "from_name": "name", "type": "textarea", "value": value}
    for entity in document.entities:
        for earlier, later in pairwise(entity):
            ends = {"from_id": ids[later], "to_id": ids[earlier]}
            yield {**ends, "type": "relation", "direction": "right", "labels": []}


def _format(name: str, label: str, *fields: str) -> Format:
    return Format(
        name=name,
        label=label,
        signs={Sign.DIALECT: shows_tasks("data", lambda record: _is_task(record, *fields))},
        read=_parse,
        writer=Writer(
            (".json",),
            partial(_lines, field=fields[0]),
            cannot_hold=without_own_characters,
            holds_tokens=False,
        ),
        has_fields=True,
    )


FORMAT = _format("label-studio", "Label Studio JSON", "annotations", "completions")
DRAFT_FORMAT = _format("label-studio-draft", "Label Studio predictions", "predictions")
