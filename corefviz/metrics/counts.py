"""Each metric's numerators and denominators on one document.

All of them follow from the sizes of the entities and of their overlaps. Below, K is a key entity,
R a response entity, and c the number of mentions that they share.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from corefviz.metrics.matching import UNMATCHED, Matching
from corefviz.model import Partition, entity_numbers

Mates = dict[int, tuple[int, float]]
"""For each key entity that is aligned: its response entity, and their similarity."""


class Counts(NamedTuple):
    recall_numerator: float
    recall_denominator: float
    precision_numerator: float
    precision_denominator: float


@dataclass(frozen=True)
class Overlaps:
    key_sizes: list[int]
    response_sizes: list[int]
    shared: dict[tuple[int, int], int]
    """c, for each key entity and response entity that overlap."""

    @classmethod
    def between(cls, key: Partition, response: Partition) -> "Overlaps":
        in_key = entity_numbers(key)
        shared = Counter(
            (in_key[span], number)
            for number, entity in enumerate(response)
            for span in entity
            if span in in_key
        )
        return cls([len(entity) for entity in key], [len(entity) for entity in response], shared)


def total(counts: Iterable[Counts]) -> Counts:
    columns = zip(Counts(0, 0, 0, 0), *counts, strict=True)
    return Counts(*(fsum(column) for column in columns))


def mentions(overlaps: Overlaps) -> Counts:
    """Mention detection: Σc over the number of mentions."""
    found = sum(overlaps.shared.values())
    return Counts(found, sum(overlaps.key_sizes), found, sum(overlaps.response_sizes))


def muc(overlaps: Overlaps) -> Counts:
    """Vilain et al. (1995): Σ(c − 1) over Σ(|K| − 1) for recall and Σ(|R| − 1) for precision."""
    links = sum(overlaps.shared.values()) - len(overlaps.shared)
    key, response = overlaps.key_sizes, overlaps.response_sizes
    return Counts(links, sum(key) - len(key), links, sum(response) - len(response))


def bcub(overlaps: Overlaps) -> Counts:
    """Bagga and Baldwin (1998): Σc²/|K| over Σ|K| for recall, and likewise with R."""
    key, response, cells = overlaps.key_sizes, overlaps.response_sizes, overlaps.shared.items()
    return Counts(
        fsum(count * count / key[k] for (k, _), count in cells),
        sum(key),
        fsum(count * count / response[r] for (_, r), count in cells),
        sum(response),
    )


def ceafm(overlaps: Overlaps) -> Counts:
    """Luo (2005): Σc under the best one-to-one alignment, over the number of mentions."""
    best = fsum(weight for _, weight in _best_alignment(overlaps, lambda count, _: count).values())
    return Counts(best, sum(overlaps.key_sizes), best, sum(overlaps.response_sizes))


def ceafe(overlaps: Overlaps) -> Counts:
    """Luo (2005): Σ2c/(|K| + |R|) under the best alignment, over the number of entities."""
    best = fsum(weight for _, weight in ceafe_alignment(overlaps).values())
    return Counts(best, len(overlaps.key_sizes), best, len(overlaps.response_sizes))


def ceafe_alignment(overlaps: Overlaps) -> Mates:
    return _best_alignment(overlaps, lambda count, sizes: 2 * count / sizes)


def coreference_links(overlaps: Overlaps) -> Counts:
    """BLANC's first half (Luo et al. 2014): the pairs of mentions that both sides join."""
    both = _pairs(overlaps.shared.values())
    return Counts(both, _pairs(overlaps.key_sizes), both, _pairs(overlaps.response_sizes))


def non_coreference_links(overlaps: Overlaps) -> Counts:
    """BLANC's second half: the pairs of mentions that both sides have and both keep apart."""
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (k, r), count in overlaps.shared.items():
        by_key[k] += count
        by_response[r] += count
    both = (
        _pairs_apart(list(by_key.values()))
        - _pairs(by_response.values())
        + _pairs(overlaps.shared.values())
    )
    return Counts(
        both, _pairs_apart(overlaps.key_sizes), both, _pairs_apart(overlaps.response_sizes)
    )


def lea(overlaps: Overlaps) -> Counts:
    """Moosavi and Strube (2016): Σ|K| × the share of K's links found, over Σ|K|; likewise with R.

    A singleton has one link, to itself, which is found if it is a singleton on both sides.
    """
    recall: list[float] = []
    precision: list[float] = []
    for (k, r), count in overlaps.shared.items():
        key_size, response_size = overlaps.key_sizes[k], overlaps.response_sizes[r]
        if count > 1:
            recall.append(count * (count - 1) / (key_size - 1))
            precision.append(count * (count - 1) / (response_size - 1))
        elif key_size == response_size == 1:
            recall.append(1)
            precision.append(1)
    return Counts(
        fsum(recall), sum(overlaps.key_sizes), fsum(precision), sum(overlaps.response_sizes)
    )


def _pairs(sizes: Iterable[int]) -> int:
    return sum(size * (size - 1) for size in sizes) // 2


def _pairs_apart(sizes: list[int]) -> int:
    return _pairs([sum(sizes)]) - _pairs(sizes)


def _best_alignment(overlaps: Overlaps, similarity: Callable[[int, int], float]) -> Mates:
    """The one-to-one alignment with the greatest sum of `similarity(c, |K| + |R|)`."""
    key, response = overlaps.key_sizes, overlaps.response_sizes
    edges: dict[int, dict[int, float]] = {}
    for (k, r), count in overlaps.shared.items():
        edges.setdefault(r, {})[k] = similarity(count, key[k] + response[r])
    # Of the response entities that overlap one key entity alone, only the best can be aligned.
    mates: Mates = {}
    contested = {}
    for r, weights in edges.items():
        if len(weights) > 1:
            contested[r] = weights
        else:
            [(k, weight)] = weights.items()
            if k not in mates or weight > mates[k][1]:
                mates[k] = r, weight
    wanted = {k for weights in contested.values() for k in weights}
    for k in sorted(wanted & mates.keys()):
        r, _ = mates.pop(k)
        contested[r] = edges[r]
    matching = Matching(len(key) + len(contested))
    for node, weights in enumerate(contested.values(), len(key)):
        matching.add(node, weights)
    matched = zip(contested, matching.mate[len(key) :], strict=True)
    return mates | {k: (r, edges[r][k]) for r, k in matched if k != UNMATCHED}
