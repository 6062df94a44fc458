from dataclasses import replace
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from benchmarks import shapes
from corefviz.ensemble.methods.paper import merge_partitions, trace_merges
from corefviz.ensemble.settings import CHOICES, MergeSettings
from corefviz.ensemble.trace import RUNNERS_UP
from corefviz.model import make_partition
from tests.ensemble import naive_search
from tests.ensemble.plain_search.search import MentionTable, PlainSearch
from tests.partitions import partitions

every_metric = pytest.mark.parametrize("metric", CHOICES["metric"])
every_kind_of_vote = pytest.mark.parametrize("votes", CHOICES["votes"])
fewer_examples = hypothesis_settings(max_examples=hypothesis_settings().max_examples // 3)


@st.composite
def ensembles(draw, most_mentions=10):
    systems = draw(partitions(most_mentions=most_mentions))
    weight = st.sampled_from([1, 0.1, 0.2, 0.3, 2, 0])
    weights = st.tuples(*[weight] * len(systems)).filter(any)
    settings = MergeSettings(
        threshold=draw(st.sampled_from([0, -1, 0.05, 0.3, 2])),
        up=draw(st.sampled_from([2, 1, 0.5])),
        down=draw(st.sampled_from([-1, -2, 0])),
        weights=draw(st.none() | weights),
        **{name: draw(st.sampled_from(choices)) for name, choices in CHOICES.items()}
        | {"method": "paper"},
    )
    return systems, settings


def run(systems, settings):
    return trace_merges(systems, [str(k) for k in range(len(systems))], settings)


def queued(candidates, partition, systems, votes):
    """The candidates that may be runners-up: those which do not merely repeat their block."""
    pieces = {}
    for entity in sorted(partition, key=min):
        blocks = {naive_search.block(mention, systems) for mention in entity}
        if len(blocks) == 1:
            pieces.setdefault(blocks.pop(), []).append(entity)
    if votes == "continuous":
        alone = [[piece for piece in block if len(piece) == 1] for block in pieces.values()]
        held_back, next_merges = {piece for block in alone for piece in block[2:]}, []
    else:
        unfinished = [block for block in pieces.values() if len(block) > 1]
        held_back = {piece for block in unfinished for piece in block}
        next_merges = [tuple(block[:2]) for block in unfinished]
    return [c for c in candidates if held_back.isdisjoint(c[0]) or c[0] in next_merges]


@every_metric
@every_kind_of_vote
@fewer_examples
@given(ensembles())
def test_the_fast_search_equals_the_naive_one(metric, votes, ensemble):
    systems, settings = ensemble[0], replace(ensemble[1], metric=metric, votes=votes)
    trace = run(systems, settings)
    steps = zip(trace.merges, naive_search.search(systems, settings), strict=True)
    for index, (merge, (partition, [(pair, total, ballot), *others])) in enumerate(steps):
        assert trace.merged_entities(index) == make_partition(pair)
        assert merge.total == pytest.approx(float(total), abs=1e-11)
        assert merge.within_block == naive_search.within_block(pair, systems)
        for system, vote, expected in zip(systems, merge.votes, ballot, strict=True):
            assert (vote.value, vote.change) == pytest.approx(list(map(float, expected)), abs=1e-11)
            assert vote.links == naive_search.links(system, pair)
        runners_up = queued(others, partition, systems, votes)[:RUNNERS_UP]
        assert [(r.left, r.right, r.total) for r in merge.runners_up] == [
            (*map(min, pair), pytest.approx(float(total))) for pair, total, _ in runners_up
        ]
    assert trace.outcome().entities == make_partition(naive_search.result(systems, settings))


@given(ensembles(most_mentions=45))
def test_it_equals_the_plain_search_on_more_mentions_than_the_naive_one_can_take(ensemble):
    check_beside_plain_search(ensemble[0], replace(ensemble[1], votes="cached"))


@pytest.mark.parametrize(
    "systems",
    [
        shapes.noisy_copies(150),
        shapes.all_or_nothing(60),
        shapes.noisy_copies(130, entity_size=130),
    ],
    ids=["small entities", "alike mentions", "faint edges"],
)
def test_the_bounds_hold_on_long_documents(systems):
    check_beside_plain_search(systems, MergeSettings(method="paper"))


def test_the_steps_of_a_huge_entity_are_those_that_scoring_all_its_partners_gave():
    merges = run(shapes.noisy_copies(6000), MergeSettings(method="paper")).merges
    steps = [(s.left, s.right, s.total) for m in merges for s in (m, *m.runners_up)]
    assert crc32(repr(steps).encode()) == 3007331182


def check_beside_plain_search(systems, settings):
    plain = PlainSearch(MentionTable(systems), settings)
    for ours, theirs in zip(run(systems, settings).merges, plain, strict=True):
        assert replace(ours, votes=()) == replace(theirs, votes=())
        for vote, expected in zip(ours.votes, theirs.votes, strict=True):
            assert vars(vote) == pytest.approx(vars(expected), abs=1e-12)


@given(ensembles(most_mentions=25))
def test_merging_without_a_trace_gives_the_same_outcome(ensemble):
    thresholds, trace = [3, -1, 0, 50], run(*ensemble)
    assert merge_partitions(*ensemble, thresholds) == list(map(trace.outcome, thresholds))


@given(ensembles(most_mentions=25), st.randoms())
def test_the_order_of_the_systems_changes_nothing(ensemble, random):
    systems, settings = ensemble
    order = random.sample(range(len(systems)), len(systems))
    weights = settings.weights_for(len(systems))
    shuffled = run(
        [systems[k] for k in order], replace(settings, weights=tuple(weights[k] for k in order))
    )
    trace = run(systems, settings)
    assert shuffled.outcome() == trace.outcome()
    assert shuffled.merges == tuple(
        replace(merge, votes=tuple(merge.votes[k] for k in order)) for merge in trace.merges
    )


@every_metric
@every_kind_of_vote
@fewer_examples
@given(partitions(1, 1, most_mentions=20), st.integers(2, 4))
def test_copies_of_one_system_give_it_back(metric, votes, systems, copies):
    trace = run(systems * copies, MergeSettings(method="paper", metric=metric, votes=votes))
    assert trace.partition(trace.outcome().merges) == systems[0]
