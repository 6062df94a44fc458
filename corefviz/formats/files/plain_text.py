"""Whether a file is plain text. A damaged annotation must reach its reader, and be refused."""

import re

from corefviz.formats.files.foreign import foreign_format
from corefviz.formats.parsing import limits
from corefviz.formats.parsing.format import Sign
from corefviz.formats.registry import FORMATS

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
