"""The tags, lemmas, heads and speakers in the columns of the two shared tasks, or of UD.

A column that does not look like its task's is not used.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from corefviz.formats.filetypes.conll.columns import PLACEHOLDERS, TokenRow, TokenTable
from corefviz.formats.parsing.node_ids import dependencies_in
from corefviz.model import ROOT, EmptyNode, Layers, Node, Section, make_layer

# Counted from the column after the word.
_TAG, _PARSE, _LEMMA, _SPEAKER = 0, 1, 2, 5
_UNIVERSAL_HEAD, _UNIVERSAL_COLUMNS = 4, 6
_SEMEVAL_COLUMNS = ("lemmas", "tags", "morphology", "heads", "relations")
"""Each is two columns, the gold and the predicted."""
_PLAIN_PLACE, _FULL_PLACE = 3, 5
"""How many columns come before the word."""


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


def sections_of(table: TokenTable) -> tuple[Section, ...]:
    """ECB+ numbers a token by topic, subtopic, document and sentence. Others name its document."""
    places, width = table.places, len(table.places[0]) if table.places else 0
    if width < _PLAIN_PLACE:
        return ()
    column = width - 3 if width >= _FULL_PLACE else width == 4 and not places[0][1].isdecimal()
    starts = [0, *(n for n, (a, b) in enumerate(pairwise(places), 1) if a[column] != b[column])]
    names = [places[start][column] for start in starts]
    if width >= _FULL_PLACE:
        topics = (["" if c in PLACEHOLDERS else c for c in places[at][:2]] for at in starts)
        return tuple(map(Section, names, starts, *zip(*topics, strict=True)))
    # Such a column may also number the sentences, or have a slip in it.
    are_documents = 1 < len(set(names)) == len(names) and not any(map(str.isdecimal, names))
    are_whole = {*starts[1:]} <= {*table.sentence_starts} or not table.sentence_starts
    return tuple(map(Section.named, names, starts)) if are_documents and are_whole else ()


def addresses_of(table: TokenTable) -> tuple[str, ...]:
    is_full = table.places and len(table.places[0]) >= _FULL_PLACE
    return tuple(f"{own[-2]}:{own[-1]}" for own in table.places) if is_full else ()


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
