"""The dashboard's profiles and saved models."""

import json
import shlex
import time
from functools import partial
from pathlib import Path
from threading import Event

import pytest

import corefviz
from corefviz import Corpus
from corefviz.cli.main import main
from corefviz.datasets.demo import unequal_demo
from corefviz.model.progress import report
from tests.app.export_client import ExportClient
from tests.app.reviewing import ReviewClient
from tests.data import shuffled

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
SOUND = ["sieve.conll", "ranker.conll"]
UNEQUAL = [*SOUND, "noise.conll"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, demo = tmp_path_factory.mktemp("keyless"), unequal_demo()
    noise = Corpus("noise", tuple(map(shuffled, demo.key)))
    corpora = (demo.systems[1], demo.systems[3], noise, demo.key)
    for corpus, file in zip(corpora, [*UNEQUAL, "key.conll"], strict=True):
        corefviz.write(Corpus(file, corpus.documents[:3]), folder / file)
    fitting = {"method": "learned", "singletons": "drop", "threshold": 0.5}
    systems = [folder / file for file in UNEQUAL]
    corefviz.merge(systems, key=folder / "key.conll", save_model=folder / "m.json", **fitting)
    return folder


@pytest.fixture(autouse=True)
def in_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)


def method(client):
    return client.merged()["menu"]["settings"]["method"]


def upload(client, *files):
    return client.upload({file: Path(file).read_bytes() for file in files})


def remade(exported):
    main(shlex.split(exported["command"])[1:])
    return Path(exported["file"]).read_bytes()


def test_the_data_tab_profiles_the_systems():
    told = ExportClient(UNEQUAL).ask("Data", "profiles")
    assert [bool(row["remarks"]) for row in told["systems"]] == [False, False, True]
    assert "review of 25 answers" in told["legend"]


def test_the_model_on_offer_is_the_one_that_its_command_fits():
    client = ExportClient(UNEQUAL, key="key.conll", method="learned", singletons="drop")
    client.choose(settings={"threshold": 0.5})
    client.open()
    exported = client.make("model", "json")
    assert exported["content"] == remade(exported) == Path("m.json").read_bytes()


@pytest.mark.parametrize("way", ["argument", "path", "upload", "mixed"])
def test_a_model_needs_no_key_and_exports_match_the_screen(way):
    client = ExportClient(UNEQUAL, model="m.json") if way == "argument" else ExportClient(UNEQUAL)
    if way == "path":
        client.ask("Data", "addPath", path="m.json")
    elif way == "upload":
        client.ask("Data", "removeAll")
        upload(client, *UNEQUAL, "m.json")
    elif way == "mixed":
        upload(client, "m.json")
    assert client.listed()["model"]["problem"] == ""
    screen, wanted = client.merged(), corefviz.trace(UNEQUAL, model="m.json")
    assert (screen["threshold"], screen["menu"]["settings"]["singletons"]) == (0.5, "drop")
    assert screen["trace"]["trust"] == [[each.link, each.mention] for each in wanted.trust]
    client.choose(settings={"singletons": "keep", "threshold": 0})
    client.open()
    exported = client.make("merges", "csv", step="1-9")
    assert bool(exported["needs"]) == (way == "mixed")
    Path("corefviz-state.json").write_bytes(client.save())
    assert remade(exported) == exported["content"]


def test_a_state_carries_the_model_and_removing_it_gives_auto():
    first, second = ExportClient(UNEQUAL, model="m.json"), ExportClient()
    second.reopen(state := first.save())
    assert second.merged()["trace"] == first.merged()["trace"]
    assert json.loads(second.save())["model"] == json.loads(state)["model"]
    second.ask("Data", "removeModel")
    assert (second.listed()["model"], method(second)) == (None, "auto")


def test_a_model_that_is_damaged_or_of_other_systems_is_refused():
    client = ExportClient(SOUND, model="m.json")
    assert "noise is missing" in client.merged()["error"]
    assert "noise is missing" in client.listed()["model"]["problem"]
    [error] = client.upload({"cut.json": Path("m.json").read_bytes()[:500]})["errors"]
    assert error.startswith("cut.json, line ")
    assert "cut short" in error
    upload(client, "noise.conll")
    assert client.merged()["menu"]["model"] == "m.json"
    assert client.merged()["trace"]


def test_data_and_compare_tell_of_another_scheme():
    key = corefviz.demo().key
    linked = [d.with_entities([e for e in d.entities if len(e) > 1]) for d in key]
    client = ExportClient([Corpus(name, tuple(linked)) for name in "ab"], key=key)
    [note] = client.ask("Data", "profiles")["schemes"]
    assert note.startswith("a and b follow another scheme than the key")
    client.ask("Compare", "setOpen", isOpen=True)
    assert client.screen("Compare", lambda s: s["study"]["schemes"])["study"]["schemes"] == [note]
    client.widget.close()


def test_another_choice_stops_a_search_at_its_next_report(monkeypatch):
    client, stopped = ExportClient(SOUND), Event()
    client.choose(settings={"method": "paper"})

    def run_for_ever(_):
        monkeypatch.undo()
        try:
            while True:
                report(0.25)
                time.sleep(0.01)
        finally:
            stopped.set()

    monkeypatch.setattr("corefviz.ensemble.search.Kernel.run", run_for_ever)
    choose = partial(client.ask, "Merge", "choose", edition=client.merged()["edition"])
    choose(changes={"settings": {"metric": "muc"}})
    assert client.screen("Merge", lambda s: s["underway"])["underway"]["share"] == 0.25
    choose(changes={"settings": {"metric": "bcub"}})
    assert client.merged()["trace"]
    assert stopped.is_set()


@pytest.fixture
def reviewed(tmp_path):
    client = ReviewClient(corefviz.review(UNEQUAL, tmp_path / "answers.sqlite"))
    client.ask("Review", "begin")
    client.answer(corefviz.read("key.conll"), 1)
    assert client.reviewed_merge()["menu"]["settings"]["method"] == "reviewed"
    yield client
    client.widget.close()


def resumed(client):
    """The method, once the review has gone on after a change of the inputs."""
    client.merged()
    client.ask("Review", "begin")
    client.session()
    assert client.reviewed_merge()["menu"]["methods"][-1]["name"] == "reviewed"
    return method(client)


def test_a_review_that_goes_on_yields_to_a_model_until_the_next_answer(reviewed):
    reviewed.edit("rename", "noise", name="static")
    assert resumed(reviewed) == "reviewed"
    reviewed.edit("rename", "static", name="noise")
    upload(reviewed, "m.json")
    assert resumed(reviewed) == "learned"
    reviewed.answer(corefviz.read("key.conll"), 1)
    assert resumed(reviewed) == "reviewed"


@pytest.mark.parametrize("files", [SOUND, UNEQUAL])
def test_a_reviews_answers_go_with_its_inputs(reviewed, files):
    reviewed.ask("Data", "removeAll")
    reviewed.merged()
    upload(reviewed, *files)
    assert method(reviewed) == "auto"


def test_a_saved_states_answers_stay_when_a_key_is_added(reviewed):
    trace = reviewed.reviewed_merge()["trace"]
    reopened = ExportClient()
    reopened.reopen(reviewed.save())
    upload(reopened, "key.conll")
    assert reopened.merged()["menu"]["settings"]["method"] == "reviewed"
    assert reopened.merged()["trace"]["merges"] == trace["merges"]
