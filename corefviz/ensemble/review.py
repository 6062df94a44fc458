"""A trace seen against the key: which merges were right, and the score along the way."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, inf
from typing import Literal

from corefviz.ensemble.combiner import describe
from corefviz.ensemble.running_score import RunningMela
from corefviz.ensemble.trace import Trace, passes
from corefviz.metrics.mention_matching import key_on
from corefviz.metrics.scores import score_corpus
from corefviz.model import Key, Partition, Singletons, entity_numbers

_CURVE_BUDGET = 1_000_000
"""Mentions scored for one curve: every step up to 1,000 mentions, and a sample beyond."""
_MATCHING_BUDGET = 50_000
"""Likewise, where the mentions are matched anew at each step."""
_FEWEST_CURVE_POINTS = 30
_MOST_WHOLE_STOPS = 60
_WIDEST_STOP = 15
_MOST_DECIMALS = 15


@dataclass(frozen=True)
class Verdict:
    """Counts of the new links that a merge makes between mentions of the key."""

    links: int
    right_links: int

    @property
    def label(self) -> Literal["right", "partly", "wrong"]:
        if self.right_links == 0 or 2 * self.right_links < self.links:
            return "wrong"
        return "right" if self.right_links == self.links else "partly"


def verdicts(trace: Trace, key: Partition) -> Iterator[Verdict]:
    in_key = entity_numbers(key_on(key, trace.mentions))
    gold = {span: {in_key[span]: 1} if span in in_key else {} for span in trace.mentions}
    for merge in trace.merges:
        left, right = gold[merge.left], gold.pop(merge.right)
        links, right_links = sum(left.values()) * sum(right.values()), 0
        for entity, count in right.items():
            right_links += count * left.get(entity, 0)
            left[entity] = count + left.get(entity, 0)
        yield Verdict(links, right_links)


def mela(key: Partition, response: Partition, singletons: Singletons) -> float:
    return score_corpus([(key, response)], singletons, ["mela"])["mela"].f1


def threshold_stops(trace: Trace) -> list[float]:
    """The thresholds worth offering: one for each cut, unless nearly every merge is one."""
    description = describe(trace.settings)
    lows = [trace.merges[cut].total for cut in trace.cuts[:-1]]
    stops = {0.0, trace.settings.threshold}
    if not lows:
        return sorted(stops)
    if description.totals == "graded":
        low, high = max(lows[-1], -_WIDEST_STOP), min(lows[0], _WIDEST_STOP)
        stops.update(half / 2 for half in range(ceil(2 * low) - 1, ceil(2 * high) + 1))
        return sorted(stops)
    decimals = description.decimals
    stops.update(_roundest(low, above, decimals) for above, low in pairwise([inf, *lows]))
    if description.totals == "changes":
        stops.add(min(0, round(lows[-1] - 10**-decimals, decimals)))
    else:
        whole = range(ceil(lows[-1]) - 1, floor(lows[0]) + 1)
        stops.update(whole if len(whole) <= _MOST_WHOLE_STOPS else whole[:1])
    return sorted(stops)


def _roundest(refused: float, passed: float, fewest_decimals: int) -> float:
    """A threshold between two totals that is short enough to be shown and typed in full."""
    for decimals in range(fewest_decimals, _MOST_DECIMALS):
        nearest = round(refused, decimals)
        for stop in (nearest, round(nearest + 10**-decimals, decimals)):
            if passes(passed, stop) and not passes(refused, stop):
                return stop + 0.0
    return refused


def score_curve(trace: Trace, key: Partition) -> dict[int, float]:
    """MELA by number of merges, before clean-up. Every stop of the threshold is there."""
    budget = _MATCHING_BUDGET if isinstance(key, Key) else _CURVE_BUDGET
    points = max(_FEWEST_CURVE_POINTS, budget // max(1, len(trace.mentions)))
    steps = {*range(0, len(trace.merges), max(1, ceil(len(trace.merges) / points)))}
    steps |= {*trace.cuts_at(threshold_stops(trace)), len(trace.merges)}
    running = RunningMela(key, trace.settings.singletons, len(trace.mentions))
    return {step: running.score(partition) for step, partition in partitions_at(trace, steps)}


def partitions_at(trace: Trace, steps: Iterable[int]) -> Iterator[tuple[int, Partition]]:
    """`trace.partition` at each of these steps, in rising order, from one pass over the merges."""
    members = {span: [span] for span in sorted(trace.mentions)}
    entities = {span: tuple(entity) for span, entity in members.items()}
    made = 0
    for step in sorted(set(steps)):
        merges, made = trace.merges[made:step], step
        for merge in merges:
            members[merge.left] += members.pop(merge.right)
            del entities[merge.right]
        for first in {merge.left for merge in merges if merge.left in members}:
            members[first].sort()
            entities[first] = tuple(members[first])
        yield step, tuple(entities.values())
