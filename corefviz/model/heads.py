"""The head of each mention, and the rules by which a response's mentions match the key's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from corefviz.model.document import Document
from corefviz.model.errors import check_choice
from corefviz.model.layers import ROOT
from corefviz.model.nodes import Node, Shaped, nodes_in, pieces_of, words_in
from corefviz.model.partition import Entity, Span

Match = Literal["exact", "head", "partial"]
Zeros = Literal["dependent", "linear"]
Mentions = Literal["all", "key"]
EntityScope = Literal["auto", "document", "topic", "corpus"]
MATCH_CHOICES: dict[str, tuple[str, ...]] = {
    "match": get_args(Match),
    "zeros": get_args(Zeros),
    "mentions": get_args(Mentions),
    "scope": get_args(EntityScope),
}


@dataclass(frozen=True)
class MatchRules:
    match: Match = "exact"
    zeros: Zeros = "dependent"
    mentions: Mentions = "all"
    """With "key", a response's mentions that match none of the key's are left out."""
    scope: EntityScope = "auto"
    """How far an entity reaches. Files that need none of this leave it at "auto"."""

    def __post_init__(self) -> None:
        for name, choices in MATCH_CHOICES.items():
            check_choice(name, getattr(self, name), choices)

    @property
    def signed(self) -> dict[str, str]:
        """For a signature, where two of the defaults go without saying."""
        return {name: value for name, value in vars(self).items() if value not in ("all", "auto")}

    @classmethod
    def among(cls, settings: Mapping[str, Any]) -> "MatchRules":
        given = (name for name in MATCH_CHOICES if settings.get(name) is not None)
        return cls(**{name: settings[name] for name in given})


EXACT = MatchRules()


def tree_of(document: Document) -> tuple[int, ...]:
    """Empty if it has none, as when every word is given as a root."""
    heads = document.layers.heads
    return heads if any(head != ROOT for head in heads) else ()


class Heads(dict[Span, Node]):
    """Any mention's: as declared, or else by a dependency tree, or else its first node."""

    def __init__(self, document: Document, *other_copies: Document) -> None:
        """All have the same tokens. If `document` has no tree, the first that has one serves."""
        super().__init__(document.mention_layers.heads)
        self.document = document
        self.tree = next(filter(None, map(tree_of, (document, *other_copies))), ())

    def __missing__(self, span: Span) -> Node:
        self[span] = head = self._find(span)
        return head

    def is_known(self, span: Span) -> bool:
        if span in self.document.mention_layers.heads or self.tree:
            return True
        return len(self.nodes(span)) == 1

    def nodes(self, span: Span) -> list[Node]:
        return nodes_in(pieces_of(span), self.document.mention_layers.empty_places)

    def _find(self, span: Span) -> Node:
        words: range | list[int] = range(span[0], span[1] + 1)
        if isinstance(span, Shaped):
            words = [token for piece in span.pieces for token in words_in(piece)]
        if not (self.tree and words):
            return pieces_of(span)[0][0]
        tops = [token for token in words if self.tree[token] not in words] or words
        if len(tops) == 1:
            return tops[0], 0
        above = [self._ancestors(token) for token in tops]
        return next((top for top in tops if all(top in own for own in above)), tops[0]), 0

    def _ancestors(self, token: int) -> set[int]:
        """With the token itself."""
        found: set[int] = set()
        while token != ROOT and token not in found:
            found.add(token)
            token = self.tree[token]
        return found


class Key(tuple[Entity, ...]):
    """A key's entities, where matching a response's mentions takes more than equal spans."""

    rules: MatchRules
    heads: Heads
    ensemble_heads: Heads
    """For a response that is no `Output`."""
    lacking: frozenset[int] = frozenset()
    """The documents of a joined text that it does not have, which are not scored."""


class Output(tuple[Entity, ...]):
    """A system's entities as they are voted on. They are scored as the system wrote them."""

    heads: Heads
    """Their document has the entities as written."""
