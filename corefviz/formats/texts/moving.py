"""Moving nodes, and the mentions that are made of them, to other tokens."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from corefviz.model import ROOT, Document, EmptyNode, Heads, MentionLayers, Node, Span
from corefviz.model.nodes import mention_of, pieces_of


class MovedNodes:
    """Each method gives None for what has no place."""

    def __init__(self, tokens_of: Callable[[int], Span | None]) -> None:
        self._tokens_of = tokens_of

    def node(self, old: Node, is_end: bool = False) -> Node | None:
        token, rank = old
        if token == ROOT:
            return old
        tokens = self._tokens_of(token)
        return tokens and (tokens[rank > 0 or (is_end and not rank)], rank)

    def mention(self, span: Span) -> Span | None:
        ends = [(self.node(start), self.node(end, True)) for start, end in pieces_of(span)]
        pieces = [(start, end) for start, end in ends if start and end and start <= end]
        return mention_of(pieces) if len(pieces) == len(ends) else None

    def layers(self, old: Document, places: Mapping[Span, Span], highest: Heads) -> MentionLayers:
        """`places` are its mentions' new spans. A head that was split becomes its highest word."""
        layers, heads = old.mention_layers, dict[Span, Node]()
        for span, (token, rank) in layers.heads.items():
            if (new := places.get(span)) and (tokens := self._tokens_of(token)):
                first, last = max(tokens[0], new[0]), min(tokens[1], new[1])
                if rank:
                    heads[new] = tokens[rank > 0], rank
                elif first <= last:
                    heads[new] = highest[first, last]
        types = {places[span]: kind for span, kind in layers.types.items() if span in places}
        empty_nodes = self.empty_nodes(old) if old.shaped_mentions or heads else None
        return MentionLayers(heads, types, empty_nodes)

    def empty_nodes(self, document: Document) -> dict[Node, EmptyNode] | None:
        def moved(empty: EmptyNode) -> EmptyNode:
            parents = ((self.node(parent), relation) for parent, relation in empty.dependencies)
            return replace(empty, dependencies=tuple((at, kind) for at, kind in parents if at))

        if (old := document.mention_layers.empty_nodes) is None:
            return None
        return {node: moved(empty) for at, empty in old.items() if (node := self.node(at))}
