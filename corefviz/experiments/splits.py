"""The ways to split results: by groups of documents, or by classes of mentions."""

import csv
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from os.path import commonprefix
from pathlib import PurePath

from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.formats.files.paths import PathLike, expand_home
from corefviz.formats.files.reading import read_text
from corefviz.model import CorefError, Corpus, Heads, Partition, Span, is_wordless, listed
from corefviz.model.joining import natural_order
from corefviz.resolvers.english.pronouns import PRONOUNS

UNLISTED = "(not listed)"
_MOST_LISTED = 5


def by_genre(labels: Sequence[str]) -> list[str]:
    """The first part of the name that not all share: `bio` in GUM_bio_byron, `nw` in nw/wsj/00."""
    parts = [re.split(r"[/_-]", label) for label in labels]
    depth = len(commonprefix([own[:-1] for own in parts]))  # noqa: RUF071 (not paths)
    genres = [own[min(depth, len(own) - 2)] if len(own) > 1 else "" for own in parts]
    if not any(genres) or all(genre.isdigit() for genre in genres):
        raise CorefError(
            f"names such as {labels[0]} tell no genre; group by folder or by a CSV file"
        )
    return [genre or UNLISTED for genre in genres]


def by_folder(names: Sequence[Sequence[str]], key: Corpus) -> list[str]:
    paths = {file: PurePath(file).parts[:-1] for file in key.files}
    depth = len(commonprefix(list(paths.values())))  # noqa: RUF071 (by whole parts)
    if all(len(parts) == depth for parts in paths.values()):
        raise CorefError(f"{key.origin}: to group by folder, the key must have subfolders")
    folders = {
        label: paths[file][depth] if len(paths[file]) > depth else UNLISTED
        for file, labels in key.files.items()
        for label in labels
    }
    return [next(filter(None, map(folders.get, own)), UNLISTED) for own in names]


def by_table(names: Sequence[Sequence[str]], text: str, source: str) -> tuple[list[str], list[str]]:
    """With its warnings. A row is a document's name and its group; the first may be a header."""
    lines = text.splitlines()
    delimiter = max(",;\t", key=next(filter(str.strip, lines), "").count)
    reader, groups, unknown = csv.reader(lines, delimiter=delimiter), dict[str, str](), []
    known = {name for own in names for name in own}
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise CorefError(f"{source}, line {reader.line_num}: {error}") from error
    for number, (line, cells) in enumerate(each for each in rows if any(each[1])):
        if len(cells) < 2 or not all(cells[:2]):
            raise CorefError(f"{source}, line {line}: a row needs a document's name and its group")
        name = cells[0] if cells[0] in known else PurePath(cells[0]).stem
        if name not in known:
            unknown += [cells[0]] * bool(number)
        elif groups.setdefault(name, cells[1]) != cells[1]:
            raise CorefError(
                f"{source}, line {line}: {name} is in the group {groups[name]} already"
            )
    if not groups:
        raise CorefError(f"{source}: its first column names no document, such as {names[0][0]}")
    found = [next((groups[n] for n in own if n in groups), UNLISTED) for own in names]
    missing = [own[0] for own, group in zip(names, found, strict=True) if group == UNLISTED]
    faults = ((unknown, "the key lacks"), (missing, "no row names"))
    return found, [f"{source}: {fault} {_some(own)}" for own, fault in faults if own]


def _some(names: Sequence[str]) -> str:
    unseen = len(names) - _MOST_LISTED
    return listed([*names[:_MOST_LISTED], *[f"{unseen:,} more"] * (unseen > 0)])


Classify = Callable[[AlignedDocument, Partition], dict[Span, str]]

KINDS = ("pronoun", "name", "other")
SIZES = ("1", "2", "3–5", "6–20", "21 or more")
DISTANCES = ("no antecedent", "same sentence", "1 sentence", "2–4 sentences", "5 or more")
_SIZE_STARTS, _DISTANCE_STARTS = (2, 3, 6, 21), (0, 1, 2, 5)
_BY_TAG = {
    **dict.fromkeys(("PRON", "DET", "PRP", "PRP$", "WP", "WP$", "DT"), "pronoun"),
    **dict.fromkeys(("PROPN", "NNP", "NNPS"), "name"),
}
_DEMONSTRATIVES = {"this", "that", "these", "those"}
_IN_NAMES = {"the", "of", "and", "for", "de", "van", "von", "'s", "’s"}


