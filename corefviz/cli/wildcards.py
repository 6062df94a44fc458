"""Expanding the wildcards that the shell has left, as those of Windows do."""

import glob
import os
import re
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from corefviz.datasets.corpora import locate
from corefviz.formats.files.paths import HIDDEN, expand_home, split_field, split_name
from corefviz.model import CorefError

_WILDCARD = re.compile(r"[*?]|\[.+\]")
_SEVERAL_INPUTS = ("--train", "--test")
_ONE_INPUT = ("--key", "--model", "--state", "--by")


def expanded(words: Sequence[str], parser: ArgumentParser, command: str) -> Iterator[str]:
    """Only inputs are expanded, so a wildcard never chooses a file to replace."""
    one_input = (*_ONE_INPUT, *["--curves"] * (command == "export"))
    for before, word in zip(["", *words], words, strict=False):
        is_input = before in (*_SEVERAL_INPUTS, *one_input) or not _takes_value(before, parser)
        if word.startswith("-") or not is_input or command in ("data", "lessons"):
            yield word
            continue
        paths = _matches(word) or _named_match(word)
        if len(paths) > 1 and before in one_input:
            raise CorefError(f"{word}: {before} takes one path, and this matches {len(paths):,}")
        yield from paths


def _takes_value(word: str, parser: ArgumentParser) -> bool:
    is_option = re.fullmatch(r"-\w|--\w[\w-]*", word) is not None
    return is_option and parser.get_default(word[2:].replace("-", "_")) is not False


def _matches(word: str) -> list[str]:
    if not _WILDCARD.search(word) or os.path.lexists(split_field(expand_home(word))[0]):
        return [word]
    file, mark, field = word.rpartition("#")
    for path, ending in [(word, ""), *[(file, mark + field)] * bool(file)]:
        pattern = str(locate(path))
        # Brackets may be part of a name, as they always are on Windows.
        for each in (pattern.replace("[", "[[]"), pattern):
            found = sorted(glob.glob(each))  # noqa: PTH207 (Path's own needs a root)
            if shown := [name for name in found if not HIDDEN.match(PurePath(name).name)]:
                # A file's name must not pass for an option.
                return [f"{os.curdir}{os.sep}" * n.startswith("-") + n + ending for n in shown]
    return []


def _named_match(word: str) -> list[str]:
    """Tried second, as `lr=0.1/*` may mean a folder that is so named."""
    name, pattern = split_name(word)
    if not (paths := _matches(str(pattern))):
        raise CorefError(f"{word}: no file or folder matches this")
    if len(paths) > 1:
        raise CorefError(f"{word}: a name is for one path, and this matches {len(paths):,}")
    return [f"{name}={paths[0]}"]
