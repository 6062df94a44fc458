"""Groups of documents: by the genre in their names, by folder, or as a CSV file says."""

import csv
import re
from collections.abc import Sequence
from os.path import commonprefix
from pathlib import PurePath

from corefviz.formats.alignment import AlignedDocument
from corefviz.model import CorefError, Corpus, listed

UNLISTED = "(not listed)"
_MOST_NAMED = 5


def by_genre(documents: Sequence[AlignedDocument]) -> list[str]:
    """The first part of the name that not all share: `bio` in GUM_bio_byron, `nw` in nw/wsj/00."""
    parts = [re.split(r"[/_-]", document.labels[0]) for document in documents]
    depth = len(commonprefix([own[:-1] for own in parts]))  # noqa: RUF071 (not paths)
    genres = [own[min(depth, len(own) - 2)] if len(own) > 1 else "" for own in parts]
    if not any(genres) or all(genre.isdigit() for genre in genres):
        raise CorefError(
            f"names such as {documents[0].labels[0]} tell no genre; "
            "group by folder or by a CSV file"
        )
    return [genre or UNLISTED for genre in genres]


def by_folder(documents: Sequence[AlignedDocument], key: Corpus) -> list[str]:
    paths = {file: PurePath(file).parts[:-1] for file in key.files}
    depth = len(commonprefix(list(paths.values())))  # noqa: RUF071 (by whole parts)
    if all(len(parts) == depth for parts in paths.values()):
        raise CorefError(f"{key.origin}: to group by folder, the key must have subfolders")
    folders = {
        label: paths[file][depth] if len(paths[file]) > depth else UNLISTED
        for file, labels in key.files.items()
        for label in labels
    }
    return [folders.get((d.key_text or d.text).label, UNLISTED) for d in documents]


def by_table(
    documents: Sequence[AlignedDocument], text: str, source: str
) -> tuple[list[str], list[str]]:
    """With its warnings. A row is a document's name and its group; the first may be a header."""
    lines = text.splitlines()
    delimiter = max(",;\t", key=next(filter(str.strip, lines), "").count)
    reader, groups, unknown = csv.reader(lines, delimiter=delimiter), dict[str, str](), []
    names = [(*d.labels, d.text.name) for d in documents]
    known = {name for own in names for name in own}
    rows = ((reader.line_num, [cell.strip() for cell in row]) for row in reader)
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
    unseen = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *[f"{unseen:,} more"] * (unseen > 0)])
