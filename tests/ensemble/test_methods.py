"""The contract that every registered method keeps."""

import re
from dataclasses import fields, replace
from itertools import combinations, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corefviz
import corefviz.ensemble.methods
from corefviz.ensemble.combiner import Combiner, combiner_of, describe, tally, vote_reasons
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.evaluation import threshold_stops
from corefviz.ensemble.registry import METHODS, Method
from corefviz.ensemble.settings import MergeSettings
from corefviz.figures.merging.excerpts import entity_groups
from corefviz.figures.merging.replay import Replay
from corefviz.figures.wording import describe_settings
from tests.ensemble.methods import EVERY_SETUP, demo_ensemble, demo_replays
from tests.partitions import ensemble_of, partitions

every_method = pytest.mark.parametrize("name", METHODS)
every_setup = pytest.mark.parametrize("chosen", EVERY_SETUP, ids=str)

# What a reader takes from the words: from their end if it says, and otherwise from their start.
ENDINGS = {
    1: "counts in favour|rewards|score rises",
    -1: "counts against|departs from it|score falls",
    0: "counts for nothing|abstains|leaves the score",
}
OPENINGS = {1: "links", -1: "keeps", 0: "did not find|found neither"}


@every_setup
def test_a_trace_replays_to_the_result(chosen):
    ensemble, alignment = demo_ensemble(**chosen)
    for document, replay in zip(alignment.documents, demo_replays(**chosen), strict=False):
        trace = replay.trace
        assert set(trace.mentions) == {m for system in document.systems for e in system for m in e}
        assert trace.merges
        for merge in trace.merges:
            assert merge.left < merge.right
            assert merge.total == pytest.approx(sum(v.value for v in merge.votes) + merge.prior)
            assert merge.prior == pytest.approx(sum(v for _, v in merge.terms), abs=0.03)
        assert ensemble.outcomes(document, [-1, 0, 1]) == trace.outcomes([-1, 0, 1])
        assert ensemble.outcome(document) == trace.outcome()
        assert {r.rule for r in trace.outcome().removals} <= {r.name for r in replay.method.rules}


@every_setup
def test_a_picked_pair_gets_the_votes_of_the_search(chosen):
    trace = demo_replays(**chosen)[0].trace
    for step in range(0, len(trace.merges), 15):
        real = trace.merges[step]
        picked = tally(trace, step, real.right, real.left)
        assert picked.is_candidate
        assert picked.merge.total == pytest.approx(real.total, abs=1e-9)
        for one, other in combinations(trace.partition(step)[:4], 2):
            picked = tally(trace, step, one[0], other[0])
            assert not picked.is_candidate or picked.merge.total <= real.total + 1e-9


@every_method
def test_the_entry_tells_the_truth_about_the_key_and_the_settings(name):
    method, (ensemble, alignment) = METHODS[name], demo_ensemble(method=name)
    assert set(method.own_settings) <= {field.name for field in fields(MergeSettings)}
    expected = ensemble.outcome(alignment.documents[0])
    others = {"metric": "muc", "votes": "continuous", "up": 5, "lone": "keep", "nested": "keep"}
    unused = {n: v for n, v in (others | {"weights": (9, 1)}).items() if not method.uses(n)}
    changed = MergeSettings(method=name, **unused)
    assert len(changed.notes) == len(unused)
    assert changed.signature() == ensemble.settings.signature().partition("|model:")[0]
    keyless = replace(alignment, documents=[replace(d, key=None) for d in alignment.documents])
    if method.needs_key:
        with pytest.raises(corefviz.CorefError, match=f"the {name} method needs a key"):
            Ensemble(keyless, changed)
    same = alignment if method.needs_key else keyless
    assert Ensemble(same, changed).outcome(same.documents[0]) == expected
    assert 0 in (combiner_of(method).thresholds_to_tune(3) or [0])


def test_a_method_that_is_half_added_does_not_run(monkeypatch):
    class Untold(Combiner):
        def trace(self, document):
            raise AssertionError

    _, alignment = demo_ensemble()
    monkeypatch.setattr("corefviz.ensemble.methods.cspa.Untold", Untold, raising=False)
    for location, error in [
        ("corefviz.ensemble.methods.cspa:Untold", TypeError),
        ("absent:Absent", ImportError),
    ]:
        monkeypatch.setitem(METHODS, "cspa", Method("Half", location))
        with pytest.raises(error):
            Ensemble(alignment, MergeSettings(method="cspa"))
    with pytest.raises(corefviz.CorefError, match="method"):
        MergeSettings(method="unlisted")


