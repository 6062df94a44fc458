"""Each metric's numerators and denominators on one document.

All of them follow from the sizes of the entities and of their overlaps. Below, K is a key entity,
R a response entity, and c the number of mentions that they share.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from math import comb, fsum
from typing import NamedTuple

from corefviz.metrics.bipartite_matching import UNMATCHED, Matching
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
        shared: dict[tuple[int, int], int] = {}
        for r, entity in enumerate(response):
            for k in map(in_key.get, entity):
                if k is not None:
                    cell = k, r
                    shared[cell] = shared.get(cell, 0) + 1
        return cls(list(map(len, key)), list(map(len, response)), shared)

    def of_key_entities(self, groups: Sequence[int]) -> dict[int, "Overlaps"]:
        """For each group of them: those, and the response entities that overlap them."""
        parts = {group: Overlaps([], [], {}) for group in groups}
        rows, columns = [], dict[tuple[int, int], int]()
        for group, size in zip(groups, self.key_sizes, strict=True):
            rows.append(len(parts[group].key_sizes))
            parts[group].key_sizes.append(size)
        for (k, r), count in self.shared.items():
            part = parts[groups[k]]
            if (groups[k], r) not in columns:
                columns[groups[k], r] = len(part.response_sizes)
                part.response_sizes.append(self.response_sizes[r])
            part.shared[rows[k], columns[groups[k], r]] = count
        return parts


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
        fsum([count * count / key[k] for (k, _), count in cells]),
        sum(key),
        fsum([count * count / response[r] for (_, r), count in cells]),
        sum(response),
    )


def ceafm(overlaps: Overlaps) -> Counts:
    """Luo (2005): Σc under the best one-to-one alignment, over the number of mentions."""
    best = fsum(c for _, c in _best_alignment(overlaps, overlaps.shared.values()).values())
    return Counts(best, sum(overlaps.key_sizes), best, sum(overlaps.response_sizes))


def ceafe(overlaps: Overlaps) -> Counts:
    """Luo (2005): Σ2c/(|K| + |R|) under the best alignment, over the number of entities."""
    best = fsum(similarity for _, similarity in ceafe_alignment(overlaps).values())
    return Counts(best, len(overlaps.key_sizes), best, len(overlaps.response_sizes))


def ceafe_alignment(overlaps: Overlaps) -> Mates:
    key, response, cells = overlaps.key_sizes, overlaps.response_sizes, overlaps.shared.items()
    return _best_alignment(overlaps, [2 * c / (key[k] + response[r]) for (k, r), c in cells])


def coreference_links(overlaps: Overlaps) -> Counts:
    """BLANC's first half (Luo et al. 2014): the pairs of mentions that both sides join."""
    both = count_pairs(overlaps.shared.values())
    return Counts(both, count_pairs(overlaps.key_sizes), both, count_pairs(overlaps.response_sizes))


def non_coreference_links(overlaps: Overlaps) -> Counts:
    """BLANC's second half: the pairs of mentions that both sides have and both keep apart."""
    by_key, by_response = [0] * len(overlaps.key_sizes), [0] * len(overlaps.response_sizes)
    for (k, r), count in overlaps.shared.items():
        by_key[k] += count
        by_response[r] += count
    both = _pairs_apart(by_key) - count_pairs(by_response) + count_pairs(overlaps.shared.values())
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


def count_pairs(sizes: Iterable[int]) -> int:
    return sum(map(comb, sizes, repeat(2)))


def _pairs_apart(sizes: list[int]) -> int:
    return count_pairs([sum(sizes)]) - count_pairs(sizes)


def _best_alignment(overlaps: Overlaps, similarities: Iterable[float]) -> Mates:
    """The one-to-one alignment with the greatest sum; each of the overlaps has a similarity."""
    # Of the response entities that overlap one key entity alone, only the best can be aligned.
    partners = [0] * len(overlaps.response_sizes)
    for _, r in overlaps.shared:
        partners[r] += 1
    mates: Mates = {}
    contested: dict[int, dict[int, float]] = {}
    for (k, r), weight in zip(overlaps.shared, similarities, strict=True):
        if partners[r] > 1:
            contested.setdefault(r, {})[k] = weight
        elif k not in mates or weight > mates[k][1]:
            mates[k] = r, weight
    if not contested:
        return mates
    for k in sorted(mates.keys() & chain.from_iterable(contested.values())):
        r, weight = mates.pop(k)
        contested[r] = {k: weight}
    keys = len(overlaps.key_sizes)
    matching = Matching(keys + len(contested))
    for node, weights in enumerate(contested.values(), keys):
        matching.add(node, weights)
    matched = zip(contested.items(), matching.mate[keys:], strict=True)
    return mates | {k: (r, weights[k]) for (r, weights), k in matched if k != UNMATCHED}
