"""Finding the word and the coreference cell in CoNLL rows, whose columns vary by tool."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from corefviz.formats.parsing.mentions import Repairs
from corefviz.model import Node
from corefviz.model.nodes import BEFORE

# Unlike the brackets of other columns, such as (PERSON) or (ARG0*), these hold a number.
_NUMBERED = r"(?:(?:\w+-|[a-z_]++)?\d++(?:-[^()|*\s]+)?|(?<=\()-1)"
BRACKETS = re.compile(rf"[-_|]*(?:(?:\({_NUMBERED}\)?|{_NUMBERED}\))[-_|]*)++")
_NUMBER = re.compile(r"\d[\d.Ee+]*")
PLACEHOLDERS = ("-", "_")
TAG = re.compile(r"[BIESLU][-_]\d++(?:\|\S++)?")
"""Coreference in the manner of named entities, which we do not read."""
_MARK = re.compile(r"\W*+\d[\W\d]*+")
_TOKEN_ID = re.compile(r"(?:[a-z]{0,4}\d++[-_.:][a-z]?|[twTW]_?)\d++")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"([0-9]{1,9})\.([1-9][0-9]?)")
_USUAL_LEADING_COLUMNS = 3
"""The document, the part and the token's number."""
_MOST_LEADING_COLUMNS = 7
"""ECB+ has five: the topic, subtopic, document, sentence and token."""
_FEWEST_ROWS_FOR_A_NAME = 5
_SAMPLE_ROWS, _ROWS_TO_GO_BY = 200, 20


class TokenRow(NamedTuple):
    line: int
    word: str
    coreference: str
    prefix: str
    """The line up to the coreference cell."""
    others: Sequence[str]
    """The cells between the word and the coreference cell."""


class MultiwordToken(NamedTuple):
    row: TokenRow
    length: int


@dataclass(frozen=True)
class TokenTable:
    rows: list[TokenRow]
    dialect: str
    """`semeval` if rows begin with their number, counted from 1, and otherwise `conll`."""
    sentence_starts: list[int]
    multiword: dict[int, MultiwordToken]
    """By its first word. Its row is no word, and is not among `rows`."""
    empty: dict[Node, TokenRow]
    """The rows of empty nodes, which are not among `rows` either."""
    places: list[list[str]]
    """For each of `rows`, the cells up to the token's number, if there is one."""

    @property
    def prefixes(self) -> tuple[str, ...]:
        """What to write before each word's brackets, with the wordless rows before it."""
        prefixes = [row.prefix for row in self.rows]
        wordless = [(word, row) for word, (row, _) in self.multiword.items()]
        ends = {*self.sentence_starts, len(self.rows)}
        for (token, rank), row in reversed(self.empty.items()):
            if rank < 0 or token + 1 not in ends:
                wordless.append((token + (rank > 0), row))
        for word, row in wordless:
            blank = row.coreference if row.coreference in PLACEHOLDERS else "_"
            prefixes[word] = f"{row.prefix}{blank}\n{prefixes[word]}"
        return tuple(prefixes)


