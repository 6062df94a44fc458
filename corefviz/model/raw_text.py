"""A document's text as it was typed. Only readers, writers and the alignment look at it."""

from dataclasses import dataclass
from itertools import pairwise

from corefviz.model.partition import Span

CharRange = tuple[int, int]
"""Of characters: code points counted from 0, the end excluded."""


@dataclass(frozen=True)
class RawText:
    text: str
    offsets: tuple[CharRange, ...]
    """Of each token. Words that are written as one, as `de le` are in `du`, share theirs."""
    is_rebuilt: bool = False
    """The file gave offsets but no text, so what stood between the tokens is a guess."""

    @property
    def spaced(self) -> tuple[bool, ...]:
        gaps = (b[0] > a[1] or a == b for a, b in pairwise(self.offsets))
        return (False, *gaps)[: len(self.offsets)]

    @property
    def shared(self) -> frozenset[int]:
        """The tokens that are written as one with the token before."""
        pairs = enumerate(pairwise(self.offsets), 1)
        return frozenset(token for token, (a, b) in pairs if a == b and a[0] < a[1])

    def char_range(self, span: Span) -> CharRange:
        return self.offsets[span[0]][0], self.offsets[span[1]][1]
