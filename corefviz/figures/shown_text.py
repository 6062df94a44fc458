"""A document as every view shows it: its words, with a ∅ for each empty node that is needed.

Here alone do views learn of zeros, gaps and heads. They get a `Shape` for each mention, in tokens
that count the ∅ too. In a plain document those are its words, and nothing is copied.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple
from unicodedata import bidirectional

from corefviz.figures.wording import spacing
from corefviz.model import ZERO, Document, Heads, Node, Shaped, Span, is_wordless
from corefviz.model.nodes import pieces_of
from corefviz.model.shared_mentions import wordless_gaps

GAP = " … "
"""Between the pieces of a mention that is quoted."""
_WORDS_SAMPLED = 200

_Place = tuple[int, int, bool]
"""A node, and whether it is the key's own, beside another that the systems have there."""


class Shape(NamedTuple):
    pieces: tuple[Span, ...]
    head: int | None = None
    """Only if it is known, and is not all of the mention."""

    @property
    def extent(self) -> Span:
        return self.pieces[0][0], self.pieces[-1][1]

    @property
    def gaps(self) -> list[Span]:
        return [(a + 1, b - 1) for (_, a), (b, _) in pairwise(self.pieces) if b - a > 1]


@dataclass(frozen=True)
class ShownText:
    document: Document
    """Of the shown tokens."""
    empties: tuple[int, ...] = ()
    """The tokens that are empty nodes."""
    shapes: Mapping[Span, Shape] = field(default_factory=dict)
    """Of the mentions that are not just their own span."""

    def shape(self, mention: Span) -> Shape:
        return self.shapes.get(mention) or Shape((mention,))

    @cached_property
    def spaced(self) -> tuple[bool, ...]:
        return self.document.spaced or spacing(self.document)

    @cached_property
    def sources(self) -> dict[int, str]:
        """Of a joined text: each document's name, by the number of its first sentence."""
        text = self.document
        named = (own for own in text.sections if own.name and text.is_joined)
        return {bisect_left(text.sentence_starts, own.start): own.label for own in named}

    @cached_property
    def is_right_to_left(self) -> bool:
        letters = (bidirectional(c) for word in self.document.words[:_WORDS_SAMPLED] for c in word)
        strong = [direction != "L" for direction in letters if direction in ("L", "R", "AL")]
        return 2 * sum(strong) > len(strong)

    def reads_right_to_left(self, mention: Span) -> bool:
        """A Latin name in such a text does not."""
        letters = self.phrase(mention) if self.is_right_to_left else ""
        return any(bidirectional(letter) in ("R", "AL") for letter in letters)

    def word(self, token: int) -> str:
        return self.document.words[token] or f"#{token}"

    def parts(self, mention: Span) -> tuple[str, str, str]:
        """Its words before the head, the head, and those after. Without a head, all come first."""
        (pieces, head), parts = self.shape(mention), ["", "", ""]
        for number, (first, last) in enumerate(pieces):
            for token in range(first, last + 1):
                space = " " * self.spaced[token] if token > first else GAP * (number > 0)
                is_after = head is not None and token > head
                parts[2 * is_after] += space
                parts[1 if token == head else 2 * is_after] += self.word(token)
        return parts[0], parts[1], parts[2]

    def phrase(self, mention: Span) -> str:
        return "".join(self.parts(mention))

    def head(self, mention: Span) -> str:
        """Empty if it is not known."""
        first, last = self.shape(mention).extent
        return self.word(first) if first == last else self.parts(mention)[1]

    def legend(
        self,
        mentions: Iterable[Span],
        gap: str = "…\xa0within a mention is a gap",
        bold: bool = True,
    ) -> str:
        """A sentence on those signs that these mentions have, if any."""
        shapes, empties = [self.shape(mention) for mention in mentions], set(self.empties)
        tokens = (t for shape in shapes for a, b in shape.pieces for t in range(a, b + 1))
        signs = {
            f"{ZERO}\xa0is a zero": bool(empties) and not empties.isdisjoint(tokens),
            gap: any(len(shape.pieces) > 1 for shape in shapes),
            "heads are bold": bold and any(shape.head is not None for shape in shapes),
        }
        told = "; ".join(sign for sign, is_used in signs.items() if is_used)
        return told and f"{told[0].upper()}{told[1:]}."

    def tokens_of(self, words: Iterable[int]) -> list[int]:
        """These words, which are sorted, and each ∅ that stands next to one in its sentence."""
        if not self.empties:
            return list(words)
        wanted = set(words)
        return [token for token, word in enumerate(self._words_by_token) if word in wanted]

    @cached_property
    def _words_by_token(self) -> list[int]:
        words, empties = list[int](), set(self.empties)
        for sentence in self.document.sentences:
            word = sentence.start - bisect_left(self.empties, sentence.start)
            has_begun = False
            for token in sentence:
                word += has_begun and token not in empties
                has_begun |= token not in empties
                words.append(word)
        return words


