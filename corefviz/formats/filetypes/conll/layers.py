"""The tags, lemmas, heads and speakers in the columns of the two shared tasks, or of UD.

A column that does not look like its task's is not used.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from corefviz.formats.filetypes.conll.columns import PLACEHOLDERS, TokenRow, TokenTable
from corefviz.formats.parsing.node_ids import dependencies_in
from corefviz.model import ROOT, EmptyNode, Layers, Node, make_layer

# Counted from the column after the word.
_TAG, _PARSE, _LEMMA, _SPEAKER = 0, 1, 2, 5
_UNIVERSAL_HEAD, _UNIVERSAL_COLUMNS = 4, 6
_SEMEVAL_COLUMNS = ("lemmas", "tags", "morphology", "heads", "relations")
"""Each is two columns, the gold and the predicted."""


def column_layers(table: TokenTable) -> Layers:
    rows = table.rows
    if table.dialect == "semeval":
        read = _universal_layers if all(map(_is_universal, rows)) else _semeval_layers
        return read(rows, table.sentence_starts)
    if not all(len(row.others) > _SPEAKER for row in rows):
        return Layers()
    if not all(row.others[_PARSE] in PLACEHOLDERS or "*" in row.others[_PARSE] for row in rows):
        return Layers()
    return Layers(
        lemmas=_column(rows, _LEMMA), tags=_column(rows, _TAG), speakers=_column(rows, _SPEAKER)
    )


def empty_nodes(table: TokenTable) -> dict[Node, EmptyNode]:
    """Only UD's columns give them dependencies."""
    starts, found = [0, *table.sentence_starts], {}
    for node, row in table.empty.items():
        start, cell = starts[bisect_right(starts, node[0]) - 1], row.others[_UNIVERSAL_COLUMNS:][:1]
        parents = dependencies_in("".join(cell), start) if table.dialect == "semeval" else ()
        found[node] = EmptyNode(parents, (row.word or "_", *EmptyNode(()).columns[1:]))
    return found


def _is_universal(row: TokenRow) -> bool:
    """CoNLL-U's columns, as in Democrat and ANCOR. SemEval has features where these have a head."""
    return len(row.others) >= _UNIVERSAL_COLUMNS and row.others[_UNIVERSAL_HEAD].isdecimal()


def _universal_layers(rows: Sequence[TokenRow], sentence_starts: Sequence[int]) -> Layers:
    lemmas, universal_tags, tags, morphology, heads, relations = (
        _column(rows, at, "_") for at in range(_UNIVERSAL_COLUMNS)
    )
    return Layers(
        lemmas, universal_tags, tags, morphology, _heads(heads, sentence_starts), relations
    )


def _semeval_layers(rows: Sequence[TokenRow], sentence_starts: Sequence[int]) -> Layers:
    if not all(len(row.others) >= 2 * len(_SEMEVAL_COLUMNS) for row in rows):
        return Layers()
    lemmas, tags, morphology, heads, relations = (
        _column(rows, 2 * pair, "_") or _column(rows, 2 * pair + 1, "_")
        for pair in range(len(_SEMEVAL_COLUMNS))
    )
    return Layers(lemmas, (), tags, morphology, _heads(heads, sentence_starts), relations)


def _column(
    rows: Sequence[TokenRow], at: int, blanks: Sequence[str] = PLACEHOLDERS
) -> tuple[str, ...]:
    return make_layer((row.others[at] for row in rows), tuple(blanks))


def _heads(cells: Sequence[str], sentence_starts: Sequence[int]) -> tuple[int, ...]:
    heads: list[int] = []
    for start, stop in pairwise([0, *sentence_starts, len(cells)]):
        tokens = {str(number): at for number, at in enumerate(range(start, stop), 1)} | {"0": ROOT}
        if not tokens.keys() >= set(cells[start:stop]):
            return ()
        heads += (tokens[cell] for cell in cells[start:stop])
    return tuple(heads)
