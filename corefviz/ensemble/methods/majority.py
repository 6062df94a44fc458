"""Majority: the closure of the links that most systems give."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product
from math import fsum

import numpy as np
from scipy.sparse import csr_array, triu
from scipy.sparse.csgraph import minimum_spanning_tree

from corefviz.ensemble.combiner import BEST_FIRST, Description, Tally, tally_of
from corefviz.ensemble.forest import VotedLink, merges_along, steps_along
from corefviz.ensemble.pair_votes import MINORITY, ON_PAIRS, PairVoting
from corefviz.ensemble.settings import TOTAL_DECIMALS, MergeSettings
from corefviz.ensemble.trace import Merge, Step, Trace, Vote
from corefviz.model import Entity, Partition, Span, entity_numbers

_Row = tuple[int | None, ...]
"""A mention's entity in each system. The mentions of a block have the same row."""


class Majority(PairVoting):
    @staticmethod
    def merges(systems: Sequence[Partition], weights: tuple[float, ...]) -> Iterable[Merge]:
        rows, links = _rows(systems), []
        for a, b in _best_pairs(rows, weights):
            values = _values(rows[a], rows[b], weights)
            votes = tuple(map(_vote, values, rows[a], rows[b]))
            links.append(VotedLink(a, b, _total(values), votes))
        return merges_along(links)

    @staticmethod
    def steps(
        systems: Sequence[Partition], weights: tuple[float, ...], threshold: float
    ) -> Iterable[Step]:
        rows = _rows(systems)
        pairs = _best_pairs(rows, weights)
        links = [VotedLink(a, b, _total(_values(rows[a], rows[b], weights))) for a, b in pairs]
        return steps_along(links)

    @staticmethod
    def describe(settings: MergeSettings) -> Description:
        rule = f"{ON_PAIRS} Two entities get the total of their best pair."
        return Description(introduction=(rule, BEST_FIRST), rules=(MINORITY,), totals="counts")

    @staticmethod
    def tally(trace: Trace, step: int, left: Entity, right: Entity) -> Tally:
        rows, weights = _rows(trace.systems), trace.settings.weights_for(len(trace.systems))
        # One mention of each block stands for the rest.
        firsts = (sorted({rows[m]: m for m in reversed(side)}.values()) for side in (left, right))
        votes = {(a, b): _values(rows[a], rows[b], weights) for a, b in product(*firsts)}
        best = max(votes, key=lambda pair: fsum(votes[pair]))
        return tally_of(trace, left, right, votes[best], best)


def _rows(systems: Sequence[Partition]) -> dict[Span, _Row]:
    """Each mention's row, in text order."""
    numbers = list(map(entity_numbers, systems))
    spans = sorted(set().union(*numbers))
    return {span: tuple([own.get(span) for own in numbers]) for span in spans}


def _best_pairs(rows: Mapping[Span, _Row], weights: Sequence[float]) -> list[tuple[Span, Span]]:
    """At any threshold, a maximum spanning forest joins what all the links above it would."""
    blocks = defaultdict(list)
    for span, row in rows.items():
        blocks[row].append(span)
    pairs = [pair for block in blocks.values() for pair in pairwise(block)]
    if firsts := [block[0] for block in blocks.values()]:
        cells = [
            (number, system, entity)
            for number, row in enumerate(blocks)
            for system, entity in enumerate(row)
            if entity is not None
        ]
        # SciPy's graphs take no wider indices in some versions.
        block, system, entity = np.array(cells, dtype=np.int32).T
        places = block, entity * len(weights) + system
        members = csr_array((np.ones(len(cells)), places))
        weighted = csr_array((np.take(weights, system), places))
        costs = -triu(weighted @ members.T, k=1, format="csr").sorted_indices()
        costs.data = costs.data.round(TOTAL_DECIMALS)
        forest = minimum_spanning_tree(costs, overwrite=True).tocoo()
        pairs += [(firsts[a], firsts[b]) for a, b in zip(forest.row, forest.col, strict=True)]
    return [(min(pair), max(pair)) for pair in pairs]


def _values(one: _Row, other: _Row, weights: Sequence[float]) -> list[float]:
    """Each system's vote on a pair of mentions."""
    by_system = zip(one, other, weights, strict=True)
    return [w if a is not None and a == b else 0 - w for a, b, w in by_system]


def _total(values: Sequence[float]) -> float:
    return round(fsum(values), TOTAL_DECIMALS)


def _vote(value: float, one: int | None, other: int | None) -> Vote:
    return Vote(value, 0, one is not None and one == other, one is not None, other is not None)
