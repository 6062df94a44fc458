"""Breaking the ensemble: the intruders, the scores, and the job that computes them."""

from threading import Event, current_thread, main_thread

import pytest

import corefviz
from corefviz.app.teach import break_lesson as break_trials
from corefviz.datasets.demo import unequal_demo
from corefviz.experiments.intruders import (
    Intruder,
    try_auto_votes,
    try_equal_votes,
    try_learned_votes,
    what_happened,
    with_intruders,
)
from corefviz.formats.alignment import align
from tests.app.data_client import DataClient
from tests.browser.drivers import wait_until

CLONES = [Intruder("clone", 0, number) for number in (1, 2, 3)]


@pytest.fixture(scope="module")
def texts():
    demo = unequal_demo()
    key, *systems = (corefviz.Corpus(c.name, c.documents[:3]) for c in (demo.key, *demo.systems))
    return align(systems, key)


def test_weak_systems_group_the_popular_mentions_and_are_seeded(texts):
    intruders = [Intruder("apart"), Intruder("lump"), Intruder("random"), Intruder("random", 0, 2)]
    joined = with_intruders(texts, intruders)
    apart, lump, first, second = joined.documents[0].copies[4:]
    own = [set(copy.mentions) for copy in texts.documents[0].copies]
    popular = {span for span in set().union(*own) if sum(span in found for found in own) > 1}
    assert {copy.mentions for copy in (apart, lump, first, second)} == {tuple(sorted(popular))}
    assert 1 == len(lump.entities) < len(first.entities) < len(apart.entities) == len(popular)
    assert first != second
    assert with_intruders(texts, intruders[2:3]).documents[0].copies[-1] == first
    assert joined.system_names[4:] == ("all singletons", "one big entity", "random", "random (2)")


def test_clones_hurt_equal_votes_and_hardly_the_learned_method(texts):
    *systems, key = texts.corpora
    both = texts, with_intruders(texts, CLONES)
    equal = tuple(try_equal_votes(each, "drop", lambda: None) for each in both)
    learned = tuple(try_learned_votes(each, "drop", lambda: None) for each in both)
    clones = [corefviz.Corpus(f"clone {n}", systems[0].documents) for n in range(3)]
    for threshold in (0, 5):
        merged = corefviz.merge(
            [*systems, *clones], threshold=threshold, singletons="drop", method="paper"
        )
        scores = corefviz.score(key, merged, singletons="drop")["f1"]
        assert equal[1].sweep[threshold] == pytest.approx(scores["ensemble", "mela"], abs=1e-12)
    assert equal[1].tuned <= max(equal[1].sweep.values()) == equal[1].sweep[equal[1].best_threshold]
    fall = equal[0].sweep[0] - equal[1].sweep[0]
    assert fall > 0.03
    assert abs(learned[0].score - learned[1].score) < fall / 2
    # The original and its three clones share about the weight that it had alone.
    assert learned[1].trust[0] == pytest.approx(learned[1].trust[6], abs=1e-3)
    assert 4 * learned[1].trust[0][0] == pytest.approx(learned[0].trust[0][0], rel=0.01)

    auto = tuple(try_auto_votes(each, "drop", lambda: None) for each in both)
    keyless = corefviz.merge(systems, method="auto", singletons="drop")
    expected = corefviz.score(key, keyless, singletons="drop")["f1"]["ensemble", "mela"]
    assert auto == pytest.approx((expected, expected), abs=1e-12)

    said = what_happened(texts.system_names, ["clone of a"] * 3, equal, {"Others": auto}, "drop")
    assert f"; others stay at {100 * expected:.1f};" in said
    before, after = (f"{100 * votes.sweep[0]:.1f}" for votes in equal)
    assert said.startswith(f"With 3 × clone of a added, equal votes fall from {before} to {after};")
    assert said.endswith(f"mention-ranker alone scores {100 * equal[0].alone[3]:.1f}.")
    assert "equal votes rise" in what_happened(texts.system_names, ["a"], equal[::-1], {}, "drop")


@pytest.fixture
def gated(texts, monkeypatch):
    """Trials wait for a gate, and log their number of voters as they begin and end."""
    gate, began, ended = Event(), [], []

    def trial(alignment, _singletons, checkpoint):
        assert current_thread() is not main_thread()
        began.append(len(alignment.system_names))
        gate.wait()
        checkpoint()
        ended.append(len(alignment.system_names))
        return "done"

    for name in ("try_equal_votes", "try_auto_votes", "try_learned_votes"):
        monkeypatch.setattr(break_trials, name, trial)
    *systems, key = texts.corpora
    yield DataClient(systems, key=key), gate, began, ended
    gate.set()


def lesson(client):
    """Once its trials are done."""
    return client.screen("Teach", lambda s: s["breaking"] and not s["breaking"]["isBusy"])[
        "breaking"
    ]


def intruders(client):
    return [voter["intruder"] for voter in lesson(client)["voters"] if voter["intruder"]]


def test_a_superseded_trial_is_dropped_and_results_are_kept(gated):
    client, gate, began, ended = gated
    gate.set()
    client.ask("Teach", "beginBreaking")
    lesson(client)
    gate.clear()
    client.ask("Teach", "addIntruder", kind="lump")
    wait_until(lambda: began == [4, 5])
    client.ask("Teach", "addIntruder", kind="random")
    client.ask("Teach", "addIntruder", kind="random")
    gate.set()
    client.ask("Teach", "removeIntruders", intruders=intruders(client))
    assert not client.screen("Teach")["breaking"]["isBusy"]
    assert (began, ended) == ([4, 5, 7], [4, 7])


def test_other_data_starts_afresh_and_the_demo_stands_in_for_one_document(gated):
    client, gate, *_ = gated
    gate.set()
    client.ask("Teach", "beginBreaking")
    for _ in range(break_trials.MOST_INTRUDERS + 1):
        client.ask("Teach", "addIntruder", kind="clone", original=1)
    assert len({each["number"] for each in intruders(client)}) == break_trials.MOST_INTRUDERS
    assert not lesson(client)["isStandIn"]
    client.ask("Data", "removeAll")
    client.upload({"one": b"[a|1] [b|2]", "two": b"[a|1] b", "key": b"[a|1] [b|1]"})
    client.ask("Teach", "beginBreaking")
    assert (intruders(client), lesson(client)["isStandIn"]) == ([], True)
    assert lesson(client)["documents"] == len(corefviz.demo().key)


@pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
def test_the_lesson_matches_mentions_as_the_other_tabs_do(texts):
    *systems, key = texts.corpora
    client = DataClient(systems[:2], key=key)
    client.ask("Teach", "beginBreaking")
    client.ask("Teach", "addIntruder", kind="lump")
    client.choose(settings={"match": "head"})
    client.ask("Teach", "beginBreaking")
    lesson = client.screen("Teach", lambda s: s["breaking"] and not s["breaking"]["isBusy"])
    by_head, exact = (
        corefviz.score(key, systems[:2], match=match)["f1"].xs("mela", level="metric").tolist()
        for match in ("head", "exact")
    )
    assert lesson["breaking"]["equal"][0]["alone"] == pytest.approx(by_head)
    assert by_head != exact
    assert len(lesson["breaking"]["voters"]) == 3
