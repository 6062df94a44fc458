"""Finding the copies of one document in several corpora, whose tools spell its name differently."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import combinations, product
from pathlib import PurePath
from unicodedata import normalize

from corefviz.formats.parsing.spelling import Copies, has_words
from corefviz.model import UNTITLED, Corpus, Document

_EXTENSION = re.compile(r"(?<=[^/])\.([a-z]\w{0,20}|[A-Z]{2,9})$")
_PART = re.compile(r"(?:[;,_ -]{1,2}\(?part[_ -]?|_)([0-9]{1,9})\)?$", re.IGNORECASE)
_FILE_TYPE = r"\.(txt|text|out|md|xml|ann|[ct]sv|json(l|lines)?|\w*conllu?|semeval|markup)"
_ENDINGS = re.compile(f"({_FILE_TYPE}|{_PART.pattern.removesuffix('$')}){{1,3}}$", re.IGNORECASE)
_FOLDERS_KEPT = (None, 3, 2, 1, 0)
"""All of them first, so that a/x and b/x find out/a/x and out/b/x."""


def match_documents(corpora: Sequence[Corpus]) -> tuple[list[Copies], list[Copies]]:
    """By name; then, if only one match is possible, regardless of folder, extension and part; then
    by text. Returns the groups, and those of them whose names were overruled.
    """
    by_label: dict[Hashable, Copies] = defaultdict(dict)
    for position, corpus in enumerate(corpora):
        for document in corpus:
            label = normalize("NFC", document.label)
            # Two names of one corpus may differ only in how their accents are encoded.
            is_own = not document.is_named or position in by_label.get(label, ())
            by_label[(position, document.label) if is_own else label][position] = document
    groups = list(by_label.values())
    if len(corpora) == 1 or all(len(group) == len(corpora) for group in groups):
        return groups, []
    file_names = [PurePath(corpus.source).name * (len(corpus) == 1) for corpus in corpora]
    for folders, extensions in product(_FOLDERS_KEPT, range(3)):
        groups = _join(groups, partial(_group_spellings, file_names, folders, extensions))
        if all(len(group) == len(corpora) for group in groups):
            return groups, []
    from corefviz.formats.alignment.by_text import join_by_text

    groups, overruled = join_by_text(groups, len(corpora))
    return _join_unnamed(_join_wordless(groups)), overruled


def _join(groups: list[Copies], spellings: Callable[[Copies], Iterable[Hashable]]) -> list[Copies]:
    """Join the groups that spellings connect, unless some corpus is in two of them."""
    leaders = list(range(len(groups)))

    def leader(number: int) -> int:
        while leaders[number] != number:
            leaders[number] = leaders[leaders[number]]
            number = leaders[number]
        return number

    holders: dict[Hashable, list[int]] = defaultdict(list)
    for number, group in enumerate(groups):
        for spelling in spellings(group):
            holders[spelling].append(number)
    for first, *others in holders.values():
        # A spelling that only the same corpora share, as nw.a and nw.b share nw, matches nothing.
        if any(groups[number].keys() != groups[first].keys() for number in others):
            for number in others:
                leaders[leader(number)] = leader(first)
    families: dict[int, list[int]] = defaultdict(list)
    for number in range(len(groups)):
        families[leader(number)].append(number)
    joined: dict[int, Copies] = {}
    for family in families.values():
        copies = [copy for number in family for copy in groups[number].items()]
        is_one = len(dict(copies)) == len(copies)
        if is_one and (len(family) == 1 or not _differ([copy for _, copy in copies])):
            joined[family[0]] = dict(sorted(copies, key=lambda copy: copy[0]))
        else:
            joined |= {number: groups[number] for number in family}
    return [joined[number] for number in sorted(joined)]


def _differ(copies: Sequence[Document]) -> bool:
    """In their words and in their names, as pro/1 and anti/1 do, or nurse.he and nurse.she."""
    named = {copy.name: copy for copy in copies if copy.is_named}
    for ours, theirs in combinations(named, 2):
        paths = (reversed(_ENDINGS.sub("", _as_path(name)).split("/")) for name in (ours, theirs))
        if any(one != other for one, other in zip(*paths, strict=False)):
            from corefviz.formats.alignment.by_text import have_same_words

            if not have_same_words(named[ours], named[theirs]):
                return True
    return False


def _as_path(name: str) -> str:
    return normalize("NFC", name).replace("\\", "/")


def _group_spellings(
    file_names: Sequence[str], folders: int | None, extensions: int, group: Copies
) -> set[tuple[str, int]]:
    spellings = set()
    for position, document in group.items():
        if not document.is_named and document.name != UNTITLED:
            continue
        name = _as_path(document.name if document.is_named else file_names[position])
        if folders is not None:
            name = "/".join(name.split("/")[-1 - folders :])
        for spelled in _stems(name, extensions):
            spellings.add((spelled, document.part))
            # A number at the end may be the part, or belong to the name.
            if not document.part and (ending := _PART.search(spelled)):
                stems = _stems(spelled[: ending.start()], extensions)
                spellings |= {(stem, int(ending[1])) for stem in stems}
    return spellings


def _stems(name: str, extensions: int) -> set[str]:
    """The name with up to this many extensions taken off."""
    stems = {name}
    for _ in range(extensions):
        stems |= {_EXTENSION.sub("", stem) for stem in stems}
    return stems - {""}


def _join_wordless(groups: list[Copies]) -> list[Copies]:
    """With neither a name nor words, a document has only its number in its file."""
    labels = {copy.label for group in groups for copy in group.values() if not has_words(copy)}
    return _join(groups, lambda group: labels & {copy.label for copy in group.values()})


def _join_unnamed(groups: list[Copies]) -> list[Copies]:
    """A document without a name is the others' only document, if they have just one."""
    copies = sorted((copy for group in groups for copy in group.items()), key=lambda copy: copy[0])
    named = [group for group in groups if any(d.is_named for d in group.values())]
    return [dict(copies)] if len(named) <= 1 and len(dict(copies)) == len(copies) else groups
