"""Saved states of every version: what they hold, and how a damaged one is refused."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz.app import selection, shell
from corefviz.app.label.labelling import DEMO
from corefviz.app.scratch import scratch_folder
from corefviz.app.sharing import reopening
from corefviz.app.tab import Tab, View
from corefviz.cli.main import main
from corefviz.ensemble.registry import METHODS
from corefviz.ensemble.settings import CHOICES, MergeSettings
from tests.app.client import RefusedError
from tests.app.export_client import ExportClient
from tests.data import SAMPLES

FIRST, SAMPLE, THIRD = (SAMPLES / f"state-{version}.json" for version in (1, 2, 3))
OLD, CONTENT = FIRST.read_bytes(), SAMPLE.read_bytes()


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def sample():
    return ExportClient(state=SAMPLE)


def merge_screen(client):
    return client.merged() | {"edition": 0, "scale": ""}


def holds(whole, part):
    """Whether `whole` has all that `part` has. A later release may add fields."""
    if isinstance(part, dict):
        return all(name in whole and holds(whole[name], each) for name, each in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def changed(path, *value, content=CONTENT):
    """The sample with a value at this path replaced, or else removed."""
    record = holder = json.loads(content)
    for name in path[:-1]:
        holder = holder[name]
    if value:
        holder[path[-1]] = value[0]
    else:
        del holder[path[-1]]
    return json.dumps(record).encode()


def paths(value, path=()):
    inside = value.items() if isinstance(value, dict) else ()
    for name, each in enumerate(value[:2]) if isinstance(value, list) else inside:
        yield (*path, name)
        yield from paths(each, (*path, name))


def test_version_1_opens_whole():
    client, old = ExportClient(state=FIRST), json.loads(OLD)
    menu = client.merged()["menu"]
    assert (menu["document"], menu["settings"]["metric"]) == ("storm", "muc")
    assert [(s["weight"], s["chosen"]) for s in menu["systems"]] == [(1, 1), (0.5, 1), (1, 0)]
    assert client.merged()["threshold"] == 1
    assert len(client.screen("Learn")["experiment"]["curves"]) == 2
    new = json.loads(client.save())
    views = {"Merge": {"step": 2}, "Learn": {"links": 4, "form": old.pop("form")}}
    moved = {"version": 3, "tab": old.pop("view")["tab"], "work": {"Learn": old.pop("experiment")}}
    assert holds(new, old | moved | {"views": views})


def test_version_2_opens_whole(sample):
    new = json.loads(sample.save())
    assert holds(new, json.loads(CONTENT) | {"version": 3})
    assert (new["views"]["Merge"]["place"], new["views"]["Merge"]["pointed"]) == (None, None)
    assert sample.screen("Shell")["opening"]["tab"] == "Compare"
    assert sample.screen("Label")["choice"]["strategy"] == "random"
    sample.ask("Teach", "beginBreaking")
    lesson = sample.screen("Teach", lambda s: s["breaking"] and not s["breaking"]["isBusy"])
    assert [voter["name"] for voter in lesson["breaking"]["voters"][3:]] == ["clone of eager"]


def test_version_3_opens_whole():
    saved = json.loads(ExportClient(state=THIRD).save())
    assert holds(saved, json.loads(THIRD.read_bytes()))
    assert saved["views"]["Merge"]["pointed"]["system"] == "eager"


def test_a_charts_zoom_and_hidden_lines_reopen(sample):
    chart = {"hidden": ["A"], "zoom": [2, 5]}
    places = {
        "Merge": "chart",
        "Learn": "chart",
        "Compare": "sweep",
        "Teach": "sweep",
        "Label": "scores",
    }
    client = ExportClient(state=FIRST)
    client.reopen(sample.save(**{tab: {name: chart} for tab, name in places.items()}))
    views = client.screen("Shell")["opening"]["views"]
    assert [views[tab][name] for tab, name in places.items()] == [chart] * len(places)


def test_a_state_without_labelling_ends_the_session_before_it():
    client = ExportClient(state=FIRST)
    before = client.screen("Label")["choice"], client.save()
    client.ask("Label", "choose", choice=before[0] | {"texts": DEMO, "strategy": "random"})
    assert client.screen("Label")["session"]
    client.reopen(OLD)
    assert client.screen("Label")["session"] is None
    assert (client.screen("Label")["choice"], client.save()) == before


@pytest.mark.parametrize("file", [FIRST, SAMPLE, THIRD], ids=lambda file: file.stem)
def test_a_new_setting_method_and_tab_break_no_state(file, monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class Later(MergeSettings):
        is_strict: bool = False

    class LaterView(View):
        zoom: int = 3

    class LaterTab(Tab):
        name, view_type = "Later", LaterView

    before = json.loads(ExportClient(state=file).save())
    for module in (selection, reopening, corefviz.ensemble.settings):
        monkeypatch.setattr(module, "MergeSettings", Later)
    monkeypatch.setitem(METHODS, "later", METHODS["majority"])
    monkeypatch.setitem(CHOICES, "method", tuple(METHODS))
    monkeypatch.setattr(shell, "TABS", (*shell.TABS, LaterTab))
    client = ExportClient()
    client.reopen(file.read_bytes())
    after = json.loads(client.save())
    assert holds(after, before)
    assert after["selection"]["settings"]["is_strict"] is False
    assert after["views"]["Later"] == {"zoom": 3}
    client.choose(settings={"method": "later"})
    client.reopen(content := client.save())
    assert client.save() == content


def test_files_reopen_with_their_layers_and_report_once_they_are_gone():
    for name in ("<b>名", "gold"):
        Path(f"{name}.conllu").write_bytes((SAMPLES / "harbour.conllu").read_bytes())
    first = ExportClient(["<b>名=<b>名.conllu", "b=gold.conllu"], key="b=gold.conllu")
    layers = corefviz.read("gold.conllu").documents[0].layers
    content = first.save(Merge={"step": 1})
    for file in Path().iterdir():
        file.unlink()
    second = ExportClient(state=FIRST)
    second.reopen(content)
    assert merge_screen(second) == merge_screen(first)
    assert second.ask("Data", "report") == first.ask("Data", "report")
    assert second.shell.workspace.inputs.key.corpus.documents[0].layers == layers
    assert second.screen("Learn")["experiment"] is None
    assert second.save() == content


def test_the_demo_is_saved_with_its_outputs():
    first = ExportClient()
    first.choose(collection=2, document="nature-otter")
    content = first.save()
    assert str(Path(corefviz.__file__).parent).encode() not in content
    record = json.loads(content)
    record["collections"][2]["inputs"][0]["name"] = "older"
    record["selection"]["weights"] = {}
    Path("older.json").write_text(json.dumps(record))
    older = ExportClient(state="older.json")
    older.open()
    assert older.make("scores", "md")["needs"] == "corefviz-state.json"
    older.reopen(content)
    assert merge_screen(older) == merge_screen(first)
    assert older.save() == content
    assert older.make("scores", "md")["needs"] == ""


def test_a_list_that_does_not_line_up_reopens_beside_the_earlier_data():
    first, second = ExportClient(state=SAMPLE), ExportClient()
    assert first.upload({"odd.txt": b"# elsewhere\n[a|1]"})["problem"]
    content = first.save()
    screen = second.upload({"dropped.json": content})
    assert (screen["shown"], "odd.txt" in screen["problem"]) == ("earlier", True)
    assert merge_screen(second) == merge_screen(first)
    assert second.save() == content


def test_data_made_in_python_reopens_with_an_empty_document():
    documents = corefviz.Document("a", "xyz", [[(0, 0), (2, 2)]]), corefviz.Document("empty", ())
    first = ExportClient([corefviz.Corpus(name, documents) for name in "ab"])
    second = ExportClient(state=SAMPLE)
    second.reopen(first.save(Merge={"step": 1}))
    assert merge_screen(second) == merge_screen(first)


FIRST_DOCUMENT = "inputs", 0, "documents", 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (OLD[:900], "s.json, line 19: the saved state is cut off"),
        (OLD.replace(b'"shown":', b'"shown"'), "s.json, line 7: the saved state is damaged"),
        (OLD.replace(b'"up":2', b'"up":NaN'), "NaN is no number"),
        (b"\x80\x04pickle", "line 1: this is not UTF-8"),
        (b"", "no saved state"),
        (b'{"cells": []}', "no saved state"),
        (b"[" * 100_000, "damaged"),
        (changed(["version"], 4), "version 4, and this corefviz reads only up to 3"),
        (
            changed(["views", "Merge", "place", "last"], 99, content=THIRD.read_bytes()),
            "(0, 99) is not a span",
        ),
        (changed(["view", "step"], "3", content=OLD), "at view.step: Expected int, got str"),
        (changed(["views", "Merge", "step"], "3"), "at views.Merge.step: Expected int"),
        (changed(["views", "Compare", "sort"], "x"), "Compare: sort must be"),
        (changed(["views", "Teach", "example"], 99), "there is no example 99"),
        (changed(["work", "Teach", "intruders", 0, "original"], 3), "one of the 3 systems"),
        (changed(["views", "Later"], {}), "no tab named Later; a later one may"),
        (changed(["selection", "settings", "later"], 1), "no setting named later"),
        (changed(["selection", "settings", "up"], "2"), "at settings.up: Expected"),
        (changed(["selection", "settings", "method"], "x"), "method must be"),
        (changed(["views", "Merge", "step"], 99), "step 99 is out of range"),
        (changed(["selection", "settings", "up"], content=OLD), "missing required field up"),
        (changed(["selection", "document"], "x"), "no document named x"),
        (changed(["selection", "left_out"], ["x"]), "no system named x"),
        (changed(["selection", "collection"], 1), "no collection 1"),
        (changed([*FIRST_DOCUMENT, "entities"], [[[0, 99]]]), "(0, 99) is not a span"),
        (changed([*FIRST_DOCUMENT, "gold"], [[[2, 1]]]), "(2, 1) is not a span"),
        (changed([*FIRST_DOCUMENT, "text"], 9), "inputs[0]: document harbour: there is no text 9"),
        (changed([*FIRST_DOCUMENT, "text"], 1), "harbour"),
        (changed(["inputs", 0, "is_key"], True), "more than one is the key"),
        (changed(["inputs", 0, "name"], "eager"), "named eager already"),
        (changed(["texts", 0, "spaced"], [True]), "1 values in spaced"),
        (changed(["shown"], "demo"), "there must be collections"),
        (
            changed(["work", "Learn", "rounds", 1, "question", "anaphor"], [0, 99]),
            "rounds[1]: (0, 99)",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_and_changes_nothing(sample, content, message):
    before = sample.save()
    with pytest.raises(RefusedError, match=r"^s\.json") as refusal:
        sample.reopen(content)
    assert message in str(refusal.value)
    assert sample.save() == before


VALUES = st.sampled_from(
    [None, True, -1, 0, 1, 2, 7, 0.5, 1e300, "", "x", "\ud800", [], {}, [0, 1]]
)


def damaged(content):
    return st.builds(
        lambda path, value: changed(path, *value, content=content),
        st.sampled_from(list(paths(json.loads(content)))),
        st.lists(VALUES, max_size=1),
    ) | st.builds(
        lambda at, length, new: content[:at] + new.encode() + content[at + length :],
        st.integers(0, len(content)),
        st.sampled_from([0, 1, 5, len(content)]),
        st.text('019-[]{},"', max_size=1),
    )


@pytest.fixture(scope="module")
def reused():
    return ExportClient(state=SAMPLE)


@given(content=damaged(OLD) | damaged(CONTENT) | damaged(THIRD.read_bytes()))
def test_a_mutated_file_is_refused_by_name_or_else_works(reused, content):
    try:
        reused.reopen(content)
    except RefusedError as error:
        refusal = str(error)
    else:
        assert "fault of its own" not in reused.merged()["error"]
        reused.reopen(written := reused.save())
        assert (reused.save(), reused.failures) == (written, [])
        return
    assert refusal.startswith("s.json")


def test_serving_refuses_a_bad_state_before_it_starts(capsys):
    Path("cut.json").write_bytes(OLD[:900])
    for arguments, message in (
        (["--state", "cut.json"], "cut.json, line 19"),
        (["--state", "gone.json"], "gone.json: cannot read"),
        (["--state", str(SAMPLE), "a.conll"], "brings its own"),
    ):
        assert main(["serve", "--no-browser", *arguments]) != 0
        assert scratch_folder().is_dir()
        assert message in capsys.readouterr().err
    assert "line 19" in ExportClient(state="cut.json").merged()["error"]
    assert "brings its own" in ExportClient(state=SAMPLE, metric="muc").merged()["error"]
