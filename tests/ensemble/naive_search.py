"""Collaborative partitioning by the letter: rescore everything, in fractions, with real dummies."""

from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from tests.metrics.naive_metrics import f1


def with_twins(partition):
    return [{(span, twin) for span in entity for twin in (False, True)} for entity in partition]


@lru_cache(maxsize=4096)
def similarity(metric, system, partition):
    return f1(metric, with_twins(system), with_twins(partition))


def merged(partition, pair):
    return [entity for entity in partition if entity not in pair] + [pair[0] | pair[1]]


def links(system, pair):
    return any(pair[0] & set(entity) and pair[1] & set(entity) for entity in system)


def ballot(partition, pair, systems, settings):
    """Each system's vote and change."""
    for system, weight in zip(systems, settings.weights_for(len(systems)), strict=True):
        before, after = (
            similarity(settings.metric, system, frozenset(each))
            for each in (partition, merged(partition, pair))
        )
        change = after - before
        if settings.votes == "continuous":
            vote = change
        elif change == 0 or any(side.isdisjoint(set().union(*system)) for side in pair):
            vote = 0
        else:
            vote = Fraction(str(settings.up if change > 0 else settings.down))
        yield Fraction(str(weight)) * vote, change


def block(mention, systems):
    return tuple(next((e for e in system if mention in e), None) for system in systems)


def within_block(pair, systems):
    return len({block(mention, systems) for mention in pair[0] | pair[1]}) == 1


def search(systems, settings):
    """At each step: the partition, and all candidates best first, as (pair, total, ballot)."""
    partition = [frozenset([m]) for m in {m for system in systems for e in system for m in e}]
    ballots = {}
    while True:
        if settings.votes != "cached":
            ballots = {}
        candidates = []
        for pair in combinations(sorted(partition, key=min), 2):
            if any(links(system, pair) for system in systems):
                if pair not in ballots:
                    ballots[pair] = list(ballot(partition, pair, systems, settings))
                candidates.append((pair, sum(vote for vote, _ in ballots[pair]), ballots[pair]))
        if not candidates:
            return
        candidates.sort(key=lambda c: (-c[1], not within_block(c[0], systems), *map(min, c[0])))
        yield partition, candidates
        partition = merged(partition, candidates[0][0])


def clean_up(partition, systems, settings):
    def popularity(mention):
        return sum(entity is not None for entity in block(mention, systems))

    def stays(mention):
        if popularity(mention) > 1 or settings.lone == "keep":
            return True
        [own] = filter(None, block(mention, systems))
        return settings.lone == "paper" and sum(popularity(other) > 1 for other in own) == 1

    def nested(a, b):
        return (a[0] <= b[0] and b[1] <= a[1]) or (b[0] <= a[0] and a[1] <= b[1])

    for entity in partition:
        kept = []
        for m in sorted(filter(stays, entity), key=lambda m: (-popularity(m), m[1] - m[0], m)):
            if settings.nested == "keep" or not any(nested(m, other) for other in kept):
                kept.append(m)
        if len(kept) > (settings.singletons == "drop"):
            yield kept


def result(systems, settings):
    partition = [frozenset([m]) for m in {m for system in systems for e in system for m in e}]
    for _, [(pair, total, _), *_] in search(systems, settings):
        if total <= Fraction(str(settings.threshold)):
            break
        partition = merged(partition, pair)
    return list(clean_up(partition, systems, settings))
