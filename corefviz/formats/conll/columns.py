"""Finding the word and the coreference cell in CoNLL rows, whose columns vary by tool."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from corefviz.formats.mentions import Repairs
from corefviz.model import CorefError

# Unlike the brackets of other columns, such as (PERSON) or (ARG0*), these hold a number.
_NUMBERED = r"(?:\w+-|[a-z_]++)?\d++(?:-[^()|*\s]+)?"
_BRACKETS = re.compile(rf"[-_|]*(?:(?:\({_NUMBERED}\)?|{_NUMBERED}\))[-_|]*)++")
_NUMBER = re.compile(r"\d[\d.Ee+]*")
PLACEHOLDERS = ("-", "_")
_LEADING_COLUMNS = 3
"""At most the document, the part and the token's number come before the word."""
_ROWS_THAT_TELL_THE_LAYOUT = 200
_NEXT_NUMBER = {str(number): str(number + 1) for number in range(_ROWS_THAT_TELL_THE_LAYOUT)}


class TokenRow(NamedTuple):
    line: int
    word: str
    coreference: str
    prefix: str
    """The line up to the coreference cell."""
    others: Sequence[str]
    """The cells between the word and the coreference cell."""


@dataclass(frozen=True)
class TokenTable:
    rows: list[TokenRow]
    dialect: str
    """`semeval` if rows begin with their number, counted from 1, and otherwise `conll`."""


def parse_rows(lines: Sequence[tuple[int, str]], repairs: Repairs) -> TokenTable:
    """Parse one document's numbered token lines, which share a layout."""
    source = repairs.source
    table = [_cells(text) for _, text in lines]
    word_column = _column_after_numbers(table)
    has_words = not all(_is_coreference_only(cells[word_column:]) for cells in table)
    if has_words and not any(" " in text.strip() or "\t" in text for _, text in lines):
        raise CorefError(
            f"{source}, line {lines[0][0]}: columns must be separated by tabs or spaces"
        )
    fixed_columns = word_column + has_words
    rows = []
    for (line, text), cells in zip(lines, table, strict=True):
        if len(cells) < fixed_columns:
            raise CorefError(f"{source}, line {line}: this row has too few columns to be a token")
        content = text.rstrip(" \t")
        # A closing tab is either an empty coreference cell or a stray one after the real cell.
        ends_in_tab = "\t" in text[len(content) :]
        word = cells[word_column] if has_words else ""
        if word_column and not _NUMBER.fullmatch(cells[word_column - 1]):
            message = f"this row lacks the token's number; it is read as the word {word!r:.60}"
            repairs.note("no number", line, message)
        if len(cells) == fixed_columns or (ends_in_tab and not _BRACKETS.fullmatch(cells[-1])):
            prefix = content + ("\t" if "\t" in text else " ")
            rows.append(TokenRow(line, word, "", prefix, cells[fixed_columns:]))
        else:
            prefix = content.removesuffix(cells[-1])
            rows.append(TokenRow(line, word, cells[-1], prefix, cells[fixed_columns:-1]))
    return TokenTable(rows, "semeval" if word_column == 1 and table[0][0] == "1" else "conll")


def given_words(words: Iterable[str]) -> tuple[str, ...]:
    """A column of nothing but underscores gives no words."""
    given = tuple(words)
    return ("",) * len(given) if set(given) == {"_"} else given


def _cells(text: str) -> list[str]:
    text = text.strip(" \t")
    if "\t" not in text:
        return [cell for cell in text.split(" ") if cell]
    cells = [cell.strip(" ") for cell in text.split("\t")]
    # A person who edits a row by hand may type spaces where the other rows have a tab.
    head, space, tail = cells[-1].rpartition(" ")
    if space and _is_coreference_only([tail]):
        cells[-1:] = [head.rstrip(" "), tail]
    return cells


def _column_after_numbers(table: Sequence[Sequence[str]]) -> int:
    """Of the columns of numbers, the last that counts most like the tokens' numbers."""
    sample = table[:_ROWS_THAT_TELL_THE_LAYOUT]
    steps = {}
    for column in range(_LEADING_COLUMNS):
        numbers = [cells[column] for cells in sample if len(cells) > column]
        numbers = [cell for cell in numbers if _NUMBER.fullmatch(cell)]
        if 2 * len(numbers) > len(sample):
            steps[column] = sum(_NEXT_NUMBER.get(a) == b for a, b in pairwise(numbers))
    return max(steps, key=lambda column: (steps[column], column), default=-1) + 1


def _is_coreference_only(cells: Sequence[str]) -> bool:
    return len(cells) <= 1 and all(c in PLACEHOLDERS or _BRACKETS.fullmatch(c) for c in cells)
