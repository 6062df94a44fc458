"""CSPA: average-link clusters of the co-association matrix."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import floor
from statistics import fmean

from corefviz.ensemble.combiner import BEST_FIRST, Description, Tally, tally_of
from corefviz.ensemble.pair_votes import MINORITY, ON_PAIRS, PairVoting
from corefviz.ensemble.reasons import EFFECTS, plain_reason, sign
from corefviz.ensemble.search import Search
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Merge, Step, Trace, Vote
from corefviz.model import Entity, Partition, entity_numbers


class Cspa(PairVoting):
    @staticmethod
    def merges(systems: Sequence[Partition], weights: tuple[float, ...]) -> Iterable[Merge]:
        """A pair's mean vote never changes, so the paper's search with cached votes is exact."""
        return Search(systems, MergeSettings(weights=weights), averages=True).merges()

    @staticmethod
    def steps(
        systems: Sequence[Partition], weights: tuple[float, ...], threshold: float
    ) -> Iterable[Step]:
        return Search(systems, MergeSettings(weights=weights), averages=True).steps(threshold)

    @staticmethod
    def describe(settings: MergeSettings) -> Description:
        rule = f"{ON_PAIRS} Two entities get the mean over all their pairs."
        return Description(introduction=(rule, BEST_FIRST), rules=(MINORITY,), totals="graded")

    @staticmethod
    def tally(trace: Trace, step: int, left: Entity, right: Entity) -> Tally:
        weights, votes = trace.settings.weights_for(len(trace.systems)), []
        for own, weight in zip(map(entity_numbers, trace.systems), weights, strict=True):
            sizes = Counter(own[mention] for mention in left if mention in own)
            linked = fmean(sizes[own.get(mention, -1)] for mention in right) / len(left)
            votes.append(weight * (2 * linked - 1) + 0.0)
        return tally_of(trace, left, right, votes)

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
