"""Two plain ensembles of the mentions that most systems found: majority links, and CSPA.

In both, a system votes +1 on a pair of mentions that it links and −1 on any other pair.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import fsum

import numpy as np
from scipy.sparse import csr_array, triu
from scipy.sparse.csgraph import minimum_spanning_tree

from corefviz.ensemble.cleanup import CleanUp, Removal, always
from corefviz.ensemble.entities import EntityPairs, Floats, pair_of
from corefviz.ensemble.forest import Link, merges_along
from corefviz.ensemble.mentions import MentionTable
from corefviz.ensemble.search import Search
from corefviz.ensemble.settings import TOTAL_DECIMALS, MergeSettings
from corefviz.ensemble.similarity import Similarities
from corefviz.ensemble.trace import RUNNERS_UP, Merge, Trace, Vote, passes
from corefviz.ensemble.voting import Voting
from corefviz.model import Partition


def trace_baseline(
    systems: Sequence[Partition], names: Sequence[str], settings: MergeSettings
) -> Trace:
    table, weights = MentionTable(systems), settings.weights_for(len(systems))
    is_majority = settings.method == "majority"
    merges = merges_along(_best_links(table, weights)) if is_majority else _cspa(systems, weights)
    shares = (
        fsum(weights[k] for k in table.finders(mention)) / fsum(weights)
        for mention in range(len(table))
    )
    minority = always(
        Removal(span, "minority", support=share)
        for span, share in zip(table.spans, shares, strict=True)
        if not passes(share, 0.5)
    )
    clean_up = CleanUp(settings, {"minority": minority})
    return Trace(
        tuple(names), tuple(systems), settings, tuple(table.spans), tuple(merges), clean_up
    )


def _best_links(table: MentionTable, weights: Sequence[float]) -> list[Link]:
    """At any threshold, a maximum spanning forest joins what all the links above it would."""
    pairs = [pair for block in table.blocks for pair in pairwise(block)]
    firsts = [block[0] for block in table.blocks]
    if firsts:
        cells = [(row, group) for row, first in enumerate(firsts) for group in table.groups[first]]
        rows, groups = np.transpose(cells)
        members = csr_array((np.ones(len(rows)), (rows, groups)))
        weighted = members * np.take(weights, table.group_systems)
        costs = -triu(weighted @ members.T, k=1, format="csr").sorted_indices()
        costs.data = costs.data.round(TOTAL_DECIMALS)
        forest = minimum_spanning_tree(costs, overwrite=True).tocoo()
        pairs += [(firsts[a], firsts[b]) for a, b in zip(forest.row, forest.col, strict=True)]
    return [_link(table, weights, *sorted(pair)) for pair in pairs]


def _link(table: MentionTable, weights: Sequence[float], earlier: int, later: int) -> Link:
    linking = {table.group_systems[g] for g in table.groups[earlier] if g in table.groups[later]}
    have_earlier, have_later = table.finders(earlier), table.finders(later)
    votes = tuple(
        Vote(w if k in linking else 0 - w, 0, k in linking, k in have_earlier, k in have_later)
        for k, w in enumerate(weights)
    )
    total = round(fsum(vote.value for vote in votes), TOTAL_DECIMALS)
    return Link(table.spans[earlier], table.spans[later], total, votes)


class _CoAssociation(Voting):
    """A system's vote on two entities is its mean vote on their pairs of mentions."""

    def mean_votes(self, pairs: EntityPairs) -> Floats:
        size = self._similarities.entities.size
        return self._weights * (2 * pairs.product / (size[pairs.left] * size[pairs.right]) - 1)

    def block_total(self, finders: Sequence[int]) -> float:
        linking = np.isin(np.arange(len(self._weights)), finders)[:, None]
        return float(self.add_up(np.where(linking, self._weights, -self._weights))[0])

    def totals(self, pairs: EntityPairs, best: int | None = None) -> Floats:
        return self.add_up(self.mean_votes(pairs))


class _AverageLink(Search):
    """A pair's mean vote never changes, so the paper's search with cached votes is exact."""

    def start(self) -> tuple[Similarities, _CoAssociation]:
        similarities, _ = super().start()
        return similarities, _CoAssociation(similarities, self.settings, self.weights)


def _cspa(systems: Sequence[Partition], weights: tuple[float, ...]) -> Iterator[Merge]:
    search = _AverageLink(systems, MergeSettings(metric="muc", weights=weights), RUNNERS_UP)
    similarities, voting = search.start()
    entities, spans = similarities.entities, search.table.spans
    for winner, runners_up in search:
        pair = pair_of(entities, winner.left, winner.right)
        yield Merge(
            spans[winner.left_first],
            spans[winner.right_first],
            winner.total,
            search.as_votes(entities, pair, voting.mean_votes(pair), np.zeros_like(pair.product)),
            within_block=not winner.across_blocks,
            runners_up=tuple(map(search.as_step, runners_up)),
        )
        similarities.merge([winner.left, winner.right])
