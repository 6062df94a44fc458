"""The quick ways to a trace's partitions and scores, against the plain ones."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefviz.ensemble.evaluation import RunningMela, mela
from corefviz.ensemble.methods.paper import trace_merges
from corefviz.ensemble.settings import MergeSettings
from corefviz.model.partition import SINGLETON_POLICIES
from tests.partitions import partitions


@given(partitions(fewest=3, most=6), st.sampled_from(SINGLETON_POLICIES))
def test_a_running_score_is_the_scorers(systems, singletons):
    key, *responses = systems
    running = RunningMela(key, singletons, max(map(len, responses)))
    for response in [*responses, key[:0], responses[0]]:
        assert running.score(response) == pytest.approx(mela(key, response, singletons), abs=1e-12)


@given(partitions(), st.lists(st.integers(0, 10)))
def test_partitions_from_one_pass_are_the_traces(systems, steps):
    trace = trace_merges(systems, "abcd"[: len(systems)], MergeSettings(method="paper"))
    assert dict(trace.partitions_at(steps)) == {step: trace.partition(step) for step in steps}
