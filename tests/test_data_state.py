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
from corefviz.dashboard.learn.state import LearnState

import corefviz
from corefviz.dashboard.data import state as data_state
from corefviz.dashboard.data.own_resolvers import unseen_training_texts
from corefviz.dashboard.inputs import Input, Inputs
from corefviz.dashboard.learn.corpora import corpus_choices
from corefviz.dashboard.reading import read_path
from corefviz.datasets.demo import demo_texts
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
    for name in ("monkey", "dev.gold.txt", "other"):
        Path(name).write_text("# x\n[a|1] [b|1] c\n# y\n[a|1] [b|1] c\n")
    Path("both").write_text("\n".join(json.dumps(BOTH | {"doc_key": name}) for name in "xy"))


class Tab:
    """Speaks to a dashboard as the browser does."""

    def __init__(self, *systems, **options):
        self.widget, self.answers = corefviz.dashboard(list(systems), **options), []
        self.widget.send = lambda message: self.answers.append(message["answer"])

    def ask(self, request, /, *buffers, **details):
        self.widget._receive(None, {"name": request, "details": details, "id": ""}, buffers)
        return self.answers[-1]

    def screen(self, until=lambda _: True):
        wait_until(lambda: until(json.loads(self.widget._data)))
        return json.loads(self.widget._data)


def listed(*paths):
    return Inputs().adding_all(map(read_path, paths))


def roles(inputs):
    return inputs.key and inputs.key.name, [item.name for item in inputs.systems]


def test_a_key_is_guessed_from_its_name_or_its_gold_but_never_replaces_one():
    assert roles(listed("monkey", "other")) == (None, ["monkey", "other"])
    assert roles(listed("both", "dev.gold.txt")) == ("dev.gold", ["both"])
    assert roles(listed("other", "both")) == ("both", ["other", "both"])
    assert listed("both").adding_all([read_path("dev.gold.txt")]).key.name == "both"


def test_a_file_can_be_key_and_system_and_is_warned_of_only_if_it_then_votes_its_gold():
    alignment = listed("other", "both").aligned()
    document = alignment.documents[0]
    assert (document.key, document.systems[1]) == ((((0, 0), (1, 1)),), (((0, 0), (2, 2)),))
    assert alignment.notes == ()
    inputs = listed("other", "dev.gold.txt")
    assert "so it votes" in inputs.voting(inputs.key_identity, True).aligned().notes[0]
    assert roles(inputs.keyed(None)) == (None, ["other", "dev.gold"])


def test_a_path_read_again_keeps_its_name_and_role_and_drops_what_was_computed_from_it():
    inputs = listed("dev.gold.txt")
    key = inputs.key
    inputs = inputs.renamed(key.identity, " mine ")
    inputs = inputs.adding(Input(key.corpus, resolved_from=key.identity))
    assert (inputs.resolvable, inputs.removing(key.identity).items) == (None, ())
    Path("dev.gold.txt").write_text("[Mended]")
    again = inputs.adding_all([read_path(' "./dev.gold.txt" ')])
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
    screen = Tab(*systems, key=key).screen()
    assert [(row["name"], row["isSystem"], row["isKey"]) for row in screen["inputs"]] == expected
    assert len(screen["errors"]) == systems.count("absent")


def test_our_resolvers_never_learn_from_a_text_that_they_resolve():
    train = demo_texts("train")
    renamed = corefviz.Corpus("mine", [replace(train.documents[0], name="new")])
    assert unseen_training_texts(renamed).documents == train.documents[1:]
    with pytest.raises(corefviz.CorefError, match="all the texts that our resolvers learn from"):
        unseen_training_texts(train)


def test_cancelling_our_resolvers_ends_their_process():
    others, tab = set(active_children()), Tab(key="other")
    tab.ask("resolve")
    wait_until(lambda: set(active_children()) - others)
    tab.ask("cancel_task", task=tab.screen(lambda s: s["tasks"])["tasks"][0]["identity"])
    assert set(active_children()) <= others
    screen = tab.screen(lambda s: not s["tasks"])
    assert (len(screen["inputs"]), screen["errors"]) == (1, [])


