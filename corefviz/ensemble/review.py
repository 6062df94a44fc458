"""A trace seen against the key: which merges were right, and the score along the way."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Literal

from corefviz.ensemble.trace import Trace
from corefviz.metrics.scores import score_corpus
from corefviz.model import Partition, Singletons, entity_numbers

_CURVE_BUDGET = 1_000_000
"""Mentions scored for one curve: every step up to 1,000 mentions, and a sample beyond."""
_FEWEST_CURVE_POINTS = 30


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
    gold = {span: Counter([in_key[span]] if span in in_key else []) for span in trace.mentions}
    for merge in trace.merges:
        left, right = gold[merge.left], gold.pop(merge.right)
        right_links = sum(count * left[entity] for entity, count in right.items())
        yield Verdict(left.total() * right.total(), right_links)
        left.update(right)


def mela(key: Partition, response: Partition, singletons: Singletons) -> float:
    return score_corpus([(key, response)], singletons, ["mela"])["mela"].f1


def score_curve(trace: Trace, key: Partition) -> dict[int, float]:
    """MELA by number of merges, before clean-up. Every place where a threshold can cut is there."""
    points = max(_FEWEST_CURVE_POINTS, _CURVE_BUDGET // max(1, len(trace.mentions)))
    steps = {*range(0, len(trace.merges), max(1, ceil(len(trace.merges) / points))), *trace.cuts}
    members = {span: [span] for span in trace.mentions}
    curve = {}
    for step in range(len(trace.merges) + 1):
        if step in steps:
            curve[step] = mela(key, tuple(map(tuple, members.values())), trace.settings.singletons)
        if step < len(trace.merges):
            members[trace.merges[step].left] += members.pop(trace.merges[step].right)
    return curve
