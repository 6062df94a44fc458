"""Whether a file is plain text. A damaged annotation must reach its reader, and be refused."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from corefviz.formats.files.corpora import read_corpora
from corefviz.formats.files.foreign import foreign_format
from corefviz.formats.files.paths import ABOUT_THE_CORPUS
from corefviz.formats.files.reading import File, files_at, with_line_feeds
from corefviz.formats.parsing import limits
from corefviz.formats.parsing.format import Sign
from corefviz.formats.registry import FORMATS
from corefviz.model import CorefError, Corpus, Note

PLAIN_TEXT = "plain text"
"""The kind of note on a file whose brackets may be no mentions."""
_ASIDE = re.compile(
    r"""\[(?:
        \d{1,4}[a-z]?(?:[,;–-]\ ?\d{1,4}){0,20} | [a-z] | (?:note|nb|n|Pg|p\.)\ ?\d+ | \^\w{1,20}
        | \.\ ?\.\ ?\. | … | (?i:sic|edit|laugh(?:s|ter)|applause|music|inaudible|illustration)
        | [a-z]+\ needed | [a-z\ ]{3,20}\? | emphasis\ [a-z]+
        | [A-Z][^\[\]|\n]{0,60}[ ,](?:1[5-9]|20)\d\d[a-z]?
    )\]""",
    re.VERBOSE,
)
"""Brackets that are no part of the sentence, such as [1], [sic] and [Lee 2013]."""
_WEB_LINK = re.compile(r"(\[)[^\[\]|]{1,200}(\]\(https?://\S{1,500}\))")

_ANNOTATION = re.compile(
    r"""
      \w\|\S | \S\|\w | \|[^\[\]|\n]{0,80}\]                 # [she|mara], she|[e1]
    | [\]})]_\{?\w | \](?:\(\#|[({]\w+[)}]|\d|[₀-₉])         # [she]_1, [she](#cluster_1)
    | </\w+> | <\w+\s+\w+=                                   # XML
    | ["']\w+["']\s*+:\s*+[\[{] | \{\s*+["']\w+["']\s*+:     # JSON
    | ^\#(?:!|\ *(?:begin|end)\ doc|[\w.\ ]{1,30}=)          # the comments of column files
    | ^T\d+\t | \A%PDF | [\x00-\x08]
    """,
    re.VERBOSE | re.MULTILINE,
)
_BRACKET_CELL = re.compile(r"(?:[-|]?(?:\(\w*\d\)?|\w*\d\)))++|[BI]-\w+|O")
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\)$")
_BRACKET_WORD = re.compile(r"(?<!\S)\((\d+)\s[^()]{1,200}\s\1\)")
_MOST_CELLS_IN_A_SHORT_ROW = 6
_FEWEST_LINES_OF_A_LIST = 8
_MOST_WORDS_PER_MENTION = 20


def read_annotated(path: Path, as_typed: str, names_from_files: bool) -> list[Corpus]:
    """As `read_corpora`, but one who gives plain text is told how to resolve it."""
    advice = (
        "This looks like plain text. To run our small resolvers on it, use "
        f"`corefviz resolve {shlex.quote(as_typed)} -o outputs/` or corefviz.run_resolvers"
    )
    try:
        corpus, *others = read_corpora(path, names_from_files=names_from_files)
    except CorefError as error:
        if _is_unmarked(path):
            raise CorefError(f"{error}.\n{advice}") from None
        raise
    # A citation such as [1] passes for a singleton in our markup.
    sizes = {len(entity) for document in corpus for entity in document.entities}
    is_doubtful = sizes == {1} and all(document.format == "markup" for document in corpus)
    if is_doubtful and _is_unmarked(path):
        note = Note(PLAIN_TEXT, corpus.origin, f"its brackets are read as mentions. {advice}")
        corpus = replace(corpus, repairs=(*corpus.repairs, note))
    return [corpus, *others]


def _is_unmarked(path: Path) -> bool:
    texts = plain_texts(files_at(path)).values()
    return bool(texts) and not any("[" in without_asides(text) for text in texts)


def plain_texts(files: Sequence[File]) -> dict[str, str]:
    """By file, or nothing unless every file is plain text."""
    texts = {}
    for file, get_text in files:
        if len(files) == 1 or not ABOUT_THE_CORPUS.match(PurePath(file).name):
            texts[file] = with_line_feeds(get_text())
            if not is_plain(texts[file]):
                return {}
    return texts


def is_plain(text: str) -> bool:
    """Whether it is running text without a sign of any annotation, even one that we cannot read."""
    signs = (item for each in FORMATS.values() for item in each.signs.items())
    if any(sign is not Sign.GUESS and shows(text) for sign, shows in signs):
        return False
    if limits.overlong_word(text) or foreign_format(text, is_unclaimed=True):
        return False
    bare = without_asides(text)
    if _ANNOTATION.search(bare) or _BRACKET_WORD.search(text):
        return False
    words = bare.split()
    letters = sum(map(str.isalpha, bare))
    is_wordy = letters > sum(map(str.isdigit, bare)) and 3 * letters > sum(map(len, words))
    return is_wordy and not _is_table(text) and not _marks_mentions(bare, len(words))


def without_asides(text: str) -> str:
    """Spaces take their place, so that offsets still hold."""

    def label(link: re.Match[str]) -> str:
        return f" {link.string[link.end(1) : link.start(2)]}{' ' * len(link[2])}"

    return _ASIDE.sub(lambda aside: " " * len(aside[0]), _WEB_LINK.sub(label, text))


def _marks_mentions(text: str, words: int) -> bool:
    """Markup needs no labels, but its brackets come far closer together than an editor's."""
    count = max(text.count("["), text.count("]"))
    return count > (not text.startswith("#")) and count * _MOST_WORDS_PER_MENTION >= words


def _is_table(text: str) -> bool:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    rows = sum(map(_is_row, lines))
    is_list = len(lines) >= _FEWEST_LINES_OF_A_LIST and len(text.split()) <= 2 * len(lines)
    # Scripts without spaces have one long word on a line.
    return (rows > 1 and 4 * rows > len(lines)) or (is_list and len(text) < 15 * len(lines))


def _is_row(line: str) -> bool:
    cells = re.split(r"[\s,;]+", line.replace('"', ""))
    is_short = len(cells) <= _MOST_CELLS_IN_A_SHORT_ROW
    has_brackets = is_short and bool(_BRACKET_CELL.fullmatch(cells[-1])) and not _YEAR.search(line)
    return has_brackets or cells[-1] in ("-", "_") or line.count("\t") > 1
