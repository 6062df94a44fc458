"""CSPA: average-link clusters of the co-association matrix."""

from collections.abc import Iterable, Iterator
from math import floor

from corefviz.ensemble.combiner import BEST_FIRST, Description, Tally, tally_of
from corefviz.ensemble.pair_votes import MINORITY, ON_PAIRS, MentionTable, PairVoting, mean_votes
from corefviz.ensemble.reasons import EFFECTS, plain_reason, sign
from corefviz.ensemble.search import Search
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Merge, Step, Trace, Vote
from corefviz.model import Entity, entity_numbers


class Cspa(PairVoting):
    @staticmethod
    def merges(table: MentionTable, weights: tuple[float, ...]) -> Iterable[Merge]:
        """A pair's mean vote never changes, so the paper's search with cached votes is exact."""
        return Search(table.systems, MergeSettings(weights=weights), averages=True).merges()

    @staticmethod
    def steps(table: MentionTable, weights: tuple[float, ...], threshold: float) -> Iterable[Step]:
        return Search(table.systems, MergeSettings(weights=weights), averages=True).steps(threshold)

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
