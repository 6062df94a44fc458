"""Formats whose annotation is in one file and whose text is in another, of the same stem."""

from collections.abc import Collection

from corefviz.formats.format import Format
from corefviz.formats.registry import FORMATS


def companion_of(file: str) -> tuple[Format, str] | None:
    """By its extension: the file's format, and the name of the file with its text."""
    for each in FORMATS.values():
        for case in (str.lower, str.upper):
            if each.companion and file.endswith(own := case(each.companion.own)):
                return each, file.removesuffix(own) + case(each.companion.text)
    return None


def pair_files(files: Collection[str]) -> tuple[dict[str, tuple[Format, str]], set[str]]:
    """The files whose companion is here too, and all the files that merely go with those."""
    pairs = {file: found for file in files if (found := companion_of(file)) and found[1] in files}
    kinds = {each.companion for each, _ in pairs.values()}
    extras = tuple(extension for kind in kinds if kind for extension in kind.extras)
    others = {file for file in files if file.endswith(extras)}
    return pairs, others | {text for _, text in pairs.values()}
