"""Mentions that are more than a run of words: those with gaps, or with empty nodes at an end.

Every mention unpacks as `(first, last)`, two words of its document, and sorts by them. So code that
only groups mentions needs to know nothing of this. A plain mention is just that tuple.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import Any

Node = tuple[int, int]
"""A word is `(token, 0)`. An empty node is `(token, n)` if it is the nth after that word, and has a
negative rank if it comes before the first word of a sentence. Nodes sort in text order."""
Piece = tuple[Node, Node]
"""Two nodes, and all that lie between them."""

BEFORE = -(10**9)
"""Added to the rank of an empty node that begins its sentence."""


class Shaped(tuple[int, int]):
    """It equals no plain span. A zero that has no word unpacks as the word beside it."""

    pieces: tuple[Piece, ...]
    _order: tuple[Any, ...]

    def __new__(cls, pieces: Iterable[Piece], copy: int = 0) -> "Shaped":
        """Mentions of different `copy` differ, though they have the same nodes."""
        own = tuple(pieces)
        words = [char_range for char_range in map(words_in, own) if char_range]
        ends = (words[0][0], words[-1][-1]) if words else (own[0][0][0],) * 2
        mention = super().__new__(cls, ends)
        mention.pieces, mention._order = own, (*ends, own, copy)
        return mention

    @property
    def copy(self) -> int:
        number: int = self._order[3]
        return number

    def __reduce__(self) -> tuple[Any, ...]:
        return Shaped, self._order[2:]

    def __hash__(self) -> int:
        return hash(self._order)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shaped) and self._order == other._order

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return self._order < _order(other)

    def __le__(self, other: Any) -> bool:
        return self._order <= _order(other)

    def __gt__(self, other: Any) -> bool:
        return self._order > _order(other)

    def __ge__(self, other: Any) -> bool:
        return self._order >= _order(other)

    def __repr__(self) -> str:
        return f"Shaped({self.pieces})"


def _order(span: Any) -> tuple[Any, ...]:
    return span._order if isinstance(span, Shaped) else tuple(span)


def mention_of(pieces: Sequence[Piece]) -> tuple[int, int]:
    """Plain, if it can be."""
    (first, before), (last, after) = pieces[0]
    return Shaped(pieces) if before or after or len(pieces) > 1 else (first, last)


def mention_on(nodes: Sequence[Node], empty_nodes: Sequence[Node] = ()) -> tuple[int, int]:
    """Both are sorted. It has a gap wherever it leaves out a word or one of `empty_nodes`."""
    pieces: list[Piece] = []
    for node in nodes:
        if pieces and len(nodes_in(((pieces[-1][1], node),), empty_nodes)) == 2:
            pieces[-1] = pieces[-1][0], node
        else:
            pieces.append((node, node))
    return mention_of(pieces)


def pieces_of(span: tuple[int, int]) -> tuple[Piece, ...]:
    return span.pieces if isinstance(span, Shaped) else (((span[0], 0), (span[1], 0)),)


def words_in(piece: Piece) -> range:
    (first, before), (last, after) = piece
    return range(first + (before > 0), last + 1 - (after < 0))


def nodes_in(pieces: Iterable[Piece], empty_nodes: Sequence[Node]) -> list[Node]:
    """`empty_nodes` are the document's, sorted."""
    nodes: list[Node] = []
    for start, end in pieces:
        words = [(token, 0) for token in words_in((start, end))]
        inside = empty_nodes[bisect_left(empty_nodes, start) : bisect_right(empty_nodes, end)]
        nodes += sorted({start, end, *words, *inside}) if inside or start[1] or end[1] else words
    return nodes


def is_wordless(span: tuple[int, int]) -> bool:
    return isinstance(span, Shaped) and not any(map(words_in, span.pieces))


def lies_within(inner: tuple[int, int], outer: tuple[int, int]) -> bool:
    around = pieces_of(outer)
    return all(any(a <= start and end <= b for a, b in around) for start, end in pieces_of(inner))


def shifted(span: tuple[int, int], tokens: int) -> tuple[int, int]:
    moved = [((a + tokens, i), (b + tokens, k)) for (a, i), (b, k) in pieces_of(span)]
    return mention_of(moved)
