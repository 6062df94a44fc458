"""From paths to corpora and back."""

import os
import re
import shutil
from pathlib import Path

from corefviz.formats.conll import looks_like_conll, parse_conll
from corefviz.formats.conllu import looks_like_conllu, parse_conllu
from corefviz.formats.markup import parse_markup
from corefviz.formats.mentions import Repairs
from corefviz.model import CorefError, Corpus, Document

PathLike = str | os.PathLike[str]

_ABOUT_THE_CORPUS = re.compile(r"(readme|licen[cs]e)(\.(md|txt|rst))?$", re.IGNORECASE)
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_TABLE_ROW = re.compile(r"^\S+\t.*\t|[ \t](\(\d+\)?|\d+\))$", re.MULTILINE)


def read_corpus(path: PathLike, *, names_from_files: bool = False) -> Corpus:
    """Read a file, or every file under a folder except the hidden ones.

    A document without a name takes its file's, in a folder or if `names_from_files`. A system's
    single file is named after the system, which says nothing about the text.
    """
    root = Path(path).expanduser()
    in_folder = root.is_dir()
    documents: list[Document] = []
    notes: list[str] = []
    for file in _files_under(root) if in_folder else [root]:
        if in_folder and _ABOUT_THE_CORPUS.match(file.name):
            notes.append(f"{file}: skipped, as its name says that it is no document")
            continue
        repairs = Repairs(str(file))
        default_name = file.stem if in_folder or names_from_files else "untitled"
        documents += _parse(read_text(file), default_name, repairs)
        notes += repairs.notes()
    if not any(document.entities for document in documents):
        notes.append(f"{root}: no mention is marked in it")
    name = root.resolve().name if in_folder else root.stem
    return Corpus(name, tuple(documents), str(root), tuple(notes))


def write_text(path: PathLike, text: str) -> None:
    """Write beside the target and rename, so that a failure leaves an existing file whole."""
    target = Path(path).expanduser()
    try:
        if target.exists() and not target.is_file():
            # A pipe or a device, such as /dev/stdout, cannot be replaced.
            target.write_text(text, encoding="utf-8", newline="\n")
            return
        target = target.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            draft.write_text(text, encoding="utf-8", newline="\n")
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CorefError(f"{path}: cannot write it: {error.strerror}") from error


def _files_under(folder: Path) -> list[Path]:
    files = sorted(
        file
        for file in folder.rglob("*")
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(folder).parts)
    )
    if not files:
        raise CorefError(f"{folder}: the folder holds no files")
    return files


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise CorefError(f"{file}: cannot read it: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CorefError(
            f"{file}, line {line}: this is not UTF-8 text; save it as UTF-8"
        ) from error


def _parse(text: str, default_name: str, repairs: Repairs) -> list[Document]:
    if not text.strip():
        raise CorefError(f"{repairs.source}: the file is empty")
    if looks_like_conll(text):
        return parse_conll(text, default_name, repairs)
    if looks_like_conllu(text):
        return parse_conllu(text, default_name, repairs)
    if not _looks_like_markup(text):
        raise CorefError(
            f"{repairs.source}, line 1: neither CoNLL-2012 (it has no '#begin document' line), "
            "CoNLL-U (ten columns) "
            "nor inline markup (prose with mentions such as [she|mara], or under a '# name' line)"
        )
    return parse_markup(text, default_name, repairs)


def _looks_like_markup(text: str) -> bool:
    rows = len(_TABLE_ROW.findall(text))
    is_table = rows > 1 and 4 * rows > text.count("\n")
    return not is_table and not _JSON_START.match(text) and ("[" in text or text.startswith("#"))
