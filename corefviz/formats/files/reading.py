"""From files and folders to corpora."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath

from corefviz.formats.files.databases import is_database
from corefviz.formats.files.foreign import (
    binary_format,
    foreign_format,
    is_structured,
    our_other_file,
)
from corefviz.formats.files.paths import (
    ABOUT_THE_CORPUS,
    HIDDEN,
    PathLike,
    document_name,
    expand_home,
    split_field,
)
from corefviz.formats.parsing import limits
from corefviz.formats.parsing.format import Format, InputFile, Sign
from corefviz.formats.parsing.json_records import looks_like_json
from corefviz.formats.parsing.mentions import Repairs, are_duplicates, unused_label
from corefviz.formats.registry import FORMATS, companion_of, detect, pair_files
from corefviz.model import UNTITLED, CorefError, Corpus, Document, Note, Original

File = tuple[str, Callable[[], str]]
"""What messages call it, and how to get its text."""


def read_corpus(path: PathLike, *, names_from_files: bool = False) -> Corpus:
    """Read a file, or every file under a folder except the hidden ones.

    A document without a name takes its file's, in a folder or if `names_from_files`. A system's
    single file is named after the system, which says nothing about the text.
    """
    root, field = split_field(expand_home(path))
    source, files = str(expand_home(path)), files_at(root)
    is_folder = os.path.isdir(root)  # noqa: PTH112 (Path's own raises on a name that is too long)
    name = (root.resolve().name if is_folder else root.stem) + f"#{field}" * bool(field)
    return corpus_of_files(
        name, source, files, is_folder=is_folder, names_from_files=names_from_files, field=field
    )


def files_at(root: Path) -> list[File]:
    """Those under a folder, or the file itself and the one that has its text."""
    root = split_field(root)[0]
    paths = sorted(_walk(root, frozenset())) if os.path.isdir(root) else [root]  # noqa: PTH112
    if not paths:
        raise CorefError(f"{root}: the folder holds no files")
    if (companion := companion_of(str(root))) and os.path.isfile(companion[1]):  # noqa: PTH113
        paths.append(Path(companion[1]))
    return [(str(path), partial(read_text, path)) for path in paths]


def corpus_of_files(
    name: str,
    source: str,
    files: Iterable[File],
    *,
    is_folder: bool = False,
    names_from_files: bool = False,
    field: str = "",
) -> Corpus:
    getters = dict(files)
    pairs, accessories = pair_files(getters)
    documents: dict[str, Document] = {}
    namesakes: dict[str, list[tuple[Document, str]]] = {}
    notes: list[Note] = []
    labels_by_file: dict[str, tuple[str, ...]] = {}
    guessed: dict[str, Format] = {}
    for file, get_text in getters.items():
        if file in accessories:
            continue
        if is_folder and ABOUT_THE_CORPUS.match(PurePath(file).name):
            notes.append(Note("skipped", file, "skipped, as its name says that it is no document"))
            continue
        repairs = Repairs(file)
        default_name = document_name(file) if is_folder or names_from_files else UNTITLED
        given = InputFile(get_text(), default_name, repairs, field)
        own, other = pairs.get(file, (None, ""))
        found = parse_file(
            replace(given, companion=(other, getters[other]())) if own else given, own
        )
        for at, document in enumerate(found):
            for earlier, first in namesakes.setdefault(document.label, []):
                if are_duplicates(earlier, document):
                    raise CorefError(
                        f"{file}: a document named {earlier.label} is in {first} too. A folder is "
                        "read as one system or key, so give several systems as separate paths"
                    )
            namesakes[document.label].append((document, file))
            if namesake := documents.get(document.label):
                documents[namesake.label] = replace(namesake, is_named=False)
                found[at] = unused_label(document, documents, len(documents) + 1)
            documents[found[at].label] = found[at]
        labels_by_file[file] = tuple(document.label for document in found)
        notes += repairs.made
        for document in found:
            if document.format and Sign.GUESS in FORMATS[document.format].signs:
                guessed[file] = FORMATS[document.format]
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
        if is_database(file):
            raise CorefError(
                f"{file}: this is a store of answers or another database; keep it apart from the "
                "inputs, and give a store with --store"
            )
        with file.open("rb") as stream:
            # A pipe does not know its size.
            return decode(stream.read(limits.MOST_BYTES + 1), str(file))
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


def parse_file(file: InputFile, known: Format | None = None) -> list[Document]:
    """Each document's `original` names its format."""
    source = file.repairs.source
    if not (known or file.text.strip()):
        raise CorefError(f"{source}: the file is empty")
    # Files that were joined keep their byte-order marks.
    file = replace(file, text=with_line_feeds(file.text).replace("\n\ufeff", "\n"))
    found = known or _format_of(file.text)
    try:
        documents = _read_as(found, file)
    except CorefError:
        _refuse_foreign(file, found)
        raise
    assert found
    has_links = any(len(entity) > 1 for document in documents for entity in document.entities)
    if not has_links and (Sign.GUESS in found.signs or not any(d.words for d in documents)):
        _refuse_foreign(file, found)
    for document in documents:
        limits.check_lengths(document, source)
    return [d if d.original else replace(d, original=Original(found.name)) for d in documents]


def _format_of(text: str) -> Format | None:
    """Brackets mark mentions in prose, and not in a list, a table or XML."""
    found = detect(text)
    is_prose = found and (found.is_llm_output or Sign.GUESS in found.signs)
    return None if is_prose and not looks_like_json(text) and is_structured(text) else found


def _read_as(found: Format | None, file: InputFile) -> list[Document]:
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
    if declaration and declaration(file.text):
        return
    if what := our_other_file(file.text):
        raise CorefError(f"{file.repairs.source}: this is {what}") from None
    is_open = found is None or Sign.GUESS in found.signs
    if foreign := foreign_format(file.text, is_open):
        what, line = foreign
        raise file.repairs.error(line, f"we do not read this file: it is {what}") from None
