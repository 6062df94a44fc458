"""Telling a system whose links are worth something from one that links by chance, or not at all."""

from collections import Counter
from collections.abc import Iterable
from math import comb

from corefviz.metrics.counts import Overlaps
from corefviz.model import Partition

_LEAST_SKILL = 0.1


def links_beat_chance(pairs: Iterable[tuple[Partition, Partition]]) -> bool:
    """Takes each document's key and response, and looks only at the mentions that both have.

    Skill is the precision or the recall of pairs of mentions, whichever is better, on a scale where
    shuffling the mentions among the response's entities gives 0 and perfection 1.
    """
    right = in_key = in_response = 0
    expected = 0.0
    for key, response in pairs:
        shared = Overlaps.between(key, response).shared
        by_key, by_response = Counter[int](), Counter[int]()
        for (k, r), count in shared.items():
            by_key[k] += count
            by_response[r] += count
        key_links, response_links = _pairs(by_key.values()), _pairs(by_response.values())
        expected += key_links * response_links / max(1, comb(by_key.total(), 2))
        right += _pairs(shared.values())
        in_key += key_links
        in_response += response_links
    return right - expected > _LEAST_SKILL * (min(in_key, in_response) - expected) + 1e-9


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)
