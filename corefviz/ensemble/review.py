"""A trace seen against the key: which merges were right, and the score along the way."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil, floor
from typing import Literal

from corefviz.ensemble.running_score import RunningMela
from corefviz.ensemble.trace import Trace
from corefviz.metrics.scores import score_corpus
from corefviz.model import Partition, Singletons, entity_numbers

_CURVE_BUDGET = 1_000_000
"""Mentions scored for one curve: every step up to 1,000 mentions, and a sample beyond."""
_FEWEST_CURVE_POINTS = 30
_MOST_WHOLE_STOPS = 60
_WIDEST_STOP = 15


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
    in_key = entity_numbers(key)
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
    settings = trace.settings
    lows = [trace.merges[cut].total for cut in trace.cuts[:-1]]
    stops = {0.0, settings.threshold}
    if not lows:
        return sorted(stops)
    if settings.method in ("cspa", "learned"):
        low, high = max(lows[-1], -_WIDEST_STOP), min(lows[0], _WIDEST_STOP)
        stops.update(half / 2 for half in range(ceil(2 * low) - 1, ceil(2 * high) + 1))
    elif settings.is_continuous:
        stops.update([*lows, min(0, 2 * lows[-1]) if lows[-1] else -0.001])
    else:
        whole = range(ceil(lows[-1]) - 1, floor(lows[0]) + 1)
        stops.update([*lows, *(whole if len(whole) <= _MOST_WHOLE_STOPS else whole[:1])])
    return sorted(stops)


def score_curve(trace: Trace, key: Partition) -> dict[int, float]:
    """MELA by number of merges, before clean-up. Every stop of the threshold is there."""
    points = max(_FEWEST_CURVE_POINTS, _CURVE_BUDGET // max(1, len(trace.mentions)))
    steps = {*range(0, len(trace.merges), max(1, ceil(len(trace.merges) / points)))}
    steps |= {*map(trace.cut, threshold_stops(trace)), len(trace.merges)}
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
