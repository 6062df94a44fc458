"""Majority and CSPA against their definitions."""

from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz.model import make_partition
from tests.partitions import ensemble_of, letters, partitions

both_methods = pytest.mark.parametrize("method", ["majority", "cspa"])


def run(systems, method, **settings):
    ensemble, document = ensemble_of(systems, method=method, **settings)
    return ensemble.trace(document)


def total(systems, weights, one, other):
    linked = (any(one in e and other in e for e in system) for system in systems)
    return sum(weight if links else -weight for weight, links in zip(weights, linked, strict=True))


@st.composite
def weighted(draw):
    systems = draw(partitions(most=5))
    return systems, draw(st.tuples(*[st.integers(0, 3)] * len(systems)).filter(any))


@given(weighted())
def test_majority_is_the_closure_of_the_links_that_most_systems_give(ensemble):
    systems, weights = ensemble
    found = [{span for entity in system for span in entity} for system in systems]
    entities = [
        {span}
        for span in set().union(*found)
        if 2 * sum(w for w, own in zip(weights, found, strict=True) if span in own) > sum(weights)
    ]
    for one, other in combinations(set().union(*entities), 2):
        if total(systems, weights, one, other) > 0:
            joined = [entity for entity in entities if entity & {one, other}]
            entities = [e for e in entities if e not in joined] + [set().union(*joined)]
    assert run(systems, "majority", weights=weights).outcome().entities == make_partition(entities)


@given(weighted())
def test_cspa_always_merges_the_two_entities_with_the_best_mean_vote(ensemble):
    systems, weights = ensemble

    def mean(one, other):
        votes = [total(systems, weights, *pair) for pair in product(one, other)]
        return Fraction(sum(votes), len(votes))

    trace = run(systems, "cspa", weights=weights)
    for step, merge in enumerate(trace.merges):
        best = max(mean(*pair) for pair in combinations(trace.partition(step), 2))
        assert mean(*trace.merged_entities(step)) == best
        assert merge.total == pytest.approx(best, abs=1e-9)
        assert sum(vote.value for vote in merge.votes) == pytest.approx(best)
    left = combinations(trace.partition(len(trace.merges)), 2)
    assert all(mean(*pair) == -sum(weights) for pair in left)


@both_methods
@given(systems=partitions(most_mentions=20))
def test_the_order_of_the_systems_changes_nothing(method, systems):
    assert run(systems, method).outcome() == run(systems[::-1], method).outcome()


@both_methods
@given(systems=partitions())
def test_copies_of_one_system_give_that_system(method, systems):
    assert run(systems[:1] * 3, method).outcome().entities == systems[0]


@both_methods
def test_a_system_that_lacks_the_document_does_not_count(method):
    both = {"one": letters("ab c"), "two": letters("ab")}
    systems = [both, {"one": letters("ab")}, {"one": letters("abc")}]
    with pytest.warns(corefviz.CorefWarning, match="missing"):
        merged = corefviz.merge(systems, method=method)
    assert [document.entities for document in merged] == [letters("ab c"), letters("ab")]


def test_a_setting_that_the_method_cannot_use_is_named():
    with pytest.warns(corefviz.CorefWarning, match="majority method has no use for .* metric"):
        corefviz.merge([letters("ab"), letters("ab")], method="majority", metric="muc")
