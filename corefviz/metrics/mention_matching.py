"""Matching a response's mentions with the key's, as the CorefUD scorer 1.2 does.

Zeros are matched by their dependencies, then identical mentions, and then the rest by their heads
or as parts. The metrics see a matched pair as one mention.

A pair of zeros in one sentence weighs ten times the F1 of their DEPS, plus that of their parents
alone. Any other pair weighs the share of the key mention's nodes that both have. The heaviest
pairing wins. Ties fall as in that scorer: by SciPy's solver, on mentions sorted by first node, last
node and length.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from corefviz.model import (
    EmptyNode,
    Heads,
    Key,
    Node,
    Output,
    Partition,
    Shaped,
    Singletons,
    Span,
    apply_singleton_policy,
)
from corefviz.model.nodes import mention_on, nodes_in, pieces_of
from corefviz.model.pairing import best_pairs, dependency_weight

_UNKNOWN = EmptyNode(())


def comparable(
    key: Partition, response: Partition, singletons: Singletons
) -> tuple[Partition, Partition]:
    """Both under the singleton policy, with the key's span for each mention that is matched."""
    gold = apply_singleton_policy(key, singletons)
    if not isinstance(key, Key):
        return gold, apply_singleton_policy(response, singletons)
    is_output = isinstance(response, Output)
    heads = response.heads if isinstance(response, Output) else key.ensemble_heads
    found, matcher = heads.document.entities if is_output else response, _Matcher(key, heads)
    if key.lacking:
        source = key.heads.document.source_at
        scored = (tuple(s for s in entity if source(s[0]) not in key.lacking) for entity in found)
        found = tuple(filter(None, scored))
    if key.rules.mentions == "key":
        pairs = matcher.pairs(_mentions(key), _mentions(found))
        kept = (tuple(pairs[span] for span in entity if span in pairs) for entity in found)
        return gold, apply_singleton_policy(tuple(filter(None, kept)), singletons)
    wanted, found = _mentions(gold), apply_singleton_policy(found, singletons)
    return gold, _renamed(found, matcher.pairs(wanted, _mentions(found)), set(wanted))


def key_on(key: Partition, mentions: Iterable[Span]) -> Partition:
    """The key, with one of an ensemble's mentions in the place of each that it matches."""
    if not isinstance(key, Key):
        return key
    found = list(mentions)
    pairs = _Matcher(key, key.ensemble_heads).pairs(_mentions(key), found)
    return _renamed(key, {gold: span for span, gold in pairs.items()}, set(found))


def names_among(key: Partition, mentions: Iterable[Span]) -> dict[Span, Span]:
    """From each of the key's mentions to the one that `key_on` puts in its place."""
    return dict(zip(_mentions(key), _mentions(key_on(key, mentions)), strict=True))


def _mentions(partition: Partition) -> list[Span]:
    return [span for entity in partition for span in entity]


def _renamed(partition: Partition, pairs: dict[Span, Span], others: set[Span]) -> Partition:
    """A mention that has another's span, and yet does not match it, must not look the same."""

    def name(span: Span) -> Span:
        return pairs.get(span) or (Shaped(pieces_of(span), copy=1) if span in others else span)

    return tuple(tuple(map(name, entity)) for entity in partition)


class _Side:
    def __init__(self, heads: Heads, empty_places: Sequence[Node]) -> None:
        self.heads, self._empty = heads, empty_places

    def nodes(self, span: Span) -> list[Node]:
        return nodes_in(pieces_of(span), self._empty)

    def identity(self, span: Span) -> object:
        """Equal for mentions with the same nodes."""
        if isinstance(span, Shaped):
            nodes = self.nodes(span)
            return tuple(nodes) if any(rank for _, rank in nodes) else mention_on(nodes)
        has_empty = self._empty and (
            bisect_left(self._empty, (span[0], 0)) < bisect_left(self._empty, (span[1], 0))
        )
        return tuple(self.nodes(span)) if has_empty else span

    def in_order(self, spans: Iterable[Span]) -> list[Span]:
        def place(span: Span) -> tuple[Node, Node, int]:
            if not isinstance(span, Shaped):
                # No other with these ends is as long.
                return (span[0], 0), (span[1], 0), len(self.heads.document.words) ** 2
            return span.pieces[0][0], span.pieces[-1][1], len(self.nodes(span))

        return sorted(spans, key=place)

    def zeros(self, spans: Iterable[Span]) -> list[Span]:
        if not self.heads.document.mention_layers.empty_nodes:
            return []
        declared = self.heads.document.mention_layers.heads
        possible = (span for span in spans if span in declared or isinstance(span, Shaped))
        return self.in_order(span for span in possible if self.heads[span][1])

    def empty_head(self, span: Span) -> tuple[int, EmptyNode]:
        """The token beside a zero's head, and that empty node."""
        document, head = self.heads.document, self.heads[span]
        empty = (document.mention_layers.empty_nodes or {}).get(head, _UNKNOWN)
        return head[0], empty


