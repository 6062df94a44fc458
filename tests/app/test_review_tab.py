"""A person's review: the tab's requests, the Merge tab, exports, saved states and the command."""

import json
import shlex
import shutil
from base64 import b64decode
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.text import Text

import corefviz
from corefviz.annotation.review.points import ReviewPoint, has_settled
from corefviz.app.calls import review_shell
from corefviz.cli.main import main
from corefviz.model import MatchRules, entity_numbers
from tests.annotation.test_review import a_novel
from tests.app.client import RefusedError
from tests.app.reviewing import KEY, STORE, SYSTEMS, ReviewClient, write_files
from tests.data import SAMPLES


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path)


@pytest.fixture
def opened():
    widgets = []

    def open_client(widget):
        widgets.append(widget)
        client = ReviewClient(widget)
        client.ask("Review", "begin")
        return client

    yield open_client
    for widget in widgets:
        widget.close()


def entities(corpus):
    return {document.label: document.entities for document in corpus}


def result_in_merge(screen):
    trace = screen["trace"]
    cut = next(cut for threshold, cut, _ in trace["thresholds"] if threshold == 0)
    groups = {m: [tuple(span)] for m, span in enumerate(trace["mentions"][: trace["foundCount"]])}
    for merge in trace["merges"][:cut]:
        groups[merge["left"]] += groups.pop(merge["right"])
    stages = trace["cleanUps"][str(cut)]
    gone = {tuple(trace["mentions"][m]) for stage in stages for m, _ in stage["removals"]}
    return {frozenset(own) - gone for own in groups.values()} - {frozenset()}


def test_the_tab_the_merge_the_command_and_python_give_one_corpus(opened, capsys):
    client, key = opened(corefviz.review(SYSTEMS, STORE, key=KEY)), corefviz.read(KEY)
    client.ask("Review", "simulate")
    answers = client.answer(key, 12)
    merged = corefviz.reviewed(SYSTEMS, STORE)
    for answer in answers:
        entity = entity_numbers(merged[answer.question.document].entities)
        assert (answer.mention in entity) == (answer.kind == "links")
        for span, corefers in answer.links:
            assert (entity[answer.mention] == entity.get(span)) == corefers
    assert main(["review", *SYSTEMS, "--store", STORE, "--key", KEY, "-o", "out.conll"]) == 0
    assert Path("out.conll").read_bytes() == b64decode(
        client.ask("Review", "export", formatName="conll")["content"]
    )
    assert client.ask("Review", "export", formatName="offsets")["name"] == "reviewed.json"
    with pytest.raises(RefusedError, match="format"):
        client.ask("Review", "export", formatName="nope")
    assert entities(corefviz.read("out.conll")) == entities(merged)
    mela = corefviz.score(KEY, merged).loc[("ensemble", "mela"), "f1"]
    assert f"{100 * mela:.2f}" in capsys.readouterr().out.split("after 12 answers")[1]

    def is_drawn(screen):
        own = screen["curves"]
        return not own["isRunning"] and own["lines"][0]["points"][-1][0] == 12

    curves = client.screen("Review", is_drawn)["curves"]
    assert curves["lines"][0]["points"][-1][1] == pytest.approx(mela)
    for line in curves["lines"][1:]:
        _, run, _ = corefviz.simulate_review(SYSTEMS, KEY, 20, strategy=line["name"])
        assert line["points"][:3] == run[["answers", "mela"]].to_numpy().tolist()
    singles = corefviz.score(KEY, SYSTEMS)["f1"].xs("mela", level="metric")
    assert [level for _, level in curves["levels"]] == pytest.approx(singles.tolist())

    screen = client.reviewed_merge()
    assert screen["menu"]["methods"][-1]["label"] == "Reviewed, 12 answers"
    label = screen["menu"]["document"]
    assert result_in_merge(screen) == set(map(frozenset, merged[label].entities))
    assert any(merge["answered"] for merge in screen["trace"]["merges"])
    for method, is_reviewed in (("auto", False), ("reviewed", True)):
        trace = client.choose(settings={"method": method})["trace"]
        assert trace["merges"][0]["answered"] == is_reviewed


def test_an_excerpt_has_the_words_and_the_systems_entities_of_its_document(opened):
    client, outputs = opened(corefviz.review(SYSTEMS, STORE)), list(map(corefviz.read, SYSTEMS))
    for reach in (1, 1, 1, 4, 100):
        question = client.session()["question"]
        excerpt = client.ask("Review", "excerpt", question=question, reach=reach)
        texts, spans = [own[question["document"]] for own in outputs], excerpt["spans"]
        assert [spans[m] for m in excerpt["asked"]] == [question["mention"], *question["offered"]]
        for (first, last), (start, end) in zip(excerpt["mentions"], spans, strict=True):
            assert excerpt["words"][first : last + 1] == list(texts[0].words[start : end + 1])
        for text, groups in zip(texts, excerpt["groups"], strict=True):
            assert groups == [entity_numbers(text.entities).get(tuple(s), -1) for s in spans]
        client.say(question, "skip")
    assert excerpt["isWhole"]