def show_text(
    text: Document,
    mentions: Iterable[Span],
    heads: Heads | None = None,
    missed: Mapping[Span, Span] | None = None,
    key_text: Document | None = None,
) -> ShownText:
    """`heads` are for matching by head; without them, only declared heads are shown.

    `missed` gives each mention that only the key has, as `key_text` has it.
    """
    key_text = key_text or text
    key_heads = None if heads is None else Heads(key_text)
    if heads is not None and key_heads is not None:
        key_heads.tree = key_heads.tree or heads.tree
    has_heads = heads is not None or bool(text.mention_layers.heads)
    ours = [(mention, mention) for mention in mentions]
    sides = (text, heads, ours), (key_text, key_heads, list((missed or {}).items()))
    if not has_heads and not any(type(own) is Shaped for *_, side in sides for _, own in side):
        return ShownText(text)

    empty_words: dict[_Place, str] = {}

    def place(node: Node, owner: Document) -> _Place:
        if not node[1]:
            return *node, False
        shared, own = ((each.mention_layers.empty_nodes or {}).get(node) for each in (text, owner))
        found = *node, bool(shared and own and shared.dependencies != own.dependencies)
        empty_words.setdefault(found, owner.word(node))
        return found

    placed = {}
    for owner, known, side in sides:
        for name, own in side:
            head = _head(own, owner, known) if has_heads else None
            pieces = [(place(start, owner), place(end, owner)) for start, end in pieces_of(own)]
            placed[name] = pieces, head and place(head, owner)
            for node in wordless_gaps(own, owner):
                place(node, owner)
    empties = sorted(empty_words)

    def token(at: _Place) -> int:
        return at[0] + (at[1] > 0) + bisect_left(empties, at)

    shapes = {}
    for name, (pieces, top) in placed.items():
        spans = tuple((token(start), token(end)) for start, end in pieces)
        # An empty head may have been matched with another system's, which stands elsewhere.
        is_inside = top and any(start <= top <= end for start, end in pieces)
        is_long = spans[0][0] < spans[-1][1]
        shape = Shape(spans, token(top) if top and is_inside and is_long else None)
        if shape != Shape((name,)):
            shapes[name] = shape
    document = _with_empty_nodes(text, {at: empty_words[at] for at in empties})
    return ShownText(document, tuple(map(token, empties)), shapes)


def mention_name(mention: Span) -> str:
    """How the page tells a zero, or a mention with gaps, from others with its first and last word.

    It is empty for a plain one.
    """
    return str(mention.__reduce__()[1]) if isinstance(mention, Shaped) else ""


def _head(mention: Span, owner: Document, heads: Heads | None) -> Node | None:
    if declared := owner.mention_layers.heads.get(mention):
        return declared
    return heads[mention] if heads is not None and heads.tree and not is_wordless(mention) else None


def _with_empty_nodes(text: Document, empties: Mapping[_Place, str]) -> Document:
    if not empties:
        return text
    spaced = text.spaced or spacing(text)
    # Chinese has no spaces, and so gets none around a ∅.
    has_spaces = 4 * sum(spaced) > len(spaced)
    tokens = {(at, 0, False): each for at, each in enumerate(zip(text.words, spaced, strict=True))}
    for (at, rank, is_keys), word in empties.items():
        tokens[at, rank, is_keys] = word, has_spaces
        if rank < 0:
            tokens[at, 0, False] = text.words[at], has_spaces
    order = sorted(tokens)
    starts = (bisect_left(order, (start,)) for start in text.sentence_starts)
    words, spaces = zip(*map(tokens.__getitem__, order), strict=True)
    sections = tuple(own._replace(start=bisect_left(order, (own.start,))) for own in text.sections)
    return Document(
        text.name, words, (), tuple(starts), text.part, spaced=spaces, sections=sections
    )
