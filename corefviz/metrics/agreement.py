"""Agreement between annotators, none of whom is the key: alpha, F1, and their consensus.

Nothing here depends on the annotators' order. In arrays, NaN stands for what is undefined.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations, filterfalse
from math import fsum, isnan

import numpy as np

from corefviz.formats.alignment import AlignedDocument
from corefviz.metrics.counts import Counts, Overlaps
from corefviz.metrics.scores import COUNTERS, MELA_PARTS, METRICS, PARTS
from corefviz.model import (
    Heads,
    Node,
    Partition,
    Singletons,
    Span,
    apply_singleton_policy,
)
from corefviz.model.arrays import Floats
from corefviz.model.shared_mentions import head_variants, on_common_nodes, replaced

_Label = tuple[int, int]
"""An annotator, and one of their entities."""
_PLACES = [[list(COUNTERS).index(part) for part in PARTS[metric]] for metric in METRICS]
_OF_A_SINGLETON = np.ravel([count(Overlaps([1], [1], {(0, 0): 1})) for count in COUNTERS.values()])
_FIRST_PARTS = [parts[0] for parts in _PLACES]
_MEANS = {metric: parts for metric, parts in enumerate(_PLACES) if len(parts) > 1}


def annotations(document: AlignedDocument, annotators: Sequence[int]) -> dict[int, Partition]:
    """Of those who have the document. Mentions that match by its rules get the same span."""
    copies = {k: copy for k in annotators if (copy := document.copies[k])}
    own = [on_common_nodes(document.text, copy) for copy in copies.values()]
    if document.rules.match != "exact":
        heads = Heads(document.text, *document.all_copies)
        variants = (head_variants if document.rules.match == "head" else _wholes)(own, heads)
        own = [replaced(partition, variants) for partition in own]
    return dict(zip(copies, own, strict=True))


def _wholes(partitions: Sequence[Partition], heads: Heads) -> dict[Span, Span]:
    """A span becomes the shortest that holds it and has its head in it, unless someone has both."""
    finders, wholes, names = finders_of(partitions), defaultdict[Node, list[Span]](list), {}
    nodes = {span: set(heads.nodes(span)) for span in finders}
    for span in sorted(finders, key=lambda each: (-len(nodes[each]), each)):
        around = (w for node in nodes[span] for w in wholes[node] if nodes[span] <= nodes[w])
        if free := [whole for whole in around if finders[whole].isdisjoint(finders[span])]:
            names[span] = min(free, key=lambda whole: (len(nodes[whole]), whole))
            finders[names[span]] |= finders[span]
        else:
            wholes[heads[span]].append(span)
    return names


def finders_of(partitions: Sequence[Partition]) -> dict[Span, set[int]]:
    finders = defaultdict(set)
    for number, partition in enumerate(partitions):
        for span in chain.from_iterable(partition):
            finders[span].add(number)
    return finders


def _blocks(partitions: Sequence[Partition], fewest: int) -> dict[tuple[_Label, ...], list[Span]]:
    """The spans that so many marked, grouped by the entity that each annotator gives them."""
    labels, blocks = defaultdict(list), defaultdict(list)
    for annotator, partition in enumerate(partitions):
        for number, entity in enumerate(partition):
            label = annotator, number
            for span in entity:
                labels[span].append(label)
    for span, own in labels.items():
        if len(own) >= fewest:
            blocks[tuple(own)].append(span)
    return blocks


@dataclass(frozen=True)
class Distances:
    """Of one document. Both disagreements are weighted by its number of values."""

    observed: float
    expected: float
    items: list[tuple[float, int]]
    """Each one's share of `observed` and its number of values, in sorted order."""


