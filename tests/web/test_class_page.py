"""What a class page holds, and that its JavaScript computes what the product does."""

import gzip
import json
import re
import shutil
import subprocess
from base64 import b64decode
from pathlib import Path
from random import Random

import pytest

import corefviz
from corefviz.cli.main import main
from corefviz.datasets.demo import illustration
from corefviz.datasets.metric_examples import partition_of
from corefviz.metrics.explanation import explain
from corefviz.model import Corpus, Document
from corefviz.web.messages import to_json
from corefviz.web.pages import class_page
from corefviz.web.stepper.messages import ballot_message, trace_message
from corefviz.web.teach.metric_lesson import explained
from tests.data import REPOSITORY

PASSAGE = "[Mara|m] mended [[her|m] boat|b]. [It|b] floats, and [she|m] sails [it|b] to [Oslo|o]."


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def in_page(unavailable):
    if not shutil.which("node"):
        unavailable("running the JavaScript needs Node.js")

    def run(groupings=(), traces=()):
        given = to_json({"groupings": groupings, "traces": traces}).encode()
        script = REPOSITORY / "tests" / "js" / "explain.js"
        return json.loads(subprocess.check_output(["node", script], input=given))

    return run


def data_of(*arguments):
    assert main(["export", "--view", "class", "-o", "class.html", *arguments]) == 0
    text = Path("class.html").read_text("utf-8")
    return json.loads(re.search(r'id="cv-data">(.*?)</script>', text)[1])


def unpacked(packed):
    return json.loads(gzip.decompress(b64decode(packed)))


def rounded(message):
    return json.loads(
        to_json(message), parse_float=lambda text: pytest.approx(float(text), abs=1e-11)
    )


def test_the_pages_metrics_are_the_products(in_page):
    chance, spans = Random(0), [(n, n) for n in range(12)]

    def grouped():
        most = chance.randrange(12)
        return {side: [chance.randint(-1, most) for _ in spans] for side in ("key", "response")}

    groupings = [
        {"now": grouped(), "before": grouped(), "singletons": chance.choice(["keep", "drop"])}
        for _ in range(400)
    ]
    for given, theirs in zip(groupings, in_page(groupings)["explained"], strict=True):
        now, before = (
            explain(
                *(partition_of(spans, side) for side in given[when].values()), given["singletons"]
            )
            for when in ("now", "before")
        )
        ours = rounded(explained(now, before, spans, []))
        # Where two alignments are equally good, either may be drawn.
        for message in (ours, theirs):
            for entity in (*message["key"]["entities"], *message["response"]["entities"]):
                del entity["mate"], entity["terms"]["ceafe"]
        assert theirs == ours


@pytest.mark.parametrize("metric", ["mela", "muc", "bcub", "ceafe"])
def test_each_trace_and_a_ballot_at_every_step_are_the_products(metric, in_page):
    demo, chance = corefviz.demo(), Random(metric)
    voting = data_of("--parts", "voting", "--document", "nature-otter")["voting"]
    [document], text = voting["documents"], demo.key["nature-otter"]
    assert list(document["traces"]) == ["A,B,C", "A,B", "A,C", "B,C"]
    for team, systems in (("A,B,C", demo.systems), ("A,C", demo.systems[::2])):
        trace = corefviz.trace(systems, document=text.label, metric=metric)
        told = unpacked(document["traces"][team][metric])
        assert told == rounded(trace_message(text, trace, text.entities))
        picks = []
        for step, merge in enumerate(trace.merges):
            drawn = [entity[-1] for entity in chance.sample(trace.partition(step), 2)]
            pair = drawn if step % 2 else (merge.right, merge.left)
            picks.append([step, *map(trace.mentions.index, pair)])
        given = {"trace": told, "metric": metric, "votes": voting["votes"], "picks": picks}
        for pick, theirs in zip(picks, in_page(traces=[given])["ballots"][0], strict=True):
            assert shown(theirs) == shown(rounded(ballot_message(trace, *pick)))


def shown(ballot):
    merge = ballot["merge"]
    votes = [(value, change, ballot["reasons"][why]) for value, change, why in merge["votes"]]
    return (
        votes,
        ballot["isCandidate"],
        [merge[n] for n in ("left", "right", "total", "scoredAfter")],
    )


def test_a_teachers_passage_is_explained_and_merged(capsys):
    Path("boat.txt").write_text(PASSAGE)
    data = data_of(
        "--parts", "metrics,voting", "--passage", "boat.txt", "--document", "nature-otter"
    )
    assert "6 of the 7 mentions" in capsys.readouterr().err
    assert set(data) == {"metrics", "voting", "signature"}
    assert 'id="learning"' not in Path("class.html").read_text("utf-8")
    assert data["metrics"]["key"] == [0, 0, 1, 0, 1, 2]
    assert "MUC gives 75.0" in data["metrics"]["presets"][1]["moral"]
    own, other = data["voting"]["documents"]
    assert (own["label"], other["label"]) == ("boat", "nature-otter")
    assert unpacked(own["traces"]["A,B,C"]["mela"])["gold"]
    Path("plain.txt").write_text("Mara mended a boat. She sails it.")
    [own, *_] = data_of(
        "--parts", "voting", "--passage", "plain.txt", "--document", "The last crossing"
    )["voting"]["documents"]
    assert unpacked(own["traces"]["A,B"]["muc"])["gold"] is None


def written(count, documents, words=4):
    for n in range(count):
        texts = [
            Document(f"d{k}", ["w"] * words, [[(0, 0), (1 + n % 2,) * 2]]) for k in range(documents)
        ]
        corefviz.write(Corpus("", texts), f"s{n}.conll")
    return [f"s{n}.conll" for n in range(count)]


def test_the_page_says_what_it_leaves_out_and_keeps_what_is_named(capsys, monkeypatch):
    systems = [*written(3, 6), "--parts", "voting"]
    assert len(data_of(*systems)["voting"]["documents"]) == 4
    assert "4 of the 6 documents" in capsys.readouterr().err
    monkeypatch.setattr(class_page, "_ROOM_FOR_TRACES", 1)
    assert len(data_of(*systems)["voting"]["documents"]) == 1
    assert "1 of the 6 documents" in capsys.readouterr().err
    named = data_of(*systems, "--document", "d5", "--document", "d2", "--without", "s1")["voting"]
    assert [(each["label"], len(each["systems"])) for each in named["documents"]] == [
        ("d5", 2),
        ("d2", 2),
    ]


def test_of_many_systems_any_one_can_be_left_out():
    [document] = data_of(*written(8, 1), "--parts", "voting")["voting"]["documents"]
    assert [len(team.split(",")) for team in document["traces"]] == [8] + [7] * 8


def test_refusals_name_their_cause():
    def refuses(cause, systems=None, **options):
        with pytest.raises(corefviz.CorefError, match=cause):
            corefviz.save("class.html", systems, view="class", **options)

    refuses("parts must be one of", parts="quiz")
    refuses("nowhere", document="nowhere")
    refuses("at most 5,000", written(2, 1, 5001), document="d0")
    refuses("method does not apply", illustration().systems, method="auto")
    Path("apart.txt").write_text("[Mara|m] saw [Oslo|o].")
    refuses("mentions are linked", passage="apart.txt", parts="metrics")
    refuses("a passage is for", passage="apart.txt", parts="learning")
    assert not Path("class.html").exists()