def test_without_a_key_it_shows_what_changes_and_estimates_accuracy(opened):
    client = opened(corefviz.review(SYSTEMS, STORE))
    client.ask("Review", "simulate")
    client.answer(corefviz.read(KEY), 11)
    [line] = client.screen("Review", lambda s: s["curves"]["lines"])["curves"]["lines"]
    assert [answers for answers, _ in line["points"]] == [10]
    assert line["points"][0][1] > 0
    for rating in client.session(lambda own: own["learned"]["ratings"][0]["judged"])["learned"][
        "ratings"
    ]:
        low, high = rating["interval"]
        assert low <= rating["accuracy"] <= high > low
    assert main(["export", *SYSTEMS, "--store", STORE, "--view", "review", "-o", "c.svg"]) == 0
    for flags in ([], ["--store", STORE, "--answers", "5"], ["--store", STORE, "--score", "muc"]):
        assert main(["export", *SYSTEMS, *flags, "--view", "review", "-o", "c.svg"]) == 1


@pytest.mark.parametrize(
    ("changes", "is_settled"),
    [([0, 0], False), ([9, 1, 1, 1], True), ([0, 2, 1, 1], False), ([0, 0, 0], True)],
)
def test_it_has_settled_when_thirty_answers_change_next_to_nothing(changes, is_settled):
    points = [ReviewPoint(10 * k, count, {}) for k, count in enumerate([0, *changes])]
    assert has_settled(points) == is_settled


def named_by(merge):
    return merge["left"], merge["right"]


def test_a_merge_marked_wrong_is_not_made_and_a_contradiction_is_not_saved(opened):
    client = opened(corefviz.review(SYSTEMS, STORE))
    screen = client.merged()
    label, trace = screen["menu"]["document"], screen["trace"]
    earlier, later = (tuple(trace["mentions"][m]) for m in named_by(trace["merges"][0]))
    question = {"document": label, "mention": later, "offered": [earlier]}
    assert any({earlier, later} <= entity for entity in result_in_merge(screen))
    assert client.say(question, "apart")["isSaved"]
    assert not any({earlier, later} <= own for own in result_in_merge(client.reviewed_merge()))
    refused = client.say(question, "links", [earlier])
    assert (refused["isSaved"], len(refused["contradiction"])) == (False, 2)
    client.ask("Review", "undo", tab="t", retracts=[])
    assert client.reviewed_merge()["trace"] == trace
    with pytest.raises(RefusedError, match="not about spans"):
        client.say(question, "links", [(10**6, 10**6)])


def test_exports_are_reproduced_and_a_saved_state_carries_the_answers(opened):
    client = opened(corefviz.review(SYSTEMS, STORE, key=KEY))
    client.answer(key := corefviz.read(KEY), 6)
    # Whatever was asked, the document on show has an answered merge.
    text = key.documents[0]
    earlier, later, *_ = max(text.entities, key=len)
    client.say({"document": text.label, "mention": later, "offered": [earlier]}, "links", [earlier])
    trace = client.reviewed_merge()["trace"]
    for tab, name, kind, options in (
        ("Merge", "merges", "md", {}),
        ("Review", "review-table", "csv", {"answers": "10"}),
        ("Review", "review", "svg", {"answers": "10"}),
    ):
        client.open(tab)
        made = client.make(name, kind, **options)
        state = client.ask("Export", "needed", opening="", file=made["needs"])
        Path(made["needs"]).write_bytes(state)
        assert main(shlex.split(made["command"])[1:]) == 0
        assert Path(made["file"]).read_bytes() == made["content"]
    assert "| answered |" in Path("merges.md").read_text("utf-8")
    reopened = opened(corefviz.dashboard(state=made["needs"]))
    assert reopened.merged()["trace"] == trace
    assert reopened.screen("Review")["session"] is None
    reopened.ask("Review", "choose", choice={"store": "new.sqlite", "strategy": "random"})
    assert entities(corefviz.reviewed(SYSTEMS, "new.sqlite")) == entities(
        corefviz.reviewed(SYSTEMS, STORE)
    )
    damaged = json.loads(state)
    damaged["selection"]["answers"][0]["document"] = "elsewhere"
    with pytest.raises(RefusedError, match="not about spans of elsewhere"):
        reopened.reopen(json.dumps(damaged).encode())


