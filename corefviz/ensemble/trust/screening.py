"""Telling the systems that would only add noise to an ensemble."""

from collections import Counter
from collections.abc import Iterable
from math import comb, sqrt

from corefviz.ensemble.trust.agreement import Agreement
from corefviz.metrics.counts import Overlaps
from corefviz.model import Partition

_LEAST_SKILL = 0.1
_ALIKE, _ALL_BUT_EQUAL = 0.45, 0.96
_MOST_OWN_MENTIONS = 0.15
_FEWEST_DIFFERENCES = 10
_LEAST_SIZE = 0.6
_HARDLY_ANY = 0.015
_CHANCE_SUPPORT, _FULL_SUPPORT = 0.18, 0.8
"""As parts of the support for the links that both systems make."""


def links_beat_chance(pairs: Iterable[tuple[Partition, Partition]], by: float = 0) -> bool:
    """Takes each document's key and response, and looks only at the mentions that both have.

    Skill is the precision or the recall of pairs of mentions, whichever is better, on a scale where
    shuffling the mentions among the response's entities gives 0 and perfection 1. There must also
    be `by` more right pairs than chance gives.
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
    return right - expected > max(by, _LEAST_SKILL * (min(in_key, in_response) - expected)) + 1e-9


def is_degraded_copy(agreement: Agreement, one: int, other: int) -> bool:
    """The links that it adds to the other's look like chance; those that it lacks look sound."""
    similarity, size = agreement.similarity[one, other], agreement.mentions + agreement.links
    own_mentions = 1 - agreement.common_mentions[one, other] / max(1, agreement.mentions[one])
    if similarity < _ALIKE or own_mentions > _MOST_OWN_MENTIONS:
        return False
    # One that is far choosier tells which of the other's links are safe.
    if agreement.mentions[one] < _LEAST_SIZE * agreement.mentions[other]:
        return False
    (added, for_added), (lost, for_lost), (kept, for_kept) = agreement.borne_out(one, other)
    if lost < _FEWEST_DIFFERENCES:
        return bool(similarity > _ALL_BUT_EQUAL and size[one] < size[other])
    adds_nothing = added < _HARDLY_ANY * kept or for_added < _CHANCE_SUPPORT * for_kept
    luck = sqrt(for_kept * (1 - for_kept) / lost)
    return bool(adds_nothing and for_lost > _FULL_SUPPORT * for_kept - luck)


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)