def kinds(document: AlignedDocument, partition: Partition) -> dict[Span, str]:
    """By the tag of the head where a file has Universal tags and heads, and else as in English."""
    copies = [copy for copy in (document.key_text, document.text, *document.copies) if copy]
    tags = next(filter(None, (copy.layers.universal_tags for copy in copies)), ())
    heads, words = Heads(*copies), document.text.words
    lowered = {word for word in words if word.islower()}

    def kind(span: Span) -> str:
        if is_wordless(span):
            return "pronoun"
        if tags and heads.is_known(span):
            return _BY_TAG.get(tags[heads[span][0]], "other")
        own = words[span[0] : span[1] + 1]
        if len(own) == 1 and (own[0].lower() in PRONOUNS or own[0].lower() in _DEMONSTRATIVES):
            return "pronoun"
        content = [word for word in own if word[:1].isalpha() and word.lower() not in _IN_NAMES]
        is_opening = len(own) == 1 and span[0] in document.text.sentence_starts
        is_common = is_opening and own[0].lower() in lowered
        is_name = content and all(word[0].isupper() for word in content) and not is_common
        return "name" if is_name else "other"

    return {span: kind(span) for entity in partition for span in entity}


def sizes(_: AlignedDocument, partition: Partition) -> dict[Span, str]:
    return {s: SIZES[bisect_right(_SIZE_STARTS, len(own))] for own in partition for s in own}


def distances(document: AlignedDocument, partition: Partition) -> dict[Span, str]:
    """To the nearest earlier mention of the entity."""
    starts, found = (document.key_text or document.text).sentence_starts, {}
    for entity in map(sorted, partition):
        found[entity[0]] = DISTANCES[0]
        for earlier, later in pairwise(entity):
            gap = bisect_right(starts, later[0]) - bisect_right(starts, earlier[0])
            found[later] = DISTANCES[bisect_right(_DISTANCE_STARTS, gap)]
    return found


LINKS, REACHES = "links", ("within a document", "across documents")


def reaches(document: AlignedDocument, partition: Partition) -> dict[Span, str]:
    """Of the link to the nearest earlier mention."""
    source, found = document.text.source_at, {}
    for entity in map(sorted, partition):
        for earlier, later in pairwise([entity[0], *entity]):
            found[later] = REACHES[source(earlier[0]) != source(later[0])]
    return found


_OF_MENTIONS: dict[str, tuple[str, tuple[str, ...], Classify]] = {
    "kind": ("kind of mention", KINDS, kinds),
    "size": ("entity size", SIZES, sizes),
    "distance": ("distance to the antecedent", DISTANCES, distances),
    LINKS: ("reach of the link", REACHES, reaches),
}
SPLITS = {
    "genre": "genre",
    "folder": "folder",
    "topic": "topic",
    "subtopic": "subtopic",
    "document": "document",
    **{name: title for name, (title, *_) in _OF_MENTIONS.items()},
}
"""Their titles."""


@dataclass(frozen=True)
class Split:
    name: str
    title: str
    classes: tuple[str, ...]
    groups: Sequence[Sequence[str]] = ()
    """By text and each document in that, unless it is mentions that are split."""
    classify: Classify | None = None
    notes: Sequence[str] = ()
    """Warnings."""

    def of(self, number: int, document: AlignedDocument, side: Partition) -> dict[Span, str]:
        if self.classify:
            return self.classify(document, side)
        groups, source = self.groups[number], document.text.source_at
        return {span: groups[source(span[0])] for entity in side for span in entity}


def make_split(
    by: PathLike,
    alignment: Alignment,
    documents: Sequence[AlignedDocument],
    text: str | None = None,
) -> Split:
    """`by` is one of `SPLITS`, or else names a CSV file, whose `text` may be given."""
    name, notes = str(by), list[str]()
    if name in _OF_MENTIONS and text is None:
        if name == "kind" and not any(any(document.text.words) for document in documents):
            raise CorefError("the kinds of mentions cannot be told, as no file has words")
        if name == LINKS and not any(document.text.is_joined for document in documents):
            raise CorefError(
                "no link crosses documents; that takes a wider --scope, and named documents"
            )
        title, own, classify = _OF_MENTIONS[name]
        return Split(name, title, own, classify=classify)
    sources = [source for document in documents for source in document.text.sources]
    names = [own for document in documents for own in _names_of_sources(document)]
    if text is not None or name not in SPLITS:
        if text is None and not expand_home(by).exists():
            raise CorefError(f"{name} is no CSV file of groups, and none of {', '.join(SPLITS)}")
        table = read_text(expand_home(by)) if text is None else text
        groups, notes = by_table(names, table, name)
        name = "group"
    elif name == "genre":
        groups = by_genre([own[0] for own in names])
    elif name == "folder":
        groups = by_folder(names, alignment.corpora[-1])
    elif name == "document":
        groups = [own[0] for own in names]
    else:
        groups = [getattr(source, name) or UNLISTED for source in sources]
        if set(groups) == {UNLISTED}:
            raise CorefError(f"no file tells the {name} of a document")
    in_turn = iter(groups)
    by_text = [[next(in_turn) for _ in document.text.sources] for document in documents]
    order = natural_order if name in ("topic", "subtopic") else str
    return Split(name, name, tuple(sorted(set(groups), key=order)), by_text, notes=notes)


def _names_of_sources(document: AlignedDocument) -> list[tuple[str, ...]]:
    if document.text.is_joined:
        return [(source.label, source.name) for source in document.text.sections]
    return [(*document.labels, (document.key_text or document.text).label, document.text.name)]