class _Matcher:
    def __init__(self, key: Key, heads: Heads) -> None:
        self._rules = key.rules
        ours, theirs = key.heads.document.mention_layers, heads.document.mention_layers
        # A format without empty nodes or heads cannot differ from the other file in them.
        self._is_headless = theirs.empty_nodes is None or heads.document.format != "conllu"
        self._key = _Side(key.heads, (theirs if ours.empty_nodes is None else ours).empty_places)
        self._response = _Side(heads, (ours if self._is_headless else theirs).empty_places)

    def pairs(self, wanted: list[Span], found: list[Span]) -> dict[Span, Span]:
        """From the response's mention to the key's."""
        pairs: dict[Span, Span] = {}
        if self._rules.zeros == "dependent":
            pairs = _assigned(self._key.zeros(wanted), self._response.zeros(found), self._of_zeros)
        taken, by_head = set(pairs.values()), self._rules.match == "head"
        left = {self._key.identity(span): span for span in wanted if span not in taken}
        rest = []
        for span in (span for span in found if span not in pairs):
            gold = left.get(identity := self._response.identity(span))
            if gold and (
                not by_head
                or self._is_headless
                or self._key.heads[gold] == self._response.heads[span]
            ):
                pairs[span] = left.pop(identity)
            else:
                rest.append(span)
        if self._rules.match == "exact":
            return pairs
        sides = self._key.in_order(left.values()), self._response.in_order(rest)
        return pairs | _assigned(*sides, self._of_heads if by_head else self._of_parts)

    def _of_zeros(self, wanted: list[Span], found: list[Span]) -> Iterator[tuple[int, int, float]]:
        by_sentence, starts = defaultdict(list), self._key.heads.document.sentence_starts
        for column, (token, empty) in enumerate(map(self._response.empty_head, found)):
            by_sentence[bisect_right(starts, token)].append((column, empty))
        for row, (token, empty) in enumerate(map(self._key.empty_head, wanted)):
            for column, other in by_sentence[bisect_right(starts, token)]:
                yield row, column, dependency_weight(empty, other)

    def _of_heads(self, wanted: list[Span], found: list[Span]) -> Iterator[tuple[int, int, float]]:
        rows = self._by_head(wanted)
        for column, span in enumerate(found):
            for row in rows.get(self._response.heads[span], ()):
                nodes = self._key.nodes(wanted[row])
                shared = set(nodes).intersection(self._response.nodes(span))
                yield row, column, len(shared) / len(nodes)

    def _of_parts(self, wanted: list[Span], found: list[Span]) -> Iterator[tuple[int, int, float]]:
        rows = self._by_head(wanted)
        for column, part in enumerate(map(self._response.nodes, found)):
            for row in (row for node in part for row in rows.get(node, ())):
                if (nodes := set(self._key.nodes(wanted[row]))).issuperset(part):
                    yield row, column, len(part) / len(nodes)

    def _by_head(self, wanted: list[Span]) -> dict[Node, list[int]]:
        rows = defaultdict(list)
        for row, span in enumerate(wanted):
            rows[self._key.heads[span]].append(row)
        return rows


def _assigned(
    wanted: list[Span],
    found: list[Span],
    weigh: Callable[[list[Span], list[Span]], Iterable[tuple[int, int, float]]],
) -> dict[Span, Span]:
    weights = {(row, column): weight for row, column, weight in weigh(wanted, found) if weight}
    return {found[b]: wanted[a] for a, b in best_pairs(weights, (len(wanted), len(found)))}
