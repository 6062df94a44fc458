"""From a corpus to files. What is written is read back, and each difference is reported."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from functools import partial
from io import BytesIO
from itertools import zip_longest
from pathlib import Path, PurePath
from zipfile import ZipFile, ZipInfo

from corefviz.formats.files.corpora import corpora_of_files
from corefviz.formats.files.paths import (
    ABOUT_THE_CORPUS,
    HIDDEN,
    PathLike,
    document_name,
    expand_home,
    file_stems,
    names_a_folder,
    other_kind,
)
from corefviz.formats.files.reading import read_text
from corefviz.formats.files.saving import UNFINISHED, check_writable, write_folder, write_texts
from corefviz.formats.parsing.format import Writer
from corefviz.formats.parsing.listed_mentions import listed_in
from corefviz.formats.parsing.prose import raw_text_of, visible_pieces
from corefviz.formats.registry import (
    DEFAULT_FORMAT,
    FORMATS,
    MENTION_LISTS,
    ONE_FILE_LABELS,
    WRITABLE_LABELS,
    WRITERS,
)
from corefviz.model import (
    CorefError,
    Corpus,
    Document,
    Heads,
    Layers,
    MentionLayers,
    Note,
    Shaped,
    Span,
    check_choice,
    is_wordless,
)
from corefviz.model.layers import value_of
from corefviz.model.notes import listed

_EXTENSIONS = tuple(dict.fromkeys(e for writer in WRITERS.values() for e in writer.extensions))
_COMPANIONS = tuple(
    extension
    for name in WRITERS
    if (companion := FORMATS[name].companion)
    for extension in (companion.text, *companion.extras)
)
_LAYER_NAMES = {
    "universal_tags": "universal part-of-speech tags",
    "tags": "part-of-speech tags",
    "heads": "dependency trees",
    "relations": "dependency relations",
}
_ANNOTATION_NAMES = {
    "names": "entity names",
    "types": "entity types",
    "comments": "comments",
    "attributes": "mention attributes",
    "relations": "relations such as bridging",
}


def choose_format(corpus: Corpus, path: PathLike, wanted: str | None = None) -> str:
    """As wanted, or by the extension, or the input's if we can write that, or the default."""
    if wanted is not None:
        check_choice("format", wanted, tuple(WRITERS))
        return wanted
    read_as = (document.original.format for document in corpus if document.original)
    writable = list(WRITERS if names_a_folder(path) else ONE_FILE_LABELS)
    if len(corpus) > 1 and not names_a_folder(path):
        writable = [name for name in writable if not WRITERS[name].holds_one_document]
    own = next((name for name in read_as if name in writable), DEFAULT_FORMAT.name)
    suffix = PurePath(path).suffix.lower()
    # Where formats share an extension, the input's wins.
    others = [name for name in WRITERS if name not in MENTION_LISTS]
    fitting = (own, *(MENTION_LISTS if any(d.mention_layers.ids for d in corpus) else ()), *others)
    fitting += MENTION_LISTS * any(document.is_joined for document in corpus)
    chosen = next((name for name in fitting if suffix in WRITERS[name].extensions), own)
    if not names_a_folder(path) and other_kind(path, WRITERS[chosen].extensions):
        raise _other_kind(path)
    return chosen


def _other_kind(path: PathLike) -> CorefError:
    usual = (extension for extension in _EXTENSIONS if extension != ".csv")
    return CorefError(
        f"{path}: we do not write a corpus as {PurePath(path).suffix.lower()}; end the name in one "
        f"of {', '.join(usual)}, or give --format"
    )


def file_name(stem: str, format_name: str, documents: int = 1) -> str:
    """With the suffix by which the format is known, which is not always its name."""
    writer = WRITERS[format_name]
    return stem + (".zip" if writer.holds_one_document and documents > 1 else writer.extensions[0])


def check_corpus_path(path: PathLike, wanted: str | None) -> None:
    """As far as can be told without the documents."""
    if names_a_folder(path):
        for file in _documents_in(expand_home(path)):
            if file.is_dir() or not file.name.endswith((*_EXTENSIONS, *_COMPANIONS)):
                raise _read_with_the_new(file)
            check_writable(file)
    elif wanted is None and other_kind(path, _EXTENSIONS):
        raise _other_kind(path)