def parse_rows(
    lines: Sequence[tuple[int, str]],
    breaks: Sequence[int],
    name: str,
    repairs: Repairs,
    before: TokenTable | None = None,
) -> TokenTable:
    """Parse one document's numbered lines, which share a layout.

    `breaks` counts the lines before each blank one, and `before` is the file's last document.
    """
    table = [_cells(text) for _, text in lines]
    if (length := _name_length(table, name)) > 1 and not any("\t" in text for _, text in lines):
        table = [[" ".join(cells[:length]), *cells[length:]] for cells in table]
    sample = table[:_SAMPLE_ROWS]
    word_column, is_numbered = _same_word_column(sample, before) or _word_column(sample)
    has_words = _has_words(sample, word_column)
    if has_words and not any(" " in text.strip() or "\t" in text for _, text in lines):
        raise repairs.error(lines[0][0], "columns must be separated by tabs or spaces")
    fixed_columns = word_column + has_words
    rows: list[TokenRow] = []
    multiword: dict[int, MultiwordToken] = {}
    empty: dict[Node, TokenRow] = {}
    wordless: list[int] = []
    places: list[list[str]] = []
    ids = _column(sample, word_column - 1) if is_numbered else []
    has_whole_numbers = 2 * sum(map(str.isdecimal, ids)) > len(ids)
    width = mode(map(len, sample)) if sample else 0
    for at, ((line, text), cells) in enumerate(zip(lines, table, strict=True)):
        # Nearly every row is of this kind.
        if (
            is_numbered
            and len(cells) == width > fixed_columns
            and cells[word_column - 1].isdecimal()
            and text[-1] not in " \t"
        ):
            word, prefix = cells[word_column] if has_words else "", text[: -len(cells[-1])]
            rows.append(TokenRow(line, word, cells[-1], prefix, cells[fixed_columns:-1]))
            places.append(cells[:word_column])
            continue
        if len(cells) < fixed_columns:
            raise repairs.error(line, "this row has too few columns to be a token")
        if len(cells) > width > fixed_columns and _has_remark(cells, width):
            message = f"{cells[-1]!r:.60} stands after the brackets, and is left out"
            repairs.note("stray text", line, message)
            cells = cells[:width]
            text = ("\t" if "\t" in text else " ").join(cells)
        row = _row(line, text, cells, cells[word_column] if has_words else "", fixed_columns)
        if has_whole_numbers and (found := _EMPTY_NODE.fullmatch(cells[word_column - 1])):
            begins = not (rows and int(found[1]))
            rank = int(found[2])
            empty[(len(rows), BEFORE + rank) if begins else (len(rows) - 1, rank)] = row
            wordless.append(at)
            continue
        if is_numbered and not _NUMBER.fullmatch(cells[word_column - 1]):
            following = table[at + 1] if at + 1 < len(table) else ()
            if length := _range_length(cells, following, word_column - 1):
                multiword[len(rows)] = MultiwordToken(row, length)
                wordless.append(at)
                continue
            if at == 0 and _is_heading(cells, following):
                repairs.note("headings", line, "this row names the columns, and is left out")
                wordless.append(at)
                continue
            message = f"this row lacks the token's number; it is read as the word {row.word!r:.60}"
            repairs.note("no number", line, message)
        rows.append(row)
        places.append(cells[: word_column * is_numbered])
    for (token, _), row in empty.items():
        if token == len(rows):
            raise repairs.error(row.line, "no word follows this empty node")
    starts = [at for at in breaks if 0 < at < len(table)]
    if not starts and is_numbered and all(_repeats(sample, c) for c in range(word_column - 1)):
        starts = _sentences_by_id(table, word_column - 1)
    is_semeval = is_numbered and word_column == 1 and rows[0].prefix.split()[0] == "1"
    return TokenTable(
        rows,
        "semeval" if is_semeval else "conll",
        sorted({at - bisect_left(wordless, at) for at in starts}),
        multiword,
        empty,
        places,
    )


def _row(line: int, text: str, cells: Sequence[str], word: str, fixed_columns: int) -> TokenRow:
    content = text.rstrip(" \t")
    # A closing tab is either an empty coreference cell or a stray one after the real cell.
    ends_in_tab = "\t" in text[len(content) :]
    if len(cells) == fixed_columns or (ends_in_tab and not BRACKETS.fullmatch(cells[-1])):
        prefix = content + ("\t" if "\t" in text else " ")
        return TokenRow(line, word, "", prefix, cells[fixed_columns:])
    prefix = content.removesuffix(cells[-1])
    return TokenRow(line, word, cells[-1], prefix, cells[fixed_columns:-1])


def _has_remark(cells: Sequence[str], width: int) -> bool:
    """Whether the row goes on past its brackets, where most rows end."""
    has_more_brackets = any(is_coreference_only([cell]) for cell in cells[width:])
    return BRACKETS.fullmatch(cells[width - 1]) is not None and not has_more_brackets


def _is_heading(cells: Sequence[str], following: Sequence[str]) -> bool:
    return len(cells) == len(following) and all(cell[:1].isalpha() for cell in cells)


def given_words(words: Iterable[str]) -> tuple[str, ...]:
    """A column of nothing but underscores gives no words."""
    given = tuple(words)
    return ("",) * len(given) if set(given) == {"_"} else given


def _cells(text: str) -> list[str]:
    text = text.strip(" \t")
    if "\t" not in text:
        return [cell for cell in text.split(" ") if cell]
    if " " not in text:
        return text.split("\t")
    cells = [cell.strip(" ") for cell in text.split("\t")]
    # A person who edits a row by hand may type spaces where the other rows have a tab.
    head, space, tail = cells[-1].rpartition(" ")
    if space and is_coreference_only([tail]):
        cells[-1:] = [head.rstrip(" "), tail]
    return cells


