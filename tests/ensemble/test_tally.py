"""The votes on a pair that a student picks, against those of the search."""

from itertools import combinations

import pytest
from hypothesis import given, settings

import corefviz
from corefviz.ensemble.combiner import tally
from corefviz.ensemble.registry import METHODS
from tests.ensemble.methods import EVERY_SETUP, demo_replays
from tests.partitions import partitions


def check(trace, steps):
    for step in steps:
        real = trace.merges[step]
        entities = trace.partition(step)
        counted = tally(trace, step, real.right, real.left)
        picked = counted.merge
        assert counted.is_candidate
        assert picked.total == pytest.approx(real.total, abs=1e-9)
        if picked.witness == real.witness:
            for ours, theirs in zip(picked.votes, real.votes, strict=True):
                assert vars(ours) == pytest.approx(vars(theirs), abs=1e-9)
        for one, other in combinations(entities[:8], 2):
            counted = tally(trace, step, one[-1], other[-1])
            assert not counted.is_candidate or counted.merge.total <= real.total + 1e-9


@pytest.mark.parametrize(
    "chosen",
    [{"votes": "fresh"}, *(s for s in EVERY_SETUP if METHODS[s["method"]].uses("weights"))],
    ids=str,
)
@settings(max_examples=settings().max_examples // 4)
@given(systems=partitions(most_mentions=7).filter(all))
def test_the_real_merge_gets_its_own_votes_and_no_candidate_gets_more(chosen, systems):
    corpora = [corefviz.read({"text": system}) for system in systems]
    trace = corefviz.trace(corpora, weights=[2] + [1] * (len(systems) - 1), **chosen)
    check(trace, range(len(trace.merges)))


def test_learned_votes_are_those_of_the_trace():
    trace = demo_replays(method="learned")[0].trace
    check(trace, range(0, len(trace.merges), 5))