def _documents_in(folder: Path) -> list[Path]:
    """The files and subfolders that a reader would take."""
    try:
        entries = sorted(folder.iterdir()) if folder.is_dir() else []
        return [
            entry
            for entry in entries
            if not (HIDDEN.match(entry.name) or ABOUT_THE_CORPUS.match(entry.name))
            and entry.name != UNFINISHED
            and (not entry.is_dir() or any(entry.iterdir()))
        ]
    except OSError as error:
        raise CorefError(f"{folder}: cannot read it: {error.strerror}") from error


def _read_with_the_new(file: Path) -> CorefError:
    return CorefError(
        f"{file}: this is in the folder already, and would be read with the new files; move it "
        "away, or name another folder"
    )


def write_corpus(
    corpus: Corpus, path: PathLike, wanted: str | None = None
) -> tuple[Corpus, list[Note]]:
    """Write a file or, if the path ends in a slash, a folder with a file for each document.

    Returns the corpus as it was written, and what was lost.
    """
    check_corpus_path(path, wanted)
    name = choose_format(corpus, path, wanted)
    if _is_zip(name, path):
        content, written, notes = format_corpus(corpus, name, str(path))
        write_texts({path: content})
        return written, notes
    if not names_a_folder(path):
        files, written, notes = _format_files(corpus, name, str(path))
        _check_companions(files, {str(path)})
        write_texts(dict(files.items()))
        if suffix := other_kind(path, WRITERS[name].extensions):
            message = f"it holds {WRITABLE_LABELS[name]}, as asked, though its name says {suffix}"
            notes.append(Note("extension", str(path), message))
        return written, notes
    folder = expand_home(path)
    texts, written, notes = _format_folder(corpus, name, folder)
    _check_companions(texts, {str(folder / own) for own in _file_names(corpus, name)})
    _check_all_replaced(folder, texts, name)
    write_folder(folder, dict(texts.items()))
    return written, notes


def _format_folder(
    corpus: Corpus, name: str, folder: PurePath
) -> tuple[dict[str, str], Corpus, list[Note]]:
    texts: dict[str, str] = {}
    documents: list[Document] = []
    notes, count = [], 0
    for own_name, document in zip(_file_names(corpus, name), corpus, strict=True):
        file = str(folder / own_name)
        files, written, lost = _format_files(Corpus("", (document,)), name, file, count)
        texts |= files
        documents += written.documents
        count += len(document.entities)
        notes += lost
    return texts, replace(corpus, documents=tuple(documents)), notes


def _is_zip(name: str, path: PathLike) -> bool:
    return WRITERS[name].holds_one_document and os.fspath(path).lower().endswith(".zip")


def _check_all_replaced(folder: Path, files: Iterable[str], name: str) -> None:
    new = {PurePath(file).name for file in files}
    old = _documents_in(folder)
    # Some file systems find a file under another case, or with its accents encoded otherwise.
    respelled = [f for n in new - {file.name for file in old} if os.path.lexists(f := folder / n)]
    companion = FORMATS[name].companion
    extras = companion.extras if companion else ()
    for file in old:
        is_replaced = file.name in new or (file.exists() and any(map(file.samefile, respelled)))
        if not (is_replaced or file.name.endswith(extras)):
            raise _read_with_the_new(file)


def _check_companions(texts: dict[str, str], own: set[str]) -> None:
    """A file that the user did not name, such as brat's .txt, may be their only copy of a text."""
    for file, text in texts.items():
        path = expand_home(file)
        if (
            file not in own
            and path.exists()
            and read_text(path).splitlines() != text.lstrip("\ufeff").splitlines()
        ):
            raise CorefError(f"{file}: this holds another text, which writing would replace")


def format_corpus(corpus: Corpus, name: str, target: str) -> tuple[bytes, Corpus, list[Note]]:
    """The file's content, the corpus as that holds it, and what was lost."""
    if _is_zip(name, target):
        files, written, notes = _format_folder(corpus, name, PurePath(target))
        with ZipFile(content := BytesIO(), "w") as archive:
            for file, text in files.items():
                archive.writestr(ZipInfo(PurePath(file).name), text)
        return content.getvalue(), written, notes
    if name not in ONE_FILE_LABELS:
        raise CorefError(f"{target}: {WRITABLE_LABELS[name]} takes two files; name a folder")
    files, written, notes = _format_files(corpus, name, target)
    return files[target].encode(), written, notes


