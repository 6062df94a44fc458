"""A dashboard's state as one JSON file that holds its own data."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any

import msgspec

from corefviz.formats.files.databases import is_database
from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.formats.files.reading import read_text
from corefviz.formats.parsing import limits
from corefviz.model import CorefError
from corefviz.state.schema import FORMAT, VERSION, SavedState
from corefviz.state.version_1 import from_version_1

_MARK = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())


def is_state(content: bytes | memoryview) -> bool:
    """Whether it says that it is one, however damaged."""
    return _MARK.search(content) is not None


def lone_state(systems: object) -> PathLike | None:
    """The path of a saved state, if that is all that was given in place of systems."""
    only = systems[0] if isinstance(systems, list | tuple) and len(systems) == 1 else systems
    return only if isinstance(only, str | os.PathLike) and is_state(content_of(only)) else None


def content_of(path: PathLike) -> bytes:
    """Empty unless it is a readable file within the limit on size, and no database."""
    with suppress(OSError, ValueError):
        file = expand_home(path)
        if file.is_file() and file.stat().st_size <= limits.MOST_BYTES and not is_database(file):
            return file.read_bytes()
    return b""


def format_state(state: SavedState) -> bytes:
    content = f"{_lines(msgspec.to_builtins(state))}\n".encode(errors="backslashreplace")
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

    def holds_table(value: Any) -> bool:
        return is_table(value) or (
            isinstance(value, dict) and any(map(holds_table, value.values()))
        )

    inner = f"{indent} "
    if is_table(value):
        return f"[{','.join(inner + _lines(item, inner) for item in value)}{indent}]"
    if indent == "\n" or holds_table(value):
        fields = (f'{inner}"{name}": {_lines(each, inner)}' for name, each in value.items())
        return f"{{{','.join(fields)}{indent}}}"
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def read_state(path: PathLike) -> SavedState:
    return parse_state(read_text(expand_home(path)), str(path))


def parse_state(text: str, source: str) -> SavedState:
    """Of any version, as the present one."""
    record = _json(text, source)
    with placed(source):
        if not isinstance(record, dict) or record.get("format") != FORMAT:
            raise CorefError(f'this is no saved state of corefviz, whose "format" is "{FORMAT}"')
        version = shaped(record.get("version"), Annotated[int, msgspec.Meta(ge=1)], "version")
        if version > VERSION:
            raise CorefError(
                f"this state has version {version}, and this corefviz reads only up to {VERSION}; "
                "upgrade it"
            )
        with _as_damage(""):
            state = msgspec.convert(from_version_1(record) if version == 1 else record, SavedState)
        if bool(state.collections) != (state.shown in ("demo", "earlier")):
            raise CorefError("there must be collections just when shown is demo or earlier")
        return state


def shaped(record: object, shape: Any, place: str) -> Any:
    with _as_damage(place):
        return msgspec.convert(record, shape)


@contextmanager
def placed(place: str) -> Iterator[None]:
    try:
        yield
    except CorefError as error:
        raise CorefError(f"{place}: {error}") from None


@contextmanager
def _as_damage(place: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.ValidationError, UnicodeError) as error:
        fault, _, inner = str(error).removesuffix("`").partition(" - at `$")
        where = f"{place}{inner}".lstrip(".") or "the top"
        raise CorefError(
            f"the saved state is damaged at {where}: {fault.replace('`', '')}"
        ) from None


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
