"""Splitting a document's tokens, so that mentions from other tokens keep their characters."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from corefviz.formats.parsing.spelling import cut_at, fold
from corefviz.model import (
    ROOT,
    Document,
    EmptyNode,
    Heads,
    Layers,
    MentionLayers,
    Node,
    Original,
    RawText,
    Span,
)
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
        empty_nodes = self.empty_nodes(old) if old.shaped_mentions or heads else None
        return replace(layers.moved(places, old.entities), heads=heads, empty_nodes=empty_nodes)

    def empty_nodes(self, document: Document) -> dict[Node, EmptyNode] | None:
        def moved(empty: EmptyNode) -> EmptyNode:
            parents = ((self.node(parent), relation) for parent, relation in empty.dependencies)
            return replace(empty, dependencies=tuple((at, kind) for at, kind in parents if at))

        if (old := document.mention_layers.empty_nodes) is None:
            return None
        return {node: moved(empty) for at, empty in old.items() if (node := self.node(at))}


Point = tuple[int, int]
"""A token, and a character of its word. A token's end is the next one's character 0."""
Reach = tuple[Point, Point]
"""Where a mention begins and ends."""


def reach_of(span: Span) -> Reach:
    return (span[0], 0), (span[1] + 1, 0)


class SplitText:
    def __init__(self, document: Document, reaches: Iterable[Reach]) -> None:
        self._cuts = sorted({point for reach in reaches for point in reach if point[1]})
        self.is_split = bool(self._cuts)
        bare = replace(document, mention_layers=MentionLayers(), entity_ids={})
        self.document = self._split(bare) if self._cuts else bare

    def span(self, reach: Reach) -> Span:
        return self._token(reach[0]), self._token(reach[1]) - 1

    def carried(self, copy: Document) -> Document:
        """The split text with all the annotation of a copy that has the tokens as they were."""

        moved, old = MovedNodes(lambda at: self.span(reach_of((at, at)))), copy.mention_layers
        spans = {span: moved.mention(span) or span for span in copy.mentions}
        heads = {spans[s]: moved.node(head) or head for s, head in old.heads.items() if s in spans}
        layers = replace(
            old.moved(spans, copy.entities), heads=heads, empty_nodes=moved.empty_nodes(copy)
        )
        placed = self.document.with_entities(map(spans.__getitem__, own) for own in copy.entities)
        ids = {spans[span]: own for span, own in copy.entity_ids.items() if span in spans}
        return replace(placed, mention_layers=layers, entity_ids=ids)

    def _token(self, point: Point) -> int:
        return point[0] + bisect_left(self._cuts, point) + bool(point[1])

    def _split(self, document: Document) -> Document:
        cuts = defaultdict(list)
        for token, character in self._cuts:
            cuts[token].append(character)
        pieces = [
            (token, start, end)
            for token, word in enumerate(document.words)
            for start, end in pairwise((0, *cuts.get(token, ()), len(word)))
        ]
        words = [document.words[token][start:end] for token, start, end in pieces]
        layers = {
            name: tuple(values[token] for token, _, _ in pieces) if values else ()
            for name, values in vars(document.layers).items()
        }
        layers["heads"] = tuple(
            ROOT if head == ROOT and not start else self._token((token if start else head, 0))
            for head, (token, start, _) in zip(layers["heads"], pieces, strict=False)
        )
        spaced = (
            word[0].isspace() if start else not document.spaced or document.spaced[token]
            for word, (token, start, _) in zip(words, pieces, strict=True)
        )
        return replace(
            document,
            words=tuple(word.strip() or word for word in words),
            entities=(),
            gold=None,
            sentence_starts=tuple(self._token((at, 0)) for at in document.sentence_starts),
            spaced=tuple(spaced),
            sections=tuple(s._replace(start=self._token((s.start, 0))) for s in document.sections),
            layers=Layers(**layers),
            original=document.original and Original(document.original.format),
            raw=document.raw and _split_raw(document, document.raw, pieces),
        )


def _split_raw(
    document: Document, raw: RawText, pieces: list[tuple[int, int, int]]
) -> RawText | None:
    def offset(token: int, character: int) -> int | None:
        (start, end), word = raw.offsets[token], document.words[token]
        if character in (0, len(word)):
            return end if character else start
        inside = cut_at(raw.text[start:end], len(fold(word[:character])))
        return inside and start + inside

    offsets = []
    for token, first, last in pieces:
        start, end = offset(token, first), offset(token, last)
        if start is None or end is None:
            return None
        offsets.append((end - len(raw.text[start:end].lstrip()), end))
    return replace(raw, offsets=tuple(offsets))