def _format_files(
    corpus: Corpus, name: str, target: str, entities_before: int = 0
) -> tuple[dict[str, str], Corpus, list[Note]]:
    if not len(corpus):
        raise CorefError(f"{target}: there are no documents to write")
    writer, label = WRITERS[name], WRITABLE_LABELS[name]
    for document in corpus:
        if not (writer.holds_tokens or any(document.words)):
            raise CorefError(f"{target}: {label} needs words, and {document.label} has none")
    held = [d if writer.holds_nodes else d.as_plain_spans(writer.holds_gaps) for d in corpus]
    fitted = [_without(document, writer.cannot_hold(document)) for document in held]
    if name in MENTION_LISTS:
        return _format_list(corpus, fitted, name, target)
    whole, given = fitted, writer.regroup(corpus.documents)
    fitted = list(writer.regroup(fitted))
    files = _companion_file(fitted, name, target)
    lines = (
        writer.lines_after(fitted, entities_before) if writer.lines_after else writer.lines(fitted)
    )
    files[target] = "".join(f"{line}\n" for line in lines)
    try:
        drafts = [(file, partial(str, text)) for file, text in files.items()]
        again = corpora_of_files("", target, drafts)[0].documents
    except CorefError as error:
        raise CorefError(f"{target}: {label} cannot hold these documents: {error}") from error
    pairs = []
    for document, kept, reread in zip_longest(given, fitted, again):
        if kept and reread and not writer.holds_tokens:
            reread = _on_own_tokens(kept, reread)
        if not (document and reread and _same_length(document, reread)):
            raise CorefError(
                f"{target}: {label} cannot hold document {(document or reread).label}, whose "
                "tokens would not read back; choose another format"
            )
        pairs.append((document, reread))
    notes = [
        Note(kind, target, f"document {document.label}: {label} cannot hold {what}")
        for document, reread in pairs
        for kind, what in _differences(document, reread, document_name(target))
    ]
    doubts = dict.fromkeys(filter(None, map(writer.doubts, fitted)))
    notes += [Note("other tools", target, doubt) for doubt in doubts]
    notes += _left_out(pairs, fitted, writer, label, target)
    written = tuple(document.with_entities(reread.entities) for document, reread in pairs)
    is_regrouped = given is not corpus.documents
    return files, replace(corpus, documents=tuple(whole) if is_regrouped else written), notes


def _format_list(
    corpus: Corpus, fitted: Sequence[Document], name: str, target: str
) -> tuple[dict[str, str], Corpus, list[Note]]:
    """The mentions are known by their ids, so those must differ."""
    label, ids = WRITABLE_LABELS[name], Counter(each.id for each, *_ in listed_in(fitted))
    if not ids or (repeated := ids.most_common(1)[0])[1] > 1:
        cause = f"two mentions would have the id {repeated[0]}" if ids else "there is no mention"
        raise CorefError(f"{target}: {label} cannot hold these documents, as {cause}")
    notes = [
        Note(kind, target, f"document {document.label}: {label} cannot hold {what}")
        for document, kept in zip(corpus, fitted, strict=True)
        for kind, what in _differences(document, kept, "")
    ]
    if any(document.format not in MENTION_LISTS for document in corpus):
        notes.append(Note("layers", target, f"{label} has only the mentions, and not the text"))
    text = "".join(f"{line}\n" for line in WRITERS[name].lines(fitted))
    return {target: text}, replace(corpus, documents=tuple(fitted)), notes


def _companion_file(documents: Sequence[Document], name: str, target: str) -> dict[str, str]:
    writer, extensions = WRITERS[name], FORMATS[name].companion
    if not (writer.companion and extensions):
        return {}
    if len(documents) > 1 or not target.endswith(extensions.own):
        raise CorefError(
            f"{target}: {WRITABLE_LABELS[name]} takes two files for each document; name a folder, "
            f"with a closing slash, or for one document NAME{extensions.own}"
        )
    return {target.removesuffix(extensions.own) + extensions.text: writer.companion(documents[0])}


def _on_own_tokens(document: Document, reread: Document) -> Document:
    """What came back of a text without tokens: the mentions that have the same characters."""
    ours, theirs = raw_text_of(document), raw_text_of(reread)
    spans = {visible_pieces(ours, span): span for span in document.mentions}
    found = {visible_pieces(theirs, span): span for span in reread.mentions}
    places = {span: spans[pieces] for pieces, span in found.items() if pieces in spans}
    entities = (filter(None, map(places.get, entity)) for entity in reread.entities)
    layers = reread.mention_layers.moved(places, reread.entities)
    return replace(document.with_entities(entities), layers=Layers()).annotated_as(layers)


