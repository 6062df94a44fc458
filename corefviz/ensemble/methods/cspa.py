"""CSPA: average-link clusters of the co-association matrix."""

from collections.abc import Iterable, Iterator, Sequence
from math import floor

import numpy as np

from corefviz.ensemble.ballots import tally_of
from corefviz.ensemble.combiner import BEST_FIRST, Description, Tally
from corefviz.ensemble.entities import EntityPairs, Floats, pair_of
from corefviz.ensemble.mentions import MentionTable
from corefviz.ensemble.pair_votes import MINORITY, ON_PAIRS, PairVoting, mean_votes
from corefviz.ensemble.reasons import EFFECTS, plain_reason, sign
from corefviz.ensemble.search import Search
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.similarity import Similarities
from corefviz.ensemble.trace import RUNNERS_UP, Merge, Trace, Vote
from corefviz.ensemble.voting import Voting
from corefviz.model import Entity, Partition, entity_numbers


class Cspa(PairVoting):
    @staticmethod
    def merges(table: MentionTable, weights: tuple[float, ...]) -> Iterable[Merge]:
        return _cspa(table.systems, weights)

    @staticmethod
    def describe(settings: MergeSettings) -> Description:
        rule = f"{ON_PAIRS} Two entities get the mean over all their pairs."
        return Description(introduction=(rule, BEST_FIRST), rules=(MINORITY,), totals="graded")

    @staticmethod
    def tally(trace: Trace, step: int, left: Entity, right: Entity) -> Tally:
        numbers = list(map(entity_numbers, trace.systems))
        weights = trace.settings.weights_for(len(numbers))
        return tally_of(trace, left, right, mean_votes(numbers, weights, left, right))

    @staticmethod
    def reasons(trace: Trace, merges: Iterable[Merge]) -> Iterator[list[str]]:
        weights = trace.settings.weights_for(len(trace.systems))
        for merge in merges:
            yield [_reason(v, merge, w) for v, w in zip(merge.votes, weights, strict=True)]


def _reason(vote: Vote, merge: Merge, weight: float) -> str:
    if not vote.links or vote.value == weight:
        return plain_reason(vote, merge)
    percent, actual = floor(50 * (vote.value / weight + 1) + 1e-6), sign(vote.value)
    if actual > 0:
        return f"links {'just over ' * (percent == 50)}{percent}% of their pairs of mentions"
    share = f"{'only ' * (actual < 0)}{percent}%" if percent else "under 1%"
    return f"links {share} of their pairs of mentions, which {EFFECTS[actual]}"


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
