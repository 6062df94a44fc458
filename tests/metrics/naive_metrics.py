"""The metrics as their papers define them, on sets of mentions and in exact fractions."""

from fractions import Fraction
from itertools import combinations

from scipy.optimize import linear_sum_assignment


def ratio(numerator, denominator):
    return Fraction(numerator) / denominator if denominator else Fraction(0)


def muc(key, response):
    def pieces(entity):
        return sum(1 for other in response if entity & other) + len(entity.difference(*response))

    return ratio(sum(len(e) - pieces(e) for e in key), sum(len(e) - 1 for e in key))


def bcub(key, response):
    shares = [ratio(len(e & r), len(e)) for e in key for m in e for r in response if m in r]
    return ratio(sum(shares), sum(map(len, key)))


def aligned(key, response, similarity):
    if not key or not response:
        return 0
    table = [[similarity(k, r) for r in response] for k in key]
    rows, columns = linear_sum_assignment([[float(x) for x in row] for row in table], maximize=True)
    return sum(table[row][column] for row, column in zip(rows, columns, strict=True))


def ceafm(key, response):
    return ratio(aligned(key, response, lambda k, r: len(k & r)), sum(map(len, key)))


def ceafe(key, response):
    best = aligned(key, response, lambda k, r: ratio(2 * len(k & r), len(k) + len(r)))
    return ratio(best, len(key))


def links(entity):
    return set(combinations(sorted(entity), 2))


def lea(key, response):
    def own(entity):
        return links(entity) or {(*entity, *entity)}

    found = set().union(*map(own, response))
    resolved = sum(len(e) * ratio(len(own(e) & found), len(own(e))) for e in key)
    return ratio(resolved, sum(map(len, key)))


def mentions(key, response):
    return ratio(len(set().union(*key) & set().union(*response)), sum(map(len, key)))


def harmonic(recall, precision):
    return ratio(2 * recall * precision, recall + precision)


def blanc_f1(key, response):
    def kinds(partition):
        joined = set().union(*map(links, partition))
        return joined, links(set().union(*partition)) - joined

    scores = [
        ratio(2 * len(ours & theirs), len(ours) + len(theirs))
        for ours, theirs in zip(kinds(key), kinds(response), strict=True)
        if ours
    ]
    return ratio(sum(scores), len(scores))


RECALL = {recall.__name__: recall for recall in (muc, bcub, ceafm, ceafe, lea, mentions)}


def f1(metric, key, response):
    key, response = [set(e) for e in key], [set(e) for e in response]
    if metric == "mela":
        return sum(f1(part, key, response) for part in ("muc", "bcub", "ceafe")) / 3
    if metric == "blanc":
        return blanc_f1(key, response)
    return harmonic(RECALL[metric](key, response), RECALL[metric](response, key))