def test_it_follows_the_systems_of_the_merge_tab_and_keeps_its_answers(opened):
    client = opened(corefviz.dashboard(SYSTEMS))
    assert client.screen("Review")["session"] is None
    client.ask("Review", "choose", choice={"store": STORE, "strategy": "disagreement"})
    client.answer(corefviz.read(KEY), 2)
    client.choose(left_out=["a"])
    # The dock alone is enough.
    client.ask("Review", "simulate")
    session = client.session()
    assert ([own["letter"] for own in session["systems"]], session["given"]) == (["B", "C"], 2)


def test_the_demo_resumes_its_review_and_keeps_a_saved_states_answers(
    opened, monkeypatch, tmp_path
):
    monkeypatch.setenv("COREFVIZ_SCRATCH", str(tmp_path))
    client = opened(corefviz.dashboard())
    question = client.session()["question"]
    client.say(question, "not a mention")
    client.reviewed_merge()
    client.open("Merge")
    state = client.ask("Export", "needed", opening="", file=client.make("merges", "md")["needs"])
    client.choose(collection=1)
    client.choose(collection=0)
    client.ask("Review", "simulate")
    client.screen("Merge", lambda s: s["menu"] and s["menu"]["settings"]["method"] == "reviewed")

    other = json.loads(state)
    other["selection"]["answers"][0] |= {"kind": "skip", "chosen": None}
    client.reopen(json.dumps(other).encode())
    client.ask("Review", "begin")
    assert [answer["kind"] for answer in client.session()["recent"]] == ["skip"]


def test_an_answered_merge_shows_no_votes_and_no_threshold_undoes_it(opened):
    client = opened(corefviz.review(SYSTEMS, STORE))
    screen = client.merged()
    label, trace = screen["menu"]["document"], screen["trace"]
    pairs = [[trace["mentions"][m] for m in named_by(merge)] for merge in trace["merges"][:3]]
    for (earlier, later), kind in zip(map(sorted, pairs), ("links", "links", "apart"), strict=True):
        client.say({"document": label, "mention": later, "offered": [earlier]}, kind, [earlier])
    screen = client.reviewed_merge()
    [denial] = screen["denials"]
    assert [quote["span"] for quote in (denial["mention"], *denial["others"])] == [later, earlier]
    answered = [merge for merge in screen["trace"]["merges"] if merge["answered"]]
    assert [merge["runnersUp"] for merge in answered] == [[], []]
    assert not client.choose(settings={"method": "auto"})["denials"]

    corefviz.save("m.csv", SYSTEMS, store=STORE, view="merges", threshold=1000)
    rows = pd.read_csv("m.csv").rename(columns=str.lower)
    assert rows["made"].tolist() == ["answered", "answered", "no"]
    assert rows[["a: a", "total"]].isna().sum().tolist() == [2, 2]
    for view, options in (("tree", {}), ("strip", {"step": "1,2"})):
        drawn = corefviz.figure(view, SYSTEMS, store=STORE, threshold=1000, **options)
        words = [text.get_text() for text in drawn.findobj(Text)]
        assert words.count("answer") + words.count("a person's answer: merged") == 2
        assert not [word for word in words if word.startswith("+") and word != "+"]


def test_a_rival_boundary_may_be_a_candidate_and_is_never_a_struck_span(opened):
    systems = [[[(0, last), (5, 5)]] for last in (0, 1, 2)]
    client = opened(corefviz.review(systems, STORE))
    question = client.session()["question"] | {"mention": [0, 0], "offered": [[0, 1]]}

    def rivals():
        excerpt = client.ask("Review", "excerpt", question=question, reach=1)
        return [excerpt["spans"][mention] for mention in excerpt["rivals"]]

    assert rivals() == [[0, 2], [0, 1]]
    client.say(question | {"mention": [0, 2], "offered": []}, "not a mention")
    assert rivals() == [[0, 1]]
    client.say(question, "links", [[0, 1]], boundary=[0, 1])
    [merged] = corefviz.reviewed(systems, STORE)
    assert [span for span in merged.mentions if span[0] == 0] == [(0, 1)]