def masi_distances(partitions: Sequence[Partition]) -> Distances:
    """Passonneau (2004, 2006). An item is a span that two or more marked, and an annotator's value
    for it is the set of the other items in its entity.

    No such set is built, as a novel's would not fit in memory. The distance of two values follows
    from the sizes of their entities, the overlap of those, and whether each item lies in it.
    """
    blocks = {labels: len(spans) for labels, spans in _blocks(partitions, 2).items()}
    sizes, overlaps = defaultdict[_Label, int](int), defaultdict[tuple[_Label, _Label], int](int)
    for labels, count in blocks.items():
        for label in labels:
            sizes[label] += count
    # The others have only empty values, which are alike.
    linked = {labels for labels in blocks if sum(map(sizes.__getitem__, labels)) > len(labels)}
    for labels in linked:
        for pair in combinations(labels, 2):
            overlaps[pair] += blocks[labels]
    alike = {(a, b): _masi(c - 1, sizes[a] - 1, sizes[b] - 1) for (a, b), c in overlaps.items()}
    items = list[tuple[float, int]]()
    for labels, count in blocks.items():
        apart = fsum([1 - alike[p] for p in combinations(labels, 2)]) if labels in linked else 0
        items += [(2 * apart / (len(labels) - 1), len(labels))] * count

    # Values from entities that do not overlap are alike only if both are empty.
    similar = [float(list(sizes.values()).count(1) ** 2)]
    similar += [_similarity_of_entities(size, size, size) for size in sizes.values() if size > 1]
    similar += [
        2 * _similarity_of_entities(c, sizes[a], sizes[b]) for (a, b), c in overlaps.items()
    ]
    values = sum(sizes.values())
    return Distances(
        fsum(share for share, _ in items),
        (values**2 - fsum(similar)) / max(1, values - 1),
        sorted(items),
    )


@lru_cache(4096)
def _similarity_of_entities(shared: int, one: int, other: int) -> float:
    """Summed over each value of the one and each of the other, unless a value is empty."""
    if one == 1 or other == 1:
        return 0.0
    pairs_by_items_lost = (
        (one - shared) * (other - shared),
        shared * (1 + one + other - 2 * shared),
        shared * (shared - 1),
    )
    cases = enumerate(pairs_by_items_lost)
    return sum(pairs * _masi(shared - lost, one - 1, other - 1) for lost, pairs in cases if pairs)


@lru_cache(4096)
def _masi(shared: int, one: int, other: int) -> float:
    """1 minus the distance of two sets of these sizes."""
    if shared == one == other:
        return 1.0
    return shared / (one + other - shared) * (2 if shared in (one, other) else 1) / 3


def alpha(documents: Sequence[Distances]) -> float | None:
    """Krippendorff's. It is undefined where chance would give no disagreement either."""
    expected = fsum(each.expected for each in documents)
    return 1 - fsum(each.observed for each in documents) / expected if expected else None


def count_sides(
    sides: Iterable[tuple[Partition, Partition]], parts: Container[str] = COUNTERS
) -> Floats:
    """A row for each pair: the `Counts` of every metric's parts, end to end.

    Only those of `parts` are meaningful. Most entities are singletons that both sides have, and
    those are counted all at once.
    """
    counters = [counter if part in parts else _skipped for part, counter in COUNTERS.items()]
    rows, singletons = list[float](), []
    for one, other in sides:
        common = {entity for entity in one if len(entity) == 1}.intersection(other)
        rest = (tuple(filterfalse(common.__contains__, own)) for own in (one, other))
        overlaps = Overlaps.between(*rest)
        for counter in counters:
            rows += counter(overlaps)
        singletons.append([len(common)])
    counts, alone = np.reshape(rows, (len(singletons), -1)).astype(float), np.array(singletons)
    # Each is also apart from every other mention, which BLANC counts.
    apart = alone * counts[:, _columns("mentions")] + alone * (alone - 1) / 2
    counts[:, _columns("non_coreference_links")] += apart
    whole: Floats = counts + alone * _OF_A_SINGLETON
    return whole


def _skipped(_: Overlaps) -> Counts:
    return Counts(0, 0, 0, 0)


def _columns(part: str) -> slice:
    start = 4 * list(COUNTERS).index(part)
    return slice(start, start + 4)


