"""Making the systems' mentions the same where they are: zeros by dependency, the rest by head."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, pairwise

from corefviz.model import (
    Document,
    EmptyNode,
    Heads,
    MentionLayers,
    Node,
    Partition,
    Span,
    make_partition,
)
from corefviz.model.layers import commonest
from corefviz.model.nodes import BEFORE, mention_on, nodes_in, pieces_of, words_in
from corefviz.model.pairing import best_pairs, dependency_weight

_FOR_ANY_PAIR, _FOR_THE_SAME_PLACE = 1000, 0.001


def with_all_mention_layers(text: Document, copies: Sequence[Document]) -> Document:
    """With an empty node for every system's zeros, the heads that most give, and no annotation."""
    copies = [
        c for c in copies if c.mention_layers.heads or c.mention_layers.empty_nodes is not None
    ]
    if all(copy.mention_layers is text.mention_layers for copy in copies):
        return text.unannotated()
    knows_empty_nodes = any(c.mention_layers.empty_nodes is not None for c in (text, *copies))
    empty_nodes = dict(text.mention_layers.empty_nodes or {})
    for copy in copies:
        _add_empty_nodes(empty_nodes, copy)
    heads = defaultdict(list)
    for copy in copies:
        layers, nodes = copy.mention_layers, _places_among(empty_nodes, copy)
        spans = _moved_mentions(copy, nodes)
        for span, head in layers.heads.items():
            heads[spans.get(span, span)].append(nodes.get(head, head))
    common = MentionLayers(
        {span: commonest(own) for span, own in heads.items()},
        empty_nodes=empty_nodes if knows_empty_nodes else None,
        ids=text.mention_layers.ids,
    )
    return replace(text, mention_layers=common)


def on_common_nodes(text: Document, copy: Document) -> Partition:
    """The copy's entities, with its empty nodes where `text` has them."""
    return replaced(copy.entities, common_spans(text, copy))


def common_spans(text: Document, copy: Document) -> dict[Span, Span]:
    """The new spans of those mentions that `on_common_nodes` changes."""
    ours, theirs = text.mention_layers.empty_nodes, copy.mention_layers.empty_nodes
    if not theirs or theirs is ours:
        return {}
    return _moved_mentions(copy, _places_among(ours or {}, copy))


def transferred(document: Document, text: Document) -> Document:
    """Its entities, heads and annotation, on a text with the same words and other empty nodes."""
    bare = replace(text, mention_layers=MentionLayers(empty_nodes=text.mention_layers.empty_nodes))
    base = with_all_mention_layers(bare, [document])
    moved = common_spans(base, document)
    placed = document.with_spans({span: moved.get(span, span) for span in document.mentions})
    return base.with_entities(placed.entities).annotated_as(placed.mention_layers)


def head_variants(systems: Sequence[Partition], heads: Heads) -> dict[Span, Span]:
    """Spans with one head take the boundary that most systems give; of equals, the longest.

    A system that has both of two spans takes them for two mentions, so they stay apart.
    """
    finders: dict[Span, set[int]] = defaultdict(set)
    for number, system in enumerate(systems):
        for span in (span for entity in system for span in entity):
            finders[span].add(number)
    kept: dict[Node, list[Span]] = defaultdict(list)
    variants = {}
    for span in sorted(finders, key=lambda s: (-len(finders[s]), s[0] - s[1], s)):
        rivals = kept[heads[span]]
        if free := [rival for rival in rivals if finders[rival].isdisjoint(finders[span])]:
            variants[span] = min(free, key=lambda r: abs(r[0] - span[0]) + abs(r[1] - span[1]))
            finders[variants[span]] |= finders[span]
        else:
            rivals.append(span)
    return variants


def replaced(partition: Partition, spans: Mapping[Span, Span]) -> Partition:
    if not spans:
        return partition
    return make_partition([spans.get(span, span) for span in entity] for entity in partition)


def wordless_gaps(mention: Span, owner: Document) -> Iterator[Node]:
    """The empty nodes that are all of a gap, which would close without them."""
    places = owner.mention_layers.empty_places
    for (_, end), (start, _) in pairwise(pieces_of(mention)):
        if all((word, 0) in (end, start) for word in words_in((end, start))):
            yield from places[bisect_right(places, end) : bisect_left(places, start)]


def _needed(copy: Document) -> dict[Node, EmptyNode]:
    """The empty nodes at which a mention or a piece of one ends, heads, and whole gaps."""
    layers = copy.mention_layers
    if not (known := layers.empty_nodes):
        return {}
    ends = (node for span in copy.shaped_mentions for piece in pieces_of(span) for node in piece)
    gaps = (node for span in copy.shaped_mentions for node in wordless_gaps(span, copy))
    needed = {*ends, *layers.heads.values(), *gaps}
    return {node: known[node] for node in sorted(needed & known.keys())}


def _places_among(common: Mapping[Node, EmptyNode], copy: Document) -> dict[Node, Node]:
    """As many of the copy's as can be, each within its sentence."""
    ours, places = _needed(copy), dict[Node, Node]()
    theirs = _by_sentence(common if ours else (), copy)
    for sentence, nodes in _by_sentence(ours, copy).items():
        others, weights = theirs[sentence], {}
        for row, node in enumerate(nodes):
            for column, other in enumerate(others):
                weight = dependency_weight(ours[node], common[other])
                is_bare = not (ours[node].dependencies and common[other].dependencies)
                if weight or (is_bare and node[0] == other[0]):
                    bonus = _FOR_ANY_PAIR + _FOR_THE_SAME_PLACE * (node == other)
                    weights[row, column] = weight + bonus
        pairs = best_pairs(weights, (len(nodes), len(others)))
        places |= {nodes[row]: others[column] for row, column in pairs}
    return places


def _by_sentence(nodes: Iterable[Node], text: Document) -> dict[int, list[Node]]:
    found = defaultdict(list)
    for node in sorted(nodes):
        found[bisect_right(text.sentence_starts, node[0])].append(node)
    return found


def _add_empty_nodes(common: dict[Node, EmptyNode], copy: Document) -> None:
    """Each that matches none comes after those that its place has already."""
    places = _places_among(common, copy)
    for node, empty in _needed(copy).items():
        if node not in places:
            ranks = count(BEFORE * (node[1] < 0) + 1)
            free = next(place for rank in ranks if (place := (node[0], rank)) not in common)
            common[free] = empty


def _moved_mentions(copy: Document, places: Mapping[Node, Node]) -> dict[Span, Span]:
    """Those that change. One stays as it is rather than become another of the copy's."""
    wanted = {}
    for span in copy.shaped_mentions:
        nodes = nodes_in(pieces_of(span), ())
        if nodes != (placed := sorted(places.get(node, node) for node in nodes)):
            wanted[span] = mention_on(placed)
    while wanted:
        claims = Counter(wanted.get(span, span) for span in copy.mentions)
        if not (clashing := [span for span, moved in wanted.items() if claims[moved] > 1]):
            break
        del wanted[clashing[0]]
    return wanted