def test_every_module_of_the_folder_is_registered():
    modules = Path(corefviz.ensemble.methods.__file__).parent.glob("[!_]*.py")
    assert {f"corefviz.ensemble.methods.{file.stem}" for file in modules} == {
        m.location.split(":")[0] for m in METHODS.values()
    }


def check_words(replay):
    """At every step, each vote's words say what its chip and the table's column show."""
    trace = replay.trace
    lowest = replace(trace.settings, threshold=min([0, *(m.total - 1 for m in trace.merges)]))
    replay = replace(replay, trace=replace(trace, settings=lowest))
    reasons = vote_reasons(trace, trace.merges)
    for step, (merge, own) in enumerate(zip(trace.merges, reasons, strict=True), 1):
        frame = replay.frame(step)
        rows = {r.mention: r for group in entity_groups(replay, frame) for r in group.rows}
        sides = [[m for m in frame.sides if frame.sides[m] == side] for side in (1, 2)]
        if merge.witness:
            assert all(m in side for m, side in zip(merge.witness, sides, strict=True))
            sides = [[mention] for mention in merge.witness]
        for k, (vote, words) in enumerate(zip(merge.votes, own, strict=True)):
            left, right = ({rows[m].places[k].label.lstrip("≈") for m in s} - {""} for s in sides)
            if vote.is_left_out:
                assert (words, vote.value) == ("has no vote", 0)
                continue
            if counts := re.match(r"links (\d+) of their \d+ pairs, and keeps (\d+) apart", words):
                labels = ([rows[m].places[k].label.lstrip("≈") for m in side] for side in sides)
                pairs = [one == other for one, other in product(*labels) if one and other]
                assert (pairs.count(True), pairs.count(False)) == tuple(map(int, counts.groups()))
                continue
            opening = next(sign for sign, start in OPENINGS.items() if re.match(start, words))
            assert opening == (1 if left & right else -1 if left and right else 0), words
            if not opening:
                lack = re.split("[,;]| and ", words)[0]
                said = [f"{{{side}}}" in lack or "neither" in lack for side in ("left", "right")]
                assert said == [not left, not right], words
            if merge.witness:
                assert "two mentions" in words or "did not find {" in words
            told = [sign for sign, end in ENDINGS.items() if re.search(end, words)] or [opening]
            assert told == [{"+": 1, "−": -1, "0": 0}[replay.vote(vote.value)[0]]], words


@every_setup
def test_sign_words_and_table_agree_on_the_demo(chosen):
    for replay in demo_replays(**chosen):
        check_words(replay)


@every_setup
@settings(max_examples=max(1, settings().max_examples // 8))
@given(
    systems=partitions(3, 3), weights=st.tuples(*[st.sampled_from([1, 0.5, 2, 0])] * 3).filter(any)
)
def test_sign_words_and_table_agree_on_any_outputs(chosen, systems, weights):
    method = MergeSettings(**chosen).entry
    weighted = {"weights": weights} if method.uses("weights") else {}
    ensemble, document = ensemble_of(systems, key=systems[0], **chosen, **weighted)
    check_words(Replay(document.text, ensemble.trace(document), None, tuple("ABC")))


@every_setup
def test_every_threshold_on_offer_is_written_in_full(chosen):
    for replay in demo_replays(**chosen):
        trace, stops = replay.trace, threshold_stops(replay.trace)
        if describe(trace.settings).totals != "graded":
            assert set(map(trace.cut, stops)) == set(trace.cuts)
        for stop in [*stops, 0.1 + 0.2, -1.23456789e-7]:
            at_stop = replace(trace.settings, threshold=stop)
            printed = re.search(r"threshold\xa0(\S+),", describe_settings(at_stop))[1]
            signed = re.search(r"threshold\W(-?[\d.]+)(?![\de])", at_stop.signature())[1]
            assert float(printed.replace("−", "-")) == float(signed) == stop
