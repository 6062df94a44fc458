"""A dashboard's state as one JSON file that holds its own data."""

import json
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any

from corefviz.active.trace import AskedLink, Round, RoundQuestion
from corefviz.dashboard.sharing.state_corpora import (
    InputWriter,
    Record,
    SavedInput,
    as_tuples,
    placed,
    read_inputs,
    read_texts,
)
from corefviz.dashboard.sharing.state_schema import FORMAT, SCHEMA, VERSION
from corefviz.formats import limits
from corefviz.formats.files import PathLike, expand_home, read_text
from corefviz.model import CorefError

_MARK = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())


@dataclass(frozen=True)
class SavedCollection:
    title: str
    caption: str
    inputs: tuple[SavedInput, ...]


@dataclass(frozen=True)
class SavedState:
    """The records are those of state_schema.py."""

    view: Record
    selection: Record
    shown: str
    inputs: tuple[SavedInput, ...]
    """The Data tab's list."""
    collections: tuple[SavedCollection, ...]
    """What the Merge tab has, unless that is the list."""
    form: Record
    experiment: Record | None
    """Its `rounds` are Rounds."""


def is_state(content: bytes | memoryview) -> bool:
    """Whether it says that it is one, however damaged."""
    return _MARK.search(content) is not None


def lone_state(systems: object) -> PathLike | None:
    """The path of a saved state, if that is all that was given in place of systems."""
    only = systems[0] if isinstance(systems, list | tuple) and len(systems) == 1 else systems
    if not isinstance(only, str | os.PathLike):
        return None
    with suppress(OSError, ValueError):
        file = expand_home(only)
        is_readable = file.is_file() and file.stat().st_size <= limits.MOST_BYTES
        if is_readable and is_state(file.read_bytes()):
            return only
    return None


def format_state(state: SavedState) -> bytes:
    writer, experiment = InputWriter(), state.experiment
    record = {
        "format": FORMAT,
        "version": VERSION,
        "view": state.view,
        "selection": state.selection,
        "form": state.form,
        "shown": state.shown,
        "inputs": writer.records(state.inputs),
        "collections": [vars(c) | {"inputs": writer.records(c.inputs)} for c in state.collections],
        "texts": writer.texts,
        "experiment": experiment and experiment | {"rounds": [*map(asdict, experiment["rounds"])]},
    }
    content = f"{_lines(record)}\n".encode(errors="backslashreplace")
    if len(content) > limits.MOST_BYTES:
        raise CorefError(
            f"the state would be over {limits.MOST_BYTES // 10**6} MB, the most that can be "
            "reopened; remove some inputs in the Data tab"
        )
    return content


def _lines(value: Any, indent: str = "\n") -> str:
    """A line for each document, text and round, so that an error's line means something."""

    def is_table(value: Any) -> bool:
        return isinstance(value, list) and bool(value) and isinstance(value[0], dict)

    inner = f"{indent} "
    if is_table(value):
        return f"[{','.join(inner + _lines(item, inner) for item in value)}{indent}]"
    if isinstance(value, dict) and (indent == "\n" or any(map(is_table, value.values()))):
        fields = (f'{inner}"{name}": {_lines(each, inner)}' for name, each in value.items())
        return f"{{{','.join(fields)}{indent}}}"
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def read_state(path: PathLike) -> SavedState:
    return parse_state(read_text(expand_home(path)), str(path))


def parse_state(text: str, source: str) -> SavedState:
    record = _json(text, source)
    with placed(source):
        _check_shape(record)
        texts, experiment = read_texts(record["texts"]), record["experiment"]
        if bool(record["collections"]) != (record["shown"] in ("demo", "earlier")):
            raise CorefError("there must be collections just when shown is demo or earlier")
        collections = tuple(
            SavedCollection(
                each["title"],
                each["caption"],
                read_inputs(each["inputs"], texts, f"collections[{number}].inputs"),
            )
            for number, each in enumerate(record["collections"])
        )
        return SavedState(
            **{name: record[name] for name in ("view", "selection", "shown", "form")},
            inputs=read_inputs(record["inputs"], texts, "inputs"),
            collections=collections,
            experiment=experiment and experiment | {"rounds": _rounds(experiment["rounds"])},
        )


def _json(text: str, source: str) -> Any:
    def refuse(constant: str) -> None:
        raise ValueError(f"{constant} is no number")

    try:
        return json.loads(text, parse_constant=refuse)
    except json.JSONDecodeError as error:
        if not is_state(text.encode(errors="replace")):
            cause = "this is no saved state of corefviz, nor even JSON"
        elif error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            cause = "the saved state is cut off"
        else:
            cause = "the saved state is damaged"
        detail = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise CorefError(f"{source}, line {error.lineno}: {cause} ({detail})") from None
    except (ValueError, RecursionError) as error:
        raise CorefError(f"{source}: the saved state is damaged ({error})") from None


def _check_shape(record: Any) -> None:
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise CorefError(f'this is no saved state of corefviz, whose "format" is "{FORMAT}"')
    if type(version := record.get("version")) is int and version > VERSION:
        raise CorefError(
            f"this state has version {version}, and this corefviz reads only up to {VERSION}; "
            "upgrade it"
        )
    try:
        _validator()(record)
    except ValueError as error:
        fault = re.sub(r"^data(\.)?", lambda found: "" if found[1] else "it", str(error))
        raise CorefError(f"the saved state is damaged: {fault}") from None


@cache
def _validator() -> Callable[[Any], object]:
    import fastjsonschema

    return fastjsonschema.compile(SCHEMA)


def _rounds(records: Sequence[Record]) -> list[Round]:
    rounds: dict[tuple[str, int, int], Round] = {}
    for number, record in enumerate(records):
        with placed(f"experiment.rounds[{number}]"):
            question = record["question"] and _question(record["question"])
            one = replace(Round(**record), question=question)
            if (one.coreferent or 0) > one.links:
                raise CorefError(f"{one.coreferent} of {one.links} links cannot be coreferent")
            if rounds.setdefault((one.strategy, one.run, one.links), one) is not one:
                raise CorefError("an earlier round has the same strategy, run and links")
    return list(rounds.values())


def _question(record: Record) -> RoundQuestion:
    links = tuple(AskedLink(**as_tuples(link)) for link in record["links"])
    question = replace(RoundQuestion(**as_tuples(record)), links=links)
    length = len(question.words)
    for span in (question.anaphor, *(link.antecedent for link in links)):
        if not span[0] <= span[1] < length:
            raise CorefError(f"{span} is not a span of its {length} words")
    if question.spaced is not None and len(question.spaced) != length:
        raise CorefError(f"it has {length} words but {len(question.spaced)} values in spaced")
    return question
