"""The votes on any pair of entities at any step, which a trace does not hold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import fsum
from statistics import fmean

import numpy as np

from corefviz.ensemble.settings import NO_CHANGE, TOTAL_DECIMALS, MergeSettings
from corefviz.ensemble.trace import Merge, Trace, Vote, join
from corefviz.ensemble.voting import cast_votes
from corefviz.metrics.scores import score_corpus
from corefviz.model import Entity, Partition, Span, entity_numbers

_Numbers = Sequence[dict[Span, int]]


def ballot(trace: Trace, step: int, one: Span, other: Span) -> tuple[Merge, bool]:
    """The merge of these mentions' entities after `step` merges, and whether it is a candidate."""
    left, right = (e for e in trace.partition(step) if one in e or other in e)
    numbers = list(map(entity_numbers, trace.systems))
    views = _views(numbers, left, right)
    method, weights = trace.settings.method, trace.settings.weights_for(len(numbers))
    scored_after = witness = None
    if method == "learned":
        if found := next(_later_merges(trace, step, left, right), None):
            return found, True
        values = changes = [0.0] * len(numbers)
    elif method == "paper":
        scored_after = _scored_after(trace, step, left, right)
        changes = _changes(trace, scored_after, left, right)
        present = np.array([has_left and has_right for _, has_left, has_right in views])
        values = cast_votes(trace.settings, np.array(changes), np.array(weights), present).tolist()
    else:
        changes = [0.0] * len(numbers)
        if method == "majority":
            witness = _best_pair(numbers, weights, left, right)
            views = _views(numbers, witness[:1], witness[1:])
        sides = (witness[:1], witness[1:]) if witness else (left, right)
        values = _mean_votes(numbers, weights, *sides)
    votes = tuple(Vote(v, c, *view) for v, c, view in zip(values, changes, views, strict=True))
    total = fsum(values) if trace.settings.is_continuous else round(fsum(values), TOTAL_DECIMALS)
    merge = Merge(
        left[0], right[0], total, votes, runners_up=(), scored_after=scored_after, witness=witness
    )
    return merge, method != "learned" and any(vote.links for vote in votes)


def _views(numbers: _Numbers, left: Entity, right: Entity) -> list[tuple[bool, bool, bool]]:
    """For each system: does it link the two, has it the left, and has it the right?"""
    sides = [[{own[m] for m in side if m in own} for side in (left, right)] for own in numbers]
    return [(bool(ours & theirs), bool(ours), bool(theirs)) for ours, theirs in sides]


def _later_merges(trace: Trace, step: int, left: Entity, right: Entity) -> Iterator[Merge]:
    """The learned method's candidates are just the links that its trace holds."""
    ours, theirs = set(left), set(right)
    for merge in trace.merges[step:]:
        one, other = merge.witness or (merge.left, merge.right)
        if one in theirs and other in ours:
            votes = tuple(map(Vote.mirrored, merge.votes))
            merge = replace(merge, witness=(other, one), votes=votes)
        elif one not in ours or other not in theirs:
            continue
        yield replace(merge, left=left[0], right=right[0], runners_up=())


def _scored_after(trace: Trace, step: int, left: Entity, right: Entity) -> int:
    if trace.settings.votes != "cached":
        return step
    grown = (n for n, m in enumerate(trace.merges[:step], 1) if m.left in (left[0], right[0]))
    return max(grown, default=0)


def _changes(trace: Trace, step: int, left: Entity, right: Entity) -> list[float]:
    made = [(merge.left, merge.right) for merge in trace.merges[:step]]
    before, after = (join(trace.mentions, made + more) for more in ([], [(left[0], right[0])]))
    changes = (
        _similarity(after, system, trace.settings) - _similarity(before, system, trace.settings)
        for system in trace.systems
    )
    return [change if abs(change) > NO_CHANGE else 0.0 for change in changes]


def _similarity(partition: Partition, system: Partition, settings: MergeSettings) -> float:
    """With the paper's dummy twin beside each mention."""
    key, response = (
        tuple((*entity, *((~first, last) for first, last in entity)) for entity in side)
        for side in (system, partition)
    )
    return score_corpus([(key, response)], "keep", [settings.metric])[settings.metric].f1


def _best_pair(
    numbers: _Numbers, weights: Sequence[float], left: Entity, right: Entity
) -> tuple[Span, Span]:
    """One mention of each block stands for the rest."""
    ours, theirs = (
        sorted({tuple(own.get(m) for own in numbers): m for m in reversed(side)}.values())
        for side in (left, right)
    )
    return max(
        product(ours, theirs), key=lambda pair: fsum(_mean_votes(numbers, weights, *zip(pair)))
    )


def _mean_votes(
    numbers: _Numbers, weights: Sequence[float], left: Entity, right: Entity
) -> list[float]:
    votes = []
    for own, weight in zip(numbers, weights, strict=True):
        sizes = Counter(own[mention] for mention in left if mention in own)
        linked = fmean(sizes[own.get(mention, -1)] for mention in right) / len(left)
        votes.append(weight * (2 * linked - 1) + 0.0)
    return votes
