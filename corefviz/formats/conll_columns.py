"""Finding the word and the coreference cell in CoNLL rows, whose columns vary by tool."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from corefviz.model import CorefError, Layers, make_layer

# Unlike the brackets of other columns, such as (PERSON) or (ARG0*), these hold a number.
_NUMBERED = r"(?:\w+-)?\d++(?:-[^()|*\s]+)?"
_BRACKETS = re.compile(rf"[-_|]*(?:(?:\({_NUMBERED}\)?|{_NUMBERED}\))[-_|]*)++")
_NUMBER = re.compile(r"\d[\d.Ee+]*")
_PLACEHOLDERS = ("-", "_")
_LEADING_COLUMNS = 3
"""At most the document, the part and the token's number come before the word."""
_TAG, _PARSE, _LEMMA, _SPEAKER = 0, 1, 2, 5
"""OntoNotes' columns, counted from the one after the word."""


@dataclass(frozen=True)
class Row:
    line: int
    word: str
    coreference: str
    prefix: str
    """The line up to the coreference cell."""
    others: Sequence[str]
    """The cells between the word and the coreference cell."""


def parse_rows(lines: Sequence[tuple[int, str]], source: str) -> list[Row]:
    """Parse one document's numbered token lines, which share a layout."""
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
        if len(cells) == fixed_columns or (ends_in_tab and not _BRACKETS.fullmatch(cells[-1])):
            prefix = content + ("\t" if "\t" in text else " ")
            rows.append(Row(line, word, "", prefix, cells[fixed_columns:]))
        else:
            prefix = content.removesuffix(cells[-1])
            rows.append(Row(line, word, cells[-1], prefix, cells[fixed_columns:-1]))
    return rows


def ontonotes_layers(rows: Sequence[Row]) -> Layers:
    """Tags, lemmas and speakers, if the columns are the shared task's. Its parse column tells."""
    if not all(len(row.others) > _SPEAKER for row in rows):
        return Layers()
    if not all(row.others[_PARSE] in _PLACEHOLDERS or "*" in row.others[_PARSE] for row in rows):
        return Layers()
    tags, lemmas, speakers = (
        make_layer((row.others[at] for row in rows), _PLACEHOLDERS)
        for at in (_TAG, _LEMMA, _SPEAKER)
    )
    return Layers(lemmas=lemmas, tags=tags, speakers=speakers)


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
    for column in reversed(range(_LEADING_COLUMNS)):
        numbers = sum(
            len(cells) > column and bool(_NUMBER.fullmatch(cells[column])) for cells in table
        )
        if 2 * numbers > len(table):
            return column + 1
    return 0


def _is_coreference_only(cells: Sequence[str]) -> bool:
    return len(cells) <= 1 and all(c in _PLACEHOLDERS or _BRACKETS.fullmatch(c) for c in cells)
