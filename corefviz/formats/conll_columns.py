"""Finding the word and the coreference cell in CoNLL rows, whose columns vary by tool."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_BRACKETS = re.compile(r"[-_|]*(?:(?:\(\d+\)?|\d+\))[-_|]*)++")
_WORD_COLUMN_2012 = 3


@dataclass(frozen=True)
class Row:
    line: int
    word: str
    coreference: str
    prefix: str
    """The line up to the coreference cell."""


def parse_rows(lines: Sequence[tuple[int, str]]) -> list[Row]:
    """Parse one document's numbered token lines, which share a layout."""
    table = [_cells(text) for _, text in lines]
    word_column = _word_column(table)
    last_fixed_column = 0 if word_column is None else word_column
    rows = []
    for (line, text), cells in zip(lines, table, strict=True):
        content = text.rstrip(" \t")
        # A closing tab is either an empty coreference cell or a stray one after the real cell.
        ends_in_tab = "\t" in text[len(content) :]
        is_empty = len(cells) <= last_fixed_column + 1 or (
            ends_in_tab and not _BRACKETS.fullmatch(cells[-1])
        )
        word = cells[word_column] if word_column is not None and word_column < len(cells) else ""
        if is_empty:
            rows.append(Row(line, word, "", content + ("\t" if "\t" in text else " ")))
        else:
            rows.append(Row(line, word, cells[-1], content.removesuffix(cells[-1])))
    return rows


def _cells(text: str) -> list[str]:
    text = text.strip(" \t")
    if "\t" not in text:
        return [cell for cell in text.split(" ") if cell]
    cells = [cell.strip(" ") for cell in text.split("\t")]
    # A person who edits a row by hand may type spaces where the other rows have a tab.
    head, space, tail = cells[-1].rpartition(" ")
    if space and (tail in ("-", "_") or _BRACKETS.fullmatch(tail)):
        cells[-1:] = [head.rstrip(" "), tail]
    return cells


def _word_column(table: Sequence[Sequence[str]]) -> int | None:
    """The column of words in the layouts `doc part number word`, `number word` and `word`."""

    def mostly(flags: list[bool]) -> bool:
        return 2 * sum(flags) > len(table)

    if mostly([len(cells) > 3 and cells[1].isdigit() and cells[2].isdigit() for cells in table]):
        return _WORD_COLUMN_2012
    if mostly([cells[0].isdigit() for cells in table]):
        return 1 if any(len(cells) > 2 for cells in table) else None
    return 0
