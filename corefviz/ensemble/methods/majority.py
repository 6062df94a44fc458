"""Majority: the closure of the links that most systems give."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from math import fsum

import numpy as np
from scipy.sparse import csr_array, triu
from scipy.sparse.csgraph import minimum_spanning_tree

from corefviz.ensemble.combiner import BEST_FIRST, Description, Tally, tally_of
from corefviz.ensemble.forest import VotedLink, merges_along, steps_along
from corefviz.ensemble.pair_votes import MINORITY, ON_PAIRS, MentionTable, PairVoting, mean_votes
from corefviz.ensemble.settings import TOTAL_DECIMALS, MergeSettings
from corefviz.ensemble.trace import Merge, Step, Trace, Vote
from corefviz.model import Entity, entity_numbers


class Majority(PairVoting):
    @staticmethod
    def merges(table: MentionTable, weights: tuple[float, ...]) -> Iterable[Merge]:
        return merges_along([_link(table, weights, *pair) for pair in _best_pairs(table, weights)])

    @staticmethod
    def steps(table: MentionTable, weights: tuple[float, ...], threshold: float) -> Iterable[Step]:
        links = [
            VotedLink(table.spans[a], table.spans[b], _total(weights, _linking(table, a, b)), ())
            for a, b in _best_pairs(table, weights)
        ]
        return steps_along(links)

    @staticmethod
    def describe(settings: MergeSettings) -> Description:
        rule = f"{ON_PAIRS} Two entities get the total of their best pair."
        return Description(introduction=(rule, BEST_FIRST), rules=(MINORITY,), totals="counts")

    @staticmethod
    def tally(trace: Trace, step: int, left: Entity, right: Entity) -> Tally:
        numbers = list(map(entity_numbers, trace.systems))
        weights = trace.settings.weights_for(len(numbers))
        # One mention of each block stands for the rest.
        ours, theirs = (
            sorted({tuple(own.get(m) for own in numbers): m for m in reversed(side)}.values())
            for side in (left, right)
        )
        votes = {(a, b): mean_votes(numbers, weights, (a,), (b,)) for a, b in product(ours, theirs)}
        best = max(votes, key=lambda pair: fsum(votes[pair]))
        return tally_of(trace, left, right, votes[best], best)


def _best_pairs(table: MentionTable, weights: Sequence[float]) -> list[tuple[int, int]]:
    """At any threshold, a maximum spanning forest joins what all the links above it would."""
    pairs = [pair for block in table.blocks for pair in pairwise(block)]
    firsts = [block[0] for block in table.blocks]
    if firsts:
        cells = [(row, group) for row, first in enumerate(firsts) for group in table.groups[first]]
        # SciPy's graphs take no wider indices in some versions.
        rows, groups = np.array(cells, dtype=np.int32).T
        members = csr_array((np.ones(len(rows)), (rows, groups)))
        weighted = members * np.take(weights, table.group_systems)
        costs = -triu(weighted @ members.T, k=1, format="csr").sorted_indices()
        costs.data = costs.data.round(TOTAL_DECIMALS)
        forest = minimum_spanning_tree(costs, overwrite=True).tocoo()
        pairs += [(firsts[a], firsts[b]) for a, b in zip(forest.row, forest.col, strict=True)]
    return [(min(pair), max(pair)) for pair in pairs]


def _linking(table: MentionTable, earlier: int, later: int) -> set[int]:
    return {table.group_systems[g] for g in set(table.groups[earlier]) & set(table.groups[later])}


def _total(weights: Sequence[float], linking: set[int]) -> float:
    return round(fsum([w if k in linking else -w for k, w in enumerate(weights)]), TOTAL_DECIMALS)


def _link(table: MentionTable, weights: Sequence[float], earlier: int, later: int) -> VotedLink:
    linking = _linking(table, earlier, later)
    have_earlier, have_later = table.finders(earlier), table.finders(later)
    votes = tuple(
        Vote(w if k in linking else 0 - w, 0, k in linking, k in have_earlier, k in have_later)
        for k, w in enumerate(weights)
    )
    return VotedLink(table.spans[earlier], table.spans[later], _total(weights, linking), votes)