def pairwise_mela(
    documents: Iterable[AlignedDocument], annotators: Sequence[int], singletons: Singletons
) -> dict[frozenset[int], float]:
    """Of each pair, on the documents that both have. It lacks those for whom that is undefined."""
    sides = defaultdict(list)
    for every in (annotations(document, annotators) for document in documents):
        own = {k: apply_singleton_policy(every[k], singletons) for k in every}
        for a, b in combinations(own, 2):
            sides[frozenset((a, b))].append((own[a], own[b]))
    found = {pair: mela(count_sides(own, MELA_PARTS)) for pair, own in sides.items()}
    return {pair: f1 for pair, f1 in found.items() if f1 is not None}


def mela(counts: Floats) -> float | None:
    """From a row of counts for each document."""
    f1 = float(f1_scores(counts.sum(axis=0))[METRICS.index("mela")])
    return None if isnan(f1) else f1


def f1_scores(counts: Floats) -> Floats:
    """From sums of counts to the F1 of each of `METRICS`, both along the first axis.

    They are the scorer's, but for a part that has nothing to count on either side, such as MUC
    where nobody links anything. That is undefined, and MELA and BLANC are means of the others.
    """
    found, wanted, right, given = (counts[place::4] for place in range(4))
    below = found * given + right * wanted
    f1, is_defined = 2 * found * right / (below + (below == 0)), wanted + given > 0
    means: Floats = f1[_FIRST_PARTS]
    means[~is_defined[_FIRST_PARTS]] = np.nan
    for metric, parts in _MEANS.items():
        defined = is_defined[parts].sum(axis=0)
        means[metric] = np.where(defined, f1[parts].sum(axis=0) / np.maximum(defined, 1), np.nan)
    return means


def consensus_of_others(partitions: Sequence[Partition]) -> list[Partition]:
    """For each: the spans that more than half of the others marked, joined by the links that more
    than half of them gave."""
    if len(partitions) == 2:
        return list(reversed(partitions))
    majority = (len(partitions) - 1) // 2 + 1
    blocks = _blocks(partitions, majority)
    holders = Counter(chain.from_iterable(blocks))
    spans = [tuple(sorted(own)) for own in blocks.values()]
    # Only an entity that holds several blocks can join one to another.
    every = ({label for label in labels if holders[label] > 1} for labels in blocks)
    ties = {n: own for n, own in enumerate(every) if len(own) >= majority}
    narrow = [(n, dict(labels)) for n, labels in enumerate(blocks) if len(labels) == majority]

    def without(annotator: int) -> Partition:
        gone = {n for n, voters in narrow if annotator in voters}
        others = ({label for label in own if label[0] != annotator} for own in ties.values())
        tied = {n: own for n, own in zip(ties, others, strict=True) if len(own) >= majority}
        entities = [own for n, own in enumerate(spans) if n not in gone and n not in tied]
        for group in _joined(tied, majority):
            entities.append(tuple(sorted(chain.from_iterable(map(spans.__getitem__, group)))))
        return tuple(sorted(entities))

    return list(map(without, range(len(partitions))))


def _joined(blocks: Mapping[int, set[_Label]], fewest: int) -> Iterator[list[int]]:
    """The groups that come from joining each two blocks that share so many entities."""
    unplaced = defaultdict(set)
    for block, labels in blocks.items():
        for label in labels:
            unplaced[label].add(block)

    def take(block: int) -> int:
        for label in blocks[block]:
            unplaced[label].remove(block)
        return block

    for first, labels in blocks.items():
        if first in unplaced[next(iter(labels))]:
            group = [take(first)]
            for own in map(blocks.__getitem__, group):
                # Whatever shares so many of these entities is in one of the smallest few.
                by_size = sorted(map(unplaced.__getitem__, own), key=len)
                near = set().union(*by_size[: len(own) - fewest + 1])
                group += [take(each) for each in near if len(own & blocks[each]) >= fewest]
            yield group