def test_an_upload_shows_progress_and_can_be_cancelled_or_break_off():
    tab, parcels = Tab("monkey", "other"), [{"name": "f", "isFolder": False, "files": [("f", 8)]}]
    task = tab.ask("begin_upload", parcels=parcels)
    assert tab.ask("chunk", b"[a", task=task)
    tab.screen(lambda s: s["tasks"] and s["tasks"][0]["progress"] == 0.25)
    tab.ask("cancel_task", task=task)
    assert not tab.ask("chunk", b"] b c.", task=task)
    tab.ask("chunk", task=tab.ask("begin_upload", parcels=parcels))
    screen = tab.screen(lambda s: s["errors"] and not s["tasks"])
    assert screen["errors"] == ["f: the upload broke off; choose the files again"]
    assert len(screen["inputs"]) == 2


def test_the_good_files_of_a_failed_upload_are_listed_but_not_yet_merged():
    tab, good = Tab("monkey", "other"), Path("other").read_bytes()
    sizes = {"bad": 2, "good": len(good)}
    parcels = [{"name": n, "isFolder": False, "files": [(n, size)]} for n, size in sizes.items()]
    tab.ask("chunk", b"\n\xff" + good, task=tab.ask("begin_upload", parcels=parcels))
    screen = tab.screen(lambda s: len(s["inputs"]) == 3 and not s["isChecking"])
    assert screen["errors"][0].startswith("bad, line 2: this is not UTF-8")
    assert len(json.loads(tab.widget._screen)["menu"]["systems"]) == 2


def test_the_merge_tab_answers_during_a_read_and_ignores_a_choice_meant_for_earlier_data(
    monkeypatch,
):
    def choose(document):
        tab.ask("choose", request="", edition=0, changes={"document": document})
        return json.loads(tab.widget._screen)["menu"]["document"]

    tab, may_go_on = Tab("monkey", "other"), Event()
    slow = data_state, "read_path"
    monkeypatch.setattr(*slow, lambda path: may_go_on.wait(60) and read_path(path))
    tab.ask("add_path", path="both")
    assert choose("y") == "y"
    may_go_on.set()
    tab.screen(lambda s: len(s["inputs"]) == 3 and not s["isChecking"])
    assert choose("x") == "y"


def test_a_cancelled_download_stops_after_the_file_under_way(data, monkeypatch):
    def copy(source, target, _store):
        copiers.append(current_thread())
        may_go_on.wait(60)
        shutil.copyfile(source, target)

    tab, may_go_on, copiers = Tab("monkey", "other"), Event(), []
    monkeypatch.setattr("corefviz.datasets.downloads._copy", copy)
    tab.ask("download", name="litbank", mirror=str(data / "litbank"))
    [task] = tab.screen(lambda s: s["tasks"] and copiers)["tasks"]
    tab.ask("cancel_task", task=task["identity"])
    may_go_on.set()
    copiers[0].join()
    assert len(list(Path("cache/litbank").iterdir())) == 1


def test_learning_takes_the_gold_of_records_with_predictions():
    choices = corpus_choices(corefviz.read("both"))
    for name in ("key", "paths"):
        for part in choices[name].load({"train": "both", "test": " both "}):
            assert part.documents[0].entities == (((0, 0), (1, 1)),)


def test_a_downloaded_corpus_is_offered_for_learning_in_its_own_split(data):
    assert list(corpus_choices()) == ["demo", "paths"]
    shutil.copytree(data / "gum", "cache/gum")
    assert list(map(len, corpus_choices()["gum"].load({}))) == [84, 12]


def test_curves_that_are_not_utf8_are_refused():
    state = LearnState(corpus_choices())
    state.load(b"strategy\n\xe9", "c.csv")
    assert state.error.startswith("c.csv, line 2: this is not UTF-8")


def test_a_script_that_makes_a_dashboard_loads_no_downloader_and_exits():
    script = "import corefviz, sys; corefviz.dashboard(); sys.exit('pooch' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True, timeout=180)