def _name_length(table: Sequence[list[str]], name: str) -> int:
    """The cells that the document's name takes, as some writers keep the spaces in it."""
    words = name.split()
    if len(words) > 1 and all(cells[: len(words)] == words for cells in table):
        return len(words)
    sample = table[:_SAMPLE_ROWS]
    varying = (at for at, column in enumerate(zip(*sample, strict=False)) if len(set(column)) > 1)
    shared = next(varying, 0)
    # The last that all rows share may be the part, and the token's number follows.
    return shared - 1 if all(map(str.isdecimal, _column(sample, shared))) else 0


def _same_word_column(
    sample: Sequence[Sequence[str]], before: TokenTable | None
) -> tuple[int, bool] | None:
    """A file of many short documents need not be studied anew for each."""
    if not (before and len(before.rows) >= _ROWS_TO_GO_BY and (column := len(before.places[0]))):
        return None
    width = len(_cells(before.rows[0].prefix + "-"))
    is_alike = all(len(cells) == width and cells[column - 1].isdecimal() for cells in sample)
    return (column, True) if sample and is_alike else None


def _word_column(sample: Sequence[Sequence[str]]) -> tuple[int, bool]:
    """Where the words are, or would be, and whether the tokens' numbers come just before."""
    steps: dict[int, int] = {}
    for column in range(_MOST_LEADING_COLUMNS):
        numbers = [cell for cell in _column(sample, column) if _NUMBER.fullmatch(cell)]
        rises = [b - a for a, b in pairwise(int(n[:9]) for n in numbers if n.isdecimal()) if b > a]
        count = len(rises) + rises.count(1)
        # After the ids of a sentence, the numbers may skip tokens that were left out.
        steady = rises.count(1) if column < _USUAL_LEADING_COLUMNS else len(rises)
        counts_up = 2 * steady >= len(sample) - 1
        if column < _USUAL_LEADING_COLUMNS:
            # Other numbers at the rows' ends are annotation.
            may_be = counts_up or any(len(cells) > column + 1 for cells in sample)
        else:
            is_best = count > max(steps.values(), default=0)
            may_be = counts_up and is_best and all(_repeats(sample, c) for c in range(column))
        if may_be and 2 * len(numbers) > len(sample):
            steps[column] = count
    if steps:
        return max(steps, key=lambda column: (steps[column], column)) + 1, True
    is_name = len(sample) >= _FEWEST_ROWS_FOR_A_NAME and len(set(_column(sample, 0))) == 1
    is_id = len(sample) > 1 and all(map(_TOKEN_ID.fullmatch, _column(sample, 0)))
    return int((is_name or is_id) and all(len(cells) > 1 for cells in sample)), False


def _column(table: Sequence[Sequence[str]], column: int) -> list[str]:
    return [cells[column] for cells in table if len(cells) > column]


def _repeats(sample: Sequence[Sequence[str]], column: int) -> bool:
    """As the ids of topics, documents and sentences do, and words do not."""
    return 2 * sum(a == b for a, b in pairwise(_column(sample, column))) >= len(sample) - 1


def _has_words(sample: Sequence[Sequence[str]], word_column: int) -> bool:
    """Words vary, so neither a few stray cells nor an unknown placeholder pass for them."""
    if _is_annotation(sample, word_column):
        return False
    rests = [tuple(cells[word_column:]) for cells in sample]
    others = [rest for rest in rests if not is_coreference_only(rest)]
    return len(set(others)) > len(rests) - len(others)


def _is_annotation(sample: Sequence[Sequence[str]], column: int) -> bool:
    """Nothing but entities' numbers and blanks, whether or not we can read them."""
    cells = set(_column(sample, column))
    marks = cells - {*PLACEHOLDERS, "O"}
    is_last = all(len(row) <= column + 1 for row in sample)
    is_marked = all(_MARK.fullmatch(m) or BRACKETS.fullmatch(m) or TAG.fullmatch(m) for m in marks)
    return bool(marks) and is_marked and (is_last or marks != cells)


def _range_length(cells: Sequence[str], following: Sequence[str], column: int) -> int:
    """The words in a multiword token, such as `21-22 du` before row 21. Otherwise 0."""
    found = _RANGE.fullmatch(cells[column])
    if found is None or found[1] not in following[column : column + 1]:
        return 0
    return max(int(found[2]) - int(found[1]) + 1, 0)


def _sentences_by_id(table: Sequence[Sequence[str]], number_column: int) -> list[int]:
    ids = pairwise(cells[:number_column] for cells in table)
    return [token for token, (before, own) in enumerate(ids, 1) if before != own]


def is_coreference_only(cells: Sequence[str]) -> bool:
    return len(cells) <= 1 and all(c in PLACEHOLDERS or BRACKETS.fullmatch(c) for c in cells)