def test_the_curves_say_when_no_question_is_left(opened):
    client = opened(corefviz.review([[[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]], STORE))
    client.ask("Review", "simulate")
    while question := client.session()["question"]:
        assert not client.screen("Review")["curves"]["isFinished"]
        client.say(question, "links", question["offered"])
    assert client.screen("Review")["curves"]["isFinished"]


def test_the_answers_outlive_a_store_that_is_moved_away(opened):
    client = opened(corefviz.review(SYSTEMS, STORE))
    client.answer(corefviz.read(KEY), 2)
    before = client.ask("Review", "export", formatName="conll")
    Path(STORE).rename("moved")
    with pytest.raises(RefusedError, match="not saved: the store is no longer there"):
        client.say(client.session()["question"], "skip")
    after = client.ask("Review", "export", formatName="conll")
    assert after["content"] == before["content"]
    assert "no longer there" in after["notes"][0]
    client.ask("Review", "choose", choice={"store": "new", "strategy": "random"})
    assert client.session()["given"] == 2


def test_the_screen_tells_what_x_decides_and_then_whom_it_follows(opened):
    *systems, key = a_novel().corpora
    client = opened(corefviz.review(systems, STORE))
    first = client.session()
    assert "only the main entities" in first["learned"]["hint"]
    assert not first["learned"]["scheme"]
    client.answer(key, 15)
    assert "now follows A" in client.session()["learned"]["scheme"]


def test_a_store_whose_texts_came_from_the_key_opens_with_that_key(opened):
    systems, key = [[[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]], [[(0, 0), (5, 5)]]
    client = opened(corefviz.review(systems, STORE, key=key))
    question = client.session()["question"] | {"mention": [2, 2], "offered": [[0, 0]]}
    client.say(question, "links", [[0, 0]])
    with pytest.raises(corefviz.CorefError, match="give the files that it was begun with"):
        corefviz.reviewed(systems, STORE)
    [merged] = corefviz.reviewed(systems, STORE, key=key)
    assert merged.entities == (((0, 0), (2, 2)),)


@pytest.mark.parametrize("store", [None, 5, b"x", "", "a\0"])
def test_a_store_that_is_no_path_is_refused(opened, store):
    with pytest.raises(corefviz.CorefError, match="give a path"):
        corefviz.reviewed(SYSTEMS, store)
    assert "give a path" in opened(corefviz.review(SYSTEMS, store)).screen("Review")["refusal"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "give --store"),
        ("--simulate 5 -o out.conll", "needs --key"),
        (f"--simulate 5 --key {KEY} --store s -o out.conll", "--store does not go with"),
        ("--store s --seed 0", "--seed goes only with"),
        ("--store missing.sqlite -o out.conll", "missing.sqlite: cannot read it"),
        ("--store label.sqlite --port 0", "belongs to `corefviz label`"),
        ("--store other.sqlite --port 0", "belongs to other documents"),
        ("--store other.sqlite -o other.sqlite", "would change the input"),
    ],
)
def test_the_command_refuses_with_the_cause(flags, cause, capsys):
    shutil.copy(SAMPLES / "labelled-1.sqlite", "label.sqlite")
    shutil.copy(SAMPLES / "reviewed-2.sqlite", "other.sqlite")
    before = sorted(Path().iterdir())
    assert main(["review", *SYSTEMS, *flags.split()]) == 1
    assert cause in capsys.readouterr().err
    assert sorted(Path().iterdir()) == before


@pytest.mark.parametrize("match", ["exact", "head"])
def test_zeros_and_gaps_are_passed_by_and_kept_and_scores_follow_the_match(match, opened, capsys):
    key, systems = str(SAMPLES / "zahrada.conllu"), ["a.conllu", "b.conllu", "c.conllu"]
    shorter = Path(key).read_text("utf-8").replace("Entity=(e2-place-2", "_")
    shorter = shorter.replace("2:obj\t_", "2:obj\tEntity=(e2-place-1")
    for name in systems:
        Path(name).write_text(shorter, "utf-8")
    given = [*systems, "--key", key, "--match", match, "-o", "out.conllu"]
    assert main(["review", *given, "--simulate", "50", "--curves", "c.csv"]) == 0
    assert f"|match:{match}|zeros:dependent" in capsys.readouterr().out
    assert (pd.read_csv("c.csv")["mela"].iloc[-1] == 1) == (match == "head")
    [gold], [simulated] = corefviz.read(key), corefviz.read("out.conllu")
    assert set(simulated.shaped_mentions) == set(gold.shaped_mentions)

    client = opened(corefviz.review(systems, STORE, key=key, match=match))
    asked = []
    while question := client.session()["question"]:
        asked += map(tuple, (question["mention"], *question["offered"]))
        assert client.say(question, "skip")["isSaved"]
    assert set(asked) == set(corefviz.read(systems[0])["zahrada"].mentions) - {
        *gold.shaped_mentions
    }
    for rule in (match, "partial"):
        client.choose(settings={"match": rule})
        client.ask("Review", "simulate")
        curves = client.screen("Review", lambda s: s["curves"] and not s["curves"]["isRunning"])
        assert {level == 1 for _, level in curves["curves"]["levels"]} == {rule != "exact"}


def test_the_served_tab_scores_by_the_commands_flags(monkeypatch):
    shells = []

    def start_server(files, arguments, call):
        shells.append(review_shell(files, key=arguments.key, **call[1]))

    monkeypatch.setattr("corefviz.cli.review.start_server", start_server)
    flags = ["--key", KEY, "--zeros", "linear", "--mentions", "key"]
    assert main(["review", *SYSTEMS, "--store", STORE, *flags]) == 0
    assert shells[0].workspace.merging.selection.rules == MatchRules("exact", "linear", "key")
