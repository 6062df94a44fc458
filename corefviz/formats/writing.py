"""From a corpus to files. What is written is read back, and each difference is reported."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import zip_longest
from pathlib import PurePath

from corefviz.formats.brackets import crossing
from corefviz.formats.conll_writer import conll_lines, semeval_lines
from corefviz.formats.conllu_writer import conllu_lines, conllu_losses
from corefviz.formats.files import PathLike, corpus_of_files, expand_home
from corefviz.formats.jsonlines_writer import jsonlines_lines, jsonlines_losses
from corefviz.formats.markup_writer import markup_lines
from corefviz.formats.parsing import FORMAT_LABELS
from corefviz.formats.saving import write_text, write_texts
from corefviz.model import CorefError, Corpus, Document, Layers, Note, Span, check_choice


def _crossing_in_entities(document: Document) -> set[Span]:
    return {span for entity in document.entities for span in crossing(entity, may_touch=True)}


@dataclass(frozen=True)
class _Writer:
    extensions: tuple[str, ...]
    lines: Callable[[Sequence[Document]], Iterable[str]]
    cannot_hold: Callable[[Document], set[Span]] = _crossing_in_entities
    outdates: Callable[[Document], str | None] = lambda _: None


_WRITERS = {
    "conll": _Writer((".conll",), conll_lines),
    "semeval": _Writer((".semeval",), semeval_lines),
    "conllu": _Writer((".conllu",), conllu_lines, outdates=conllu_losses),
    "jsonlines": _Writer(
        (".jsonlines", ".jsonl", ".json"),
        jsonlines_lines,
        cannot_hold=lambda _: set(),
        outdates=jsonlines_losses,
    ),
    "markup": _Writer(
        (".markup",),
        markup_lines,
        cannot_hold=lambda document: crossing(document.mentions, may_touch=False),
    ),
}
_UNSAFE_IN_A_FILE_NAME = re.compile(r"^\W|[^\w.-]")
_LONGEST_FILE_NAME = 50


def choose_format(corpus: Corpus, path: PathLike, wanted: str | None = None) -> str:
    """As wanted, or by the extension, or that of the corpus's first file, or CoNLL-2012."""
    if wanted is not None:
        check_choice("format", wanted, tuple(_WRITERS))
        return wanted
    own = next((document.original.format for document in corpus if document.original), "conll")
    suffix = PurePath(path).suffix.lower()
    named = next((name for name, w in _WRITERS.items() if suffix in w.extensions), own)
    # People call SemEval files .conll too.
    return own if (named, own) == ("conll", "semeval") else named


def names_a_folder(path: PathLike) -> bool:
    return os.fspath(path).endswith(("/", os.sep))


def write_corpus(
    corpus: Corpus, path: PathLike, wanted: str | None = None
) -> tuple[Corpus, list[Note]]:
    """Write a file or, if the path ends in a slash, a folder with a file for each document.

    Returns the corpus as it was written, and what was lost.
    """
    name = choose_format(corpus, path, wanted)
    if not names_a_folder(path):
        text, written, notes = format_corpus(corpus, name, str(path))
        write_text(path, text)
        return written, notes
    folder = expand_home(path)
    texts: dict[PathLike, str] = {}
    documents: list[Document] = []
    notes = []
    for file_name, document in zip(_file_names(corpus, name), corpus, strict=True):
        file = folder / file_name
        texts[file], written, lost = format_corpus(Corpus("", (document,)), name, str(file))
        documents += written.documents
        notes += lost
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise CorefError(f"{path}: cannot make this folder: {error.strerror}") from error
    write_texts(texts)
    others = (file for file in sorted(folder.iterdir()) if file not in texts)
    message = "this was in the folder already, and will be read with the new files"
    notes += [Note("other file", str(file), message) for file in others if file.name[0] != "."]
    return replace(corpus, documents=tuple(documents)), notes


def format_corpus(corpus: Corpus, name: str, target: str) -> tuple[str, Corpus, list[Note]]:
    """The file's text, the corpus as that holds it, and what was lost."""
    if not len(corpus):
        raise CorefError(f"{target}: there are no documents to write")
    writer, label = _WRITERS[name], FORMAT_LABELS[name]
    fitted = [_without(document, writer.cannot_hold(document)) for document in corpus]
    text = "".join(f"{line}\n" for line in writer.lines(fitted))
    try:
        again = corpus_of_files("", target, [("the text to write", lambda: text)]).documents
    except CorefError as error:
        raise CorefError(f"{target}: {label} cannot hold these documents: {error}") from error
    for document, reread in zip_longest(corpus, again):
        if not (document and reread and _same_length(document, reread)):
            raise CorefError(
                f"{target}: {label} cannot hold document {(document or reread).label}, whose "
                "tokens would not read back; choose another format"
            )
    pairs = list(zip(corpus, again, strict=True))
    notes = [
        Note(kind, target, f"document {document.label}: {label} cannot hold {what}")
        for document, reread in pairs
        for kind, what in _differences(document, reread)
    ]
    notes += _left_out(pairs, writer, target)
    written = tuple(document.with_entities(reread.entities) for document, reread in pairs)
    return text, replace(corpus, documents=written), notes


def _without(document: Document, spans: set[Span]) -> Document:
    return document.with_entities(set(entity) - spans for entity in document.entities)


def _same_length(document: Document, reread: Document) -> bool:
    return reread.is_open_ended or len(reread.words) == len(document.words)


def _differences(document: Document, reread: Document) -> Iterator[tuple[str, str]]:
    if reread.label != document.label:
        yield "name", f"its name, which becomes {reread.label!r}"
    if reread.sentence_starts != document.sentence_starts:
        yield "sentences", "where its sentences begin"
    for token, (word, spelled) in enumerate(zip(document.words, reread.words, strict=False)):
        if word != spelled:
            yield "word", f"token {token}, {word!r}, which becomes {spelled!r}"
    for span in sorted(set(document.mentions) - set(reread.mentions)):
        words = f"tokens {span[0]}-{span[1]} ({document.text(span)!r})"
        yield "mention", f"a mention that crosses another or has no token, so {words} are left out"


def _left_out(
    pairs: Sequence[tuple[Document, Document]], writer: _Writer, target: str
) -> Iterator[Note]:
    """Once for the file, since most documents lose the same."""
    layers = [
        layer.name.replace("_", " ")
        for layer in fields(Layers)
        if any(
            getattr(document.layers, layer.name) not in ((), getattr(reread.layers, layer.name))
            for document, reread in pairs
        )
    ]
    if layers:
        yield Note("layers", target, f"it lacks or alters the input's {', '.join(layers)}")
    for what in dict.fromkeys(filter(None, (writer.outdates(document) for document, _ in pairs))):
        yield Note("outdated", target, f"{what} describe the input's entities, and are left out")


def _file_names(corpus: Corpus, name: str) -> Iterator[str]:
    taken = {"readme", "license", "licence"}
    for document in corpus:
        spelled = document.name + (f"_{document.part}" if document.part else "")
        stem = unique = _UNSAFE_IN_A_FILE_NAME.sub("_", spelled[-_LONGEST_FILE_NAME:]) or "_"
        count = 1
        while unique.casefold() in taken:
            count += 1
            unique = f"{stem}-{count}"
        taken.add(unique.casefold())
        yield unique + _WRITERS[name].extensions[0]