def _without(document: Document, spans: set[Span]) -> Document:
    return document.with_spans({span: span for span in document.mentions if span not in spans})


def _same_length(document: Document, reread: Document) -> bool:
    return reread.is_open_ended or len(reread.words) == len(document.words)


def _differences(document: Document, reread: Document, stem: str) -> Iterator[tuple[str, str]]:
    if (
        reread.label != document.label
        and document.is_named
        and (reread.is_named or document.label != stem)
    ):
        yield "name", f"its name, which becomes {reread.label!r}"
    if reread.sentence_starts != document.sentence_starts:
        yield "sentences", "where its sentences begin"
    for token, (word, spelled) in enumerate(zip(document.words, reread.words, strict=False)):
        if word != spelled:
            yield "word", f"token {token}, {word!r}, which becomes {spelled!r}"
    plain = set(reread.mentions).difference(document.mentions)
    for span in sorted(set(document.mentions) - set(reread.mentions)):
        words = f"tokens {span[0]}-{span[1]} ({document.text(span)!r})"
        if is_wordless(span):
            yield "zero", f"zeros, so the one beside token {span[0]} is left out"
        elif isinstance(span, Shaped) and (span[0], span[1]) in plain:
            yield "gap", f"a gap or an empty node, so {words} become a plain span"
        else:
            cause = "crosses another or a sentence break, or has no token"
            yield "mention", f"a mention that {cause}, so {words} are left out"


def _left_out(
    pairs: Sequence[tuple[Document, Document]],
    fitted: Sequence[Document],
    writer: Writer,
    label: str,
    target: str,
) -> Iterator[Note]:
    """Once for the file, since most documents lose the same."""
    lost, changed = list[str](), list[str]()
    if any(document.is_joined and not reread.is_joined for document, reread in pairs):
        lost.append("division into documents")
    lost += ["mention ids"] * any(document.mention_layers.ids for document, _ in pairs)
    for layer in (layer for layer in fields(Layers) if layer.name != "addresses"):
        both = [[getattr(each.layers, layer.name) for each in pair] for pair in pairs]
        what = _LAYER_NAMES.get(layer.name, layer.name)
        if any(given not in ((), kept) for given, kept in both):
            (changed if any(kept for _, kept in both) else lost).append(what)
    if not writer.holds_nodes:
        lost += ["mention heads"] * any(_loses_heads(*pair) for pair in pairs)
    for name, what in _ANNOTATION_NAMES.items():
        facts = [
            (_facts(own, name), _facts(reread, name))
            for own, (_, reread) in zip(fitted, pairs, strict=True)
        ]
        if any(given - kept for given, kept in facts):
            (changed if any(kept for _, kept in facts) else lost).append(what)
    if lost:
        yield Note("layers", target, f"{label} leaves out the input's {listed(lost)}")
    if changed:
        yield Note("layers", target, f"{label} changes some of the input's {listed(changed)}")
    for what in dict.fromkeys(filter(None, (writer.outdates(document) for document, _ in pairs))):
        yield Note("outdated", target, f"{what} describe the input's entities, and are left out")


def _facts(document: Document, layer: str) -> set[tuple[Span, object]]:
    """What one layer of its annotation says, in a form that every format would agree on."""
    if not (said := getattr(document.mention_layers, layer)):
        return set()
    if layer == "names":
        return {(own[0], name) for own in document.entities if (name := value_of(own, said))}
    if layer == "relations":
        firsts = {span: entity[0] for entity in document.entities for span in entity}
        return {(firsts[s], (kind, firsts[to])) for s, own in said.items() for kind, to in own}
    if layer == "attributes":
        return {(span, item) for span, own in said.items() for item in own.items()}
    return set(said.items())


def _loses_heads(document: Document, reread: Document) -> bool:
    """Not those that are found again without being declared, as that of a single word is."""
    declared = document.mention_layers.heads
    found = Heads(replace(reread, mention_layers=MentionLayers()))
    return any(declared[span] != found[span] for span in declared.keys() & reread.mentions)


def _file_names(corpus: Corpus, name: str) -> Iterator[str]:
    names = (d.name + (f"_{d.part}" if d.part else "") for d in corpus)
    stems = file_stems(names, are_read_back=WRITERS[name].holds_one_document)
    return (file_name(stem, name) for stem in stems)
