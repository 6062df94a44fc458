"""Refusing a file whose annotation we would miss, since its score would be wrong."""

import re
from collections.abc import Sequence

from corefviz.formats.filetypes.conll.columns import BRACKETS, PLACEHOLDERS, TAG, TokenRow
from corefviz.formats.parsing.mentions import Repairs
from corefviz.model import CorefError, Document

_EMPTY = (*PLACEHOLDERS, "", "*", "O")
_NEGATIVE = re.compile(r"-[1-9]\d*")
_ID_WITH_MORE = re.compile(r"\((\w*\d)[:#@;,=/]")
_ONE_WORD_MENTION = re.compile(r"\(\d+\)")
_BRACKET_IN_WORD = re.compile(r"[|/_][(\[]e?\d+[)\]]?$|.\(\d+$")
_EXPECTED = "coreference must be in the last column, as brackets such as (1, 1) or (1)"


def refuse_unread(
    documents: Sequence[Document], rows: Sequence[TokenRow], repairs: Repairs
) -> None:
    """`rows` are those of all the file's documents."""
    filled = [row for row in rows if row.coreference not in _EMPTY]
    strays = [row for row in filled if "(" not in row.coreference and ")" not in row.coreference]
    negative = [row for row in strays if _NEGATIVE.fullmatch(row.coreference)]
    if negative and _has_lost_brackets(rows, negative):
        cell = negative[0].coreference
        cause = f"the last cell is {cell}, which is what a spreadsheet makes of ({cell[1:]})"
        raise repairs.error(negative[0].line, f"{cause}; import that column as text")
    entities = [entity for document in documents for entity in document.entities]
    if any(len(entity) > 1 for entity in entities):
        return
    found = "no link was found" if entities else "no mention was found"

    def refusal(row: TokenRow, sign: str) -> CorefError:
        return repairs.error(row.line, f"{found}, {sign}; {_EXPECTED}")

    elsewhere = [(row, cell) for row in rows for cell in row.others if _opens(cell, row)]
    if len(elsewhere) > 1:
        row, cell = elsewhere[0]
        raise refusal(row, f"but an earlier column holds {cell!r:.60}")
    if len(joined := [row for row in rows if _BRACKET_IN_WORD.search(row.word)]) > 1:
        raise refusal(joined[0], f"but the word {joined[0].word!r:.60} has a bracket")
    # A value that every row has says nothing.
    if len(strays) > max(len(entities), 1) and len({row.coreference for row in rows}) > 1:
        cells = f"{len(strays):,} last cells hold something else"
        raise refusal(strays[0], f"but {cells}, such as {strays[0].coreference!r:.60}")
    seen: set[str] = set()
    for row in filled:
        for entity_id in _ID_WITH_MORE.findall(row.coreference):
            if entity_id in seen:
                raise refusal(
                    row, f"as brackets like {row.coreference!r:.60} hold more than the id"
                )
            seen.add(entity_id)


def _has_lost_brackets(rows: Sequence[TokenRow], negative: Sequence[TokenRow]) -> bool:
    """One such number alone may be a stray, or the file's way to say "none"."""
    if len({row.coreference for row in negative}) > 1:
        return True
    cells = {row.coreference for row in rows}
    has_other_blank = not cells.isdisjoint(_EMPTY)
    return has_other_blank and not any(map(_ONE_WORD_MENTION.fullmatch, cells))


def _opens(cell: str, row: TokenRow) -> bool:
    """A lemma may repeat a word such as (1)."""
    return cell != row.word and bool((BRACKETS if "(" in cell else TAG).fullmatch(cell))
