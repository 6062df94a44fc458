"""From files, folders and zips to their texts, and from a text to its documents."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from corefviz.formats.files.archives import Archives, Blob
from corefviz.formats.files.databases import is_database
from corefviz.formats.files.foreign import (
    binary_format,
    foreign_format,
    is_structured,
    our_other_file,
)
from corefviz.formats.files.paths import (
    HIDDEN,
    split_field,
)
from corefviz.formats.parsing import limits
from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.json_records import looks_like_json
from corefviz.formats.parsing.standoff import Standoff
from corefviz.formats.registry import companion_of, detect
from corefviz.model import CorefError, Document, Original

File = tuple[str, Callable[[], str]]
"""What messages call it, and how to get its text."""


def files_at(root: Path) -> list[File]:
    """Those in a folder or a zip, or the file itself and the one that has its text."""
    root = split_field(root)[0]
    paths = sorted(_walk(root, frozenset())) if os.path.isdir(root) else [root]  # noqa: PTH112
    if not paths:
        raise CorefError(f"{root}: the folder holds no files")
    if (companion := companion_of(str(root))) and os.path.isfile(companion[1]):  # noqa: PTH113
        paths.append(Path(companion[1]))
    return files_of((str(path), partial(_read_bytes, path)) for path in paths)


def files_of(blobs: Iterable[Blob]) -> list[File]:
    """Each zip gives way to its files."""

    def text(name: str, get_content: Callable[[], bytes]) -> str:
        return decode(get_content(), name)

    return [(blob[0], partial(text, *blob)) for blob in Archives().opened(blobs)]


def read_text(file: Path) -> str:
    return decode(_read_bytes(file), str(file))


def _read_bytes(file: Path) -> bytes:
    try:
        limits.check_size(file.stat().st_size, str(file))
        if is_database(file):
            raise CorefError(
                f"{file}: this is a store of answers or another database; keep it apart from the "
                "inputs, and give a store with --store"
            )
        with file.open("rb") as stream:
            # A pipe does not know its size.
            return stream.read(limits.MOST_BYTES + 1)
    except OSError as error:
        raise CorefError(f"{file}: cannot read it: {error.strerror}") from error


def decode(content: bytes, source: str) -> str:
    """Line ends stay as they are, since offsets may count them."""
    limits.check_size(len(content), source)
    if what := binary_format(content):
        raise CorefError(f"{source}, line 1: this is not UTF-8 text, but {what}")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CorefError(
            f"{source}, line {line}: this is not UTF-8 text; save it as UTF-8 or, if it is a "
            "program's own file, export it as CoNLL-2012 or JSON"
        ) from error


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _walk(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    """Follows links to folders, unless they lead back."""
    if folder.resolve() in above:
        return
    try:
        entries = [entry for entry in folder.iterdir() if not HIDDEN.match(entry.name)]
    except OSError as error:
        raise CorefError(f"{folder}: cannot read it: {error.strerror}") from error
    for entry in entries:
        yield from _walk(entry, above | {folder.resolve()}) if entry.is_dir() else [entry]


def parse_file(
    file: InputFile, known: Format | None = None
) -> tuple[str, Sequence[Document | Standoff]]:
    """The name of its format, and its documents or else an annotation tool's texts."""
    source = file.repairs.source
    if not (known or file.text.strip()):
        raise CorefError(f"{source}: the file is empty")
    # Files that were joined keep their byte-order marks.
    file = replace(file, text=with_line_feeds(file.text).replace("\n\ufeff", "\n"))
    found = known or _format_of(file.text)
    try:
        read = _read_as(found, file)
    except CorefError:
        _refuse_foreign(file, found)
        raise
    assert found
    if not (documents := [each for each in read if isinstance(each, Document)]) and read:
        return found.name, read
    has_links = any(len(entity) > 1 for document in documents for entity in document.entities)
    if not has_links and (Sign.GUESS in found.signs or not any(d.words for d in documents)):
        _refuse_foreign(file, found)
    for document in documents:
        limits.check_lengths(document, source)
    own = Original(found.name)
    return found.name, [d if d.original else replace(d, original=own) for d in documents]


def _format_of(text: str) -> Format | None:
    """Brackets mark mentions in prose, and not in a list, a table or XML."""
    found = detect(text)
    is_prose = found and (found.is_llm_output or Sign.GUESS in found.signs)
    return None if is_prose and not looks_like_json(text) and is_structured(text) else found


def _read_as(found: Format | None, file: InputFile) -> Sequence[Document | Standoff]:
    source = file.repairs.source
    if found is None:
        limits.check_running_text(file.text, source)
        opening = file.text.lstrip()[:40].partition("\n")[0]
        raise CorefError(
            f"{source}, line 1: no annotation that we know is in this file, which begins "
            f"{opening!r}; give a resolver's output, or mark mentions as in [she|mara]"
        )
    if found.companion and not file.companion:
        own, text = found.companion.own, found.companion.text
        raise CorefError(
            f"{source}: this is {found.label}, which takes two files; give NAME{own} together "
            f"with NAME{text}"
        )
    if file.field and not found.has_fields:
        raise CorefError(f"{source}: {found.label} has no fields, so #{file.field} names nothing")
    return found.read(file)


def _refuse_foreign(file: InputFile, found: Format | None) -> None:
    declaration = found and found.signs.get(Sign.DECLARATION)
    if (found and found.lists_mentions) or (declaration and declaration(file.text)):
        return
    if what := our_other_file(file.text):
        raise CorefError(f"{file.repairs.source}: this is {what}") from None
    is_open = found is None or Sign.GUESS in found.signs
    if foreign := foreign_format(file.text, is_open):
        what, line = foreign
        raise file.repairs.error(line, f"we do not read this file: it is {what}") from None
