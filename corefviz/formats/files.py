"""From files and folders to corpora."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath

from corefviz.formats import limits
from corefviz.formats.format import Format, InputFile, Sign
from corefviz.formats.mentions import Repairs
from corefviz.formats.registry import FORMATS, detect
from corefviz.model import UNTITLED, CorefError, Corpus, Document, Note, Original

PathLike = str | os.PathLike[str]
File = tuple[str, Callable[[], str]]
"""What messages call it, and how to get its text."""

ABOUT_THE_CORPUS = re.compile(r"(readme|licen[cs]e)(\.(md|txt|rst))?$", re.IGNORECASE)


def expand_home(path: PathLike) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on an unknown ~user)


def read_corpus(path: PathLike, *, names_from_files: bool = False) -> Corpus:
    """Read a file, or every file under a folder except the hidden ones.

    A document without a name takes its file's, in a folder or if `names_from_files`. A system's
    single file is named after the system, which says nothing about the text.
    """
    root = expand_home(path)
    if os.path.isdir(root):  # noqa: PTH112 (Path's own raises on a name that is too long)
        return corpus_of_files(root.resolve().name, str(root), files_at(root), is_folder=True)
    return corpus_of_files(root.stem, str(root), files_at(root), names_from_files=names_from_files)


def files_at(root: Path) -> list[File]:
    """The file itself, or those under a folder."""
    paths = _files_under(root) if os.path.isdir(root) else [root]  # noqa: PTH112
    return [(str(path), partial(read_text, path)) for path in paths]


def corpus_of_files(
    name: str,
    source: str,
    files: Iterable[File],
    *,
    is_folder: bool = False,
    names_from_files: bool = False,
) -> Corpus:
    documents: dict[str, Document] = {}
    notes: list[Note] = []
    labels_by_file: dict[str, tuple[str, ...]] = {}
    guessed: dict[str, Format] = {}
    for file, get_text in files:
        if is_folder and ABOUT_THE_CORPUS.match(PurePath(file).name):
            notes.append(Note("skipped", file, "skipped, as its name says that it is no document"))
            continue
        repairs = Repairs(file)
        default_name = PurePath(file).stem if is_folder or names_from_files else UNTITLED
        found = parse_text(get_text(), default_name, repairs)
        for document in found:
            if documents.setdefault(document.label, document) is not document:
                first = next(f for f, held in labels_by_file.items() if document.label in held)
                raise CorefError(f"{file}: a document named {document.label} is in {first} too")
        labels_by_file[file] = tuple(document.label for document in found)
        notes += repairs.made
        for document in found:
            if document.original and Sign.GUESS in FORMATS[document.original.format].signs:
                guessed[file] = FORMATS[document.original.format]
    if len(guessed) < len(labels_by_file):
        advice = "unlike other files here; move it out if it is no document"
        for file, each in guessed.items():
            notes.append(Note(f"stray {each.name}", file, f"read as {each.label}, {advice}"))
    if not any(document.entities for document in documents.values()):
        notes.append(Note("no mentions", source, "no mention is marked in it"))
    return Corpus(
        name, tuple(documents.values()), source, repairs=tuple(notes), files=labels_by_file
    )


def read_text(file: Path) -> str:
    try:
        limits.check_size(file.stat().st_size, str(file))
        with file.open("rb") as stream:
            # A pipe does not know its size.
            return decode(stream.read(limits.MOST_BYTES + 1), str(file))
    except OSError as error:
        raise CorefError(f"{file}: cannot read it: {error.strerror}") from error


def decode(content: bytes, source: str) -> str:
    limits.check_size(len(content), source)
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CorefError(
            f"{source}, line {line}: this is not UTF-8 text; unpack it, or save it as UTF-8"
        ) from error


def _files_under(folder: Path) -> list[Path]:
    files = sorted(_walk(folder, frozenset()))
    if not files:
        raise CorefError(f"{folder}: the folder holds no files")
    return files


def _walk(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    """Follows links to folders, unless they lead back."""
    if folder.resolve() in above:
        return
    try:
        entries = [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
    except OSError as error:
        raise CorefError(f"{folder}: cannot read it: {error.strerror}") from error
    for entry in entries:
        yield from _walk(entry, above | {folder.resolve()}) if entry.is_dir() else [entry]


def parse_text(text: str, default_name: str, repairs: Repairs) -> list[Document]:
    """Each document's `original` names its format."""
    if not text.strip():
        raise CorefError(f"{repairs.source}: the file is empty")
    # Files that were joined keep their byte-order marks.
    text = text.replace("\n\ufeff", "\n")
    found = detect(text)
    if found is None:
        *others, last = (f"{each.label} ({each.hint})" for each in FORMATS.values())
        raise CorefError(f"{repairs.source}, line 1: neither {', '.join(others)} nor {last}")
    return [
        document if document.original else replace(document, original=Original(found.name))
        for document in found.read(InputFile(text, default_name, repairs))
    ]
