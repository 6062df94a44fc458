"""A trace's results: where its threshold may stop, and how its merges fare against a key."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, fsum, inf
from typing import Literal

from corefviz.ensemble.combiner import describe
from corefviz.ensemble.trace import Trace, passes
from corefviz.metrics.bipartite_matching import UNMATCHED, Matching
from corefviz.metrics.counts import Counts
from corefviz.metrics.mention_matching import comparable, key_on
from corefviz.metrics.scores import score_corpus, score_counts
from corefviz.model import (
    Entity,
    Key,
    Partition,
    Singletons,
    apply_singleton_policy,
    entity_numbers,
)

_CURVE_BUDGET = 1_000_000
"""Mentions scored for one curve: every step up to 1,000 mentions, and a sample beyond."""
_MATCHING_BUDGET = 50_000
"""Likewise, where the mentions are matched anew at each step."""
_FEWEST_CURVE_POINTS = 30
_MOST_WHOLE_STOPS = 60
_WIDEST_STOP = 15
_MOST_DECIMALS = 15

_FIXED_POINT = 2**128
"""A term of B³ times this is a whole number, so sums of those never drift."""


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
    return {step: running.score(partition) for step, partition in trace.partitions_at(steps)}


class RunningMela:
    """The scorer's MELA for a series of responses. It recounts only the changed entities."""

    def __init__(self, key: Partition, singletons: Singletons, most_entities: int) -> None:
        self._key, key = key, apply_singleton_policy(key, singletons)
        self._singletons = singletons
        self._in_key = entity_numbers(key)
        self._key_sizes = list(map(len, key))
        self._matching = Matching(len(key) + most_entities)
        self._free_nodes = list(range(len(key), len(key) + most_entities))
        self._entities: set[Entity] = set()
        self._nodes: dict[Entity, int] = {}
        self._terms: dict[int, tuple[int, int, int]] = {}
        """Each entity's right links, and its scaled parts of B³'s recall and precision."""
        self._links = self._recall = self._precision = 0

    def score(self, response: Partition) -> float:
        # Between two sets, no entity is hashed again.
        earlier, self._entities = self._entities, set(self._comparable(response))
        self._remove(earlier - self._entities)
        for entity in self._entities - earlier:
            self._add(entity)
        return score_counts([self._counts()], "mela").f1

    def _comparable(self, response: Partition) -> Partition:
        if isinstance(self._key, Key):
            return comparable(self._key, response, self._singletons)[1]
        return apply_singleton_policy(response, self._singletons)

    def _remove(self, entities: Iterable[Entity]) -> None:
        # The unmatched go first, or each would inherit the match of the one before.
        nodes = map(self._nodes.pop, entities)
        for node in sorted(nodes, key=self._matching.mate.__getitem__):
            self._matching.remove(node)
            self._count(-1, *self._terms.pop(node))
            self._free_nodes.append(node)

    def _add(self, entity: Entity) -> None:
        node = self._nodes[entity] = self._free_nodes.pop()
        counts = Counter(map(self._in_key.get, entity))
        shared = {k: count for k, count in counts.items() if k is not None}
        size, key_sizes, recall, precision = len(entity), self._key_sizes, 0, 0
        for k, count in shared.items():
            recall += int(count * count / key_sizes[k] * _FIXED_POINT)
            precision += int(count * count / size * _FIXED_POINT)
        self._terms[node] = size - counts[None] - len(shared), recall, precision
        self._count(1, *self._terms[node])
        self._matching.add(node, {k: 2 * c / (key_sizes[k] + size) for k, c in shared.items()})

    def _count(self, sign: int, links: int, recall: int, precision: int) -> None:
        self._links += sign * links
        self._recall += sign * recall
        self._precision += sign * precision

    def _counts(self) -> dict[str, Counts]:
        key_mentions, key_entities = len(self._in_key), len(self._key_sizes)
        mentions, entities, links = sum(map(len, self._nodes)), len(self._nodes), self._links
        recall, precision = self._recall / _FIXED_POINT, self._precision / _FIXED_POINT
        mates = zip(self._matching.edges, self._matching.mate[:key_entities], strict=False)
        aligned = fsum(edges[mate] for edges, mate in mates if mate != UNMATCHED)
        return {
            "muc": Counts(links, key_mentions - key_entities, links, mentions - entities),
            "bcub": Counts(recall, key_mentions, precision, mentions),
            "ceafe": Counts(aligned, key_entities, aligned, entities),
        }
