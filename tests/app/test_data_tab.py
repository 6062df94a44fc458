"""The Data tab's list, its slow work and the Learn tab's corpora, without a browser."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from multiprocessing import active_children
from pathlib import Path
from threading import Event, current_thread

import pytest

import corefviz
from corefviz.app.data import reading
from corefviz.app.data.resolving import unseen_training_texts
from corefviz.app.learn.experiment import corpus_choices
from corefviz.datasets.demo import demo_texts
from corefviz.state.inputs import Input, Inputs
from tests.app.client import RefusedError
from tests.app.data_client import DataClient, parcel, read_input
from tests.browser.drivers import wait_until

BOTH = {
    "sentences": [["a", "b", "c"]],
    "clusters": [[[0, 0], [1, 1]]],
    "predicted_clusters": [[[0, 0], [2, 2]]],
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COREFVIZ_DATA", str(tmp_path / "cache"))
    for name in ("monkey", "dev.gold.txt", "other", "key", "e2e-gold-mentions", "e2e-gold", "gold"):
        marked = "[a|1] [b|1] " + {"key": "[c]", "gold": "[c]", "other": "[c|1]"}.get(name, "c")
        Path(name).write_text(f"# x\n[a|1] [b|1] c\n# y\n{marked}\n")
    Path("both").write_text("\n".join(json.dumps(BOTH | {"doc_key": name}) for name in "xy"))


def listed(*paths):
    return Inputs().adding_all(map(read_input, paths))


def roles(inputs):
    return inputs.key and inputs.key.name, [item.name for item in inputs.systems]


@pytest.mark.parametrize(
    ("batches", "key", "systems", "asked"),
    [
        (["monkey other"], None, ["monkey", "other"], []),
        (["both dev.gold.txt"], "dev.gold", ["both"], []),
        (["other both"], "both", ["other", "both"], []),
        (["both", "key"], "key", ["both"], []),
        (["key", "both"], "key", ["both"], []),
        (["e2e-gold-mentions key"], "key", ["e2e-gold-mentions"], []),
        (["e2e-gold-mentions", "key"], "key", ["e2e-gold-mentions"], []),
        (["e2e-gold other"], None, ["other"], ["e2e-gold"]),
        (["key gold other"], None, ["other"], ["key", "gold"]),
        (["key", "gold"], "key", [], ["gold"]),
    ],
)
def test_a_key_is_guessed_beyond_doubt_or_else_asked_about(batches, key, systems, asked):
    inputs = Inputs()
    for batch in batches:
        inputs = inputs.adding_all(map(read_input, batch.split()))
    assert roles(inputs) == (key, systems)
    assert [item.name for item in inputs.items if item.is_doubtful] == asked


def test_a_former_key_does_not_vote():
    inputs = listed("other", "key", "monkey")
    assert roles(inputs.keyed(None)) == (None, ["other", "monkey"])
    assert roles(inputs.keyed(inputs.items[0].identity)) == ("other", ["monkey"])
    assert roles(inputs.adding_key(read_input("gold"))) == ("gold", ["other", "monkey"])


def test_a_file_can_be_key_and_system_and_is_warned_of_only_if_it_then_votes_its_gold():
    alignment = listed("other", "both").aligned()
    document = alignment.documents[0]
    assert (document.key, document.systems[1]) == ((((0, 0), (1, 1)),), (((0, 0), (2, 2)),))
    assert alignment.notes == ()
    inputs = listed("other", "dev.gold.txt")
    assert "so it votes" in inputs.voting(inputs.key_identity, True).aligned().notes[0]


def test_a_path_read_again_keeps_its_name_and_role_and_drops_what_was_computed_from_it():
    inputs = listed("dev.gold.txt")
    key = inputs.key
    inputs = inputs.renamed(key.identity, " mine ")
    inputs = inputs.adding(Input(key.corpus, resolved_from=key.identity))
    assert (inputs.resolvable, inputs.removing(key.identity).items) == (None, ())
    Path("dev.gold.txt").write_text("[Mended]")
    again = inputs.adding_all([read_input("./dev.gold.txt")])
    assert roles(again) == ("mine", [])
    assert again.key.corpus.documents[0].words == ("Mended",)


@pytest.mark.parametrize(
    ("systems", "key", "expected"),
    [
        (["other", "both"], "both", [("other", True, False), ("both", True, True)]),
        (["other", "other"], None, [("other (1)", True, False), ("other (2)", True, False)]),
        ([], "other", [("other", False, True)]),
        (["absent", "other"], "both", [("other", True, False), ("both", False, True)]),
    ],
)
def test_a_dashboard_lists_what_it_could_read_of_its_arguments(systems, key, expected):
    screen = DataClient(systems, key=key).listed()
    assert [(row["name"], row["isSystem"], row["isKey"]) for row in screen["inputs"]] == expected
    assert len(screen["errors"]) == systems.count("absent")


def test_our_resolvers_never_learn_from_a_text_that_they_resolve():
    train = demo_texts("train")
    renamed = corefviz.Corpus("mine", [replace(train.documents[0], name="new")])
    assert unseen_training_texts(renamed).documents == train.documents[1:]
    with pytest.raises(corefviz.CorefError, match="all the texts that our resolvers learn from"):
        unseen_training_texts(train)


@pytest.mark.usefixtures("real_workers")
def test_cancelling_our_resolvers_ends_their_process():
    others, client = set(active_children()), DataClient(key="other")
    client.ask("Data", "resolve")
    wait_until(lambda: set(active_children()) - others)
    client.ask("Data", "cancel", topic="resolvers")
    assert set(active_children()) <= others
    screen = client.listed()
    assert (len(screen["inputs"]), screen["errors"]) == (1, [])


def test_an_upload_shows_progress_and_can_be_cancelled_or_break_off():
    client, parcels = DataClient(["monkey", "other"]), [parcel("f", 8)]
    topic = client.ask("Data", "beginUpload", items=parcels)
    assert client.ask("Data", "receive", topic=topic, chunk=b"[a")
    client.screen("Data", lambda s: s["tasks"] and s["tasks"][0]["progress"] == 0.25)
    client.ask("Data", "cancel", topic=topic)
    assert not client.ask("Data", "receive", topic=topic, chunk=b"] b c.")
    topic = client.ask("Data", "beginUpload", items=parcels)
    client.ask("Data", "receive", topic=topic, chunk=b"")
    screen = client.listed()
    assert screen["errors"] == ["f: the upload broke off; choose the files again"]
    assert len(screen["inputs"]) == 2


def test_the_good_files_of_a_failed_upload_are_listed_but_not_yet_merged():
    client = DataClient(["monkey", "other"])
    screen = client.upload({"bad": b"\n\xff", "good": Path("other").read_bytes()})
    assert len(screen["inputs"]) == 3
    assert screen["errors"][0].startswith("bad, line 2: this is not UTF-8")
    assert len(client.merged()["menu"]["systems"]) == 2


def test_a_system_keeps_its_tick_and_weight_through_any_edit_of_the_list():
    def voters():
        return [(s["name"], s["chosen"], s["weight"]) for s in client.merged()["menu"]["systems"]]

    client = DataClient(["monkey", "other", "both"])
    client.choose(left_out=["other"], weights={"both": 2})
    client.edit("rename", "other", name="mine")
    client.edit("rename", "both", name="other")
    expected = [("monkey", True, 1), ("mine", False, 1), ("other", True, 2)]
    assert voters() == expected
    client.upload({"key": Path("key").read_bytes()})
    assert voters() == expected


@pytest.mark.parametrize(("name", "kind"), [("out.conll", "file"), ("pasted", "text")])
def test_a_message_tells_inputs_of_one_name_apart(name, kind):
    client = DataClient(["monkey", "other"])
    client.ask("Data", "removeAll")
    client.upload({name: b"# x\n[a|1] b"}, kind)
    problem = client.upload({name: b"# y\n[c|1] d"}, kind)["problem"]
    assert problem.startswith(f"{name} and {name} (2) have no document in common")
    client.edit("remove", f"{Path(name).stem} (2)")
    problem = client.upload({name: b"# x\n[c|1] d"}, kind)["problem"]
    assert problem.startswith(f"{name} (2): document x is another text")
    [error] = client.upload({name: b"# x\n[a|1]\n# x\n[a|1]"}, kind)["errors"]
    assert error.count(name) == 1


def test_the_merge_tab_answers_during_a_read_and_ignores_a_choice_meant_for_earlier_data(
    monkeypatch,
):
    def choose(document):
        client.ask("Merge", "choose", edition=0, changes={"document": document})
        return client.merged()["menu"]["document"]

    client, may_go_on = DataClient(["monkey", "other"]), Event()
    monkeypatch.setattr(
        reading, "read_inputs", lambda path: may_go_on.wait(60) and [read_input(path)]
    )
    client.ask("Data", "addPath", path=' "both" ')
    assert choose("y") == "y"
    may_go_on.set()
    assert len(client.listed()["inputs"]) == 3
    assert choose("x") == "y"


def test_a_cancelled_download_stops_after_the_file_under_way(data, monkeypatch):
    def copy(source, target, _store):
        copiers.append(current_thread())
        may_go_on.wait(60)
        shutil.copyfile(source, target)

    client, may_go_on, copiers = DataClient(["monkey", "other"]), Event(), []
    monkeypatch.setattr("corefviz.datasets.downloads._copy", copy)
    client.ask("Data", "download", name="litbank", mirror=str(data / "litbank"))
    wait_until(lambda: copiers)
    client.ask("Data", "cancel", topic="litbank")
    may_go_on.set()
    copiers[0].join()
    assert len(list(Path("cache/litbank").iterdir())) == 1


def test_learning_takes_the_gold_of_records_with_predictions():
    choices = corpus_choices(corefviz.read("both"))
    for name in ("key", "paths"):
        for part in choices[name].load("both", " both "):
            assert part.documents[0].entities == (((0, 0), (1, 1)),)


def test_a_downloaded_corpus_is_offered_for_learning_in_its_own_split(data):
    assert list(corpus_choices()) == ["demo", "paths"]
    shutil.copytree(data / "gum", "cache/gum")
    assert list(map(len, corpus_choices()["gum"].load("", ""))) == [84, 12]


def test_curves_that_are_not_utf8_are_refused():
    with pytest.raises(RefusedError, match=r"c\.csv, line 2: this is not UTF-8"):
        DataClient(["monkey", "other"]).ask(
            "Learn", "load", content=b"strategy\n\xe9", name="c.csv"
        )


def test_a_script_that_makes_a_dashboard_loads_neither_downloader_nor_matplotlib_and_exits():
    script = (
        "import corefviz, sys; corefviz.dashboard(); "
        "sys.exit('pooch' in sys.modules or 'matplotlib' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=180)
