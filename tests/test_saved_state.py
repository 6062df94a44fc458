import json
from pathlib import Path

import pytest
from corefviz.dashboard.reopening import prepare
from hypothesis import given
from hypothesis import strategies as st

import corefviz
from corefviz import CorefError
from corefviz.cli.main import main
from corefviz.dashboard.sharing.state_file import format_state, parse_state
from tests.dialog import Dialog

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = SAMPLES / "state-1.json"
CONTENT = SAMPLE.read_bytes()
SCREENS = "_screen", "_threshold", "_data", "_learning", "_view"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def sample():
    dialog = Dialog(state=SAMPLE)
    dialog.screen("_data", lambda screen: screen["inputs"])
    dialog.screen("_learning", lambda screen: screen["edition"])
    return dialog


def saved_again(dialog):
    view = dialog.screen("_view")
    del view["identity"]
    return dialog.save(form=dialog.screen("_learning", lambda s: s["edition"])["form"], **view)


def merge_screen(dialog):
    screen = dialog.screen("_screen")
    del screen["menu"]["edition"], screen["answers"]
    return screen


def changed(path, *value):
    """The sample with a value at this path replaced, or else removed."""
    record = holder = json.loads(CONTENT)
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


def test_the_sample_of_version_1_opens_and_saves_to_the_same_bytes(sample):
    menu = sample.screen("_screen")["menu"]
    assert (menu["document"], menu["settings"]["metric"]) == ("storm", "muc")
    assert [(s["weight"], s["chosen"]) for s in menu["systems"]] == [(1, 1), (0.5, 1), (1, 0)]
    assert (sample.widget._threshold, sample.screen("_view")["step"]) == (1, 2)
    assert len(sample.screen("_learning")["experiment"]["curves"]) == 2
    assert saved_again(sample) == CONTENT


def test_files_reopen_with_their_layers_and_report_once_they_are_gone():
    for name in ("<b>名", "gold"):
        Path(f"{name}.conllu").write_bytes((SAMPLES / "harbour.conllu").read_bytes())
    first = Dialog(["<b>名.conllu", "gold.conllu"], key="gold.conllu", votes="continuous")
    layers = corefviz.read("gold.conllu").documents[0].layers
    content = first.save(threshold=0, step=1)
    for file in Path().iterdir():
        file.unlink()
    second = Dialog(state=SAMPLE)
    assert second.reopen(content) is None
    assert merge_screen(second) == merge_screen(first)
    assert second.ask("report") == first.ask("report")
    assert parse_state(content.decode(), "").inputs[1].corpus.documents[0].layers == layers
    assert second.screen("_learning", lambda s: s["edition"] == 2)["experiment"] is None
    assert saved_again(second) == content


def test_the_demo_is_saved_with_its_outputs():
    first = Dialog(document="nature-otter")
    content = first.save()
    assert str(Path(corefviz.__file__).parent).encode() not in content
    record = json.loads(content)
    record["collections"][1]["inputs"][0]["name"] = "older"
    record["selection"]["weights"] = {}
    Path("older.json").write_text(json.dumps(record))
    older = Dialog(state="older.json")
    older.open()
    assert older.make("scores", "md")["needs"] == "corefviz-state.json"
    assert older.reopen(content) is None
    assert merge_screen(older) == merge_screen(first)
    assert saved_again(older) == content
    assert older.make("scores", "md")["needs"] == ""


def test_a_list_that_does_not_line_up_reopens_beside_the_earlier_data():
    first = Dialog(state=SAMPLE)
    first.upload("odd.txt", b"# elsewhere\n[a|1]")
    first.screen("_data", lambda screen: screen["problem"] and not screen["isChecking"])
    content, second = first.save(step=1), Dialog()
    second.upload("dropped.json", content)
    assert "odd.txt" in second.screen("_data", lambda s: s["shown"] == "earlier")["problem"]
    second.screen("_view", bool)
    assert merge_screen(second) == merge_screen(first)
    assert saved_again(second) == content


def test_data_made_in_python_reopens_with_an_empty_document():
    documents = corefviz.Document("a", "xyz", [[(0, 0), (2, 2)]]), corefviz.Document("empty", ())
    first, second = (
        Dialog([corefviz.Corpus(name, documents) for name in "ab"]),
        Dialog(state=SAMPLE),
    )
    assert second.reopen(first.save(step=1)) is None
    assert merge_screen(second) == merge_screen(first)


FIRST_DOCUMENT = "inputs", 0, "documents", 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CONTENT[:900], "s.json, line 19: the saved state is cut off"),
        (CONTENT.replace(b'"shown":', b'"shown"'), "s.json, line 7: the saved state is damaged"),
        (CONTENT.replace(b'"up":2', b'"up":NaN'), "NaN is no number"),
        (b"\x80\x04pickle", "line 1: this is not UTF-8"),
        (b"", "no saved state"),
        (b'{"cells": []}', "no saved state"),
        (b"[" * 100_000, "damaged"),
        (changed(["version"], 2), "version 2, and this corefviz reads only up to 1"),
        (changed(["view", "step"], "3"), "view.step must be integer"),
        (changed(["view", "step"], 99), "step 99 is out of range"),
        (changed(["selection", "settings", "up"]), "selection.settings must contain ['up']"),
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
            changed(["experiment", "rounds", 1, "question", "anaphor"], [0, 99]),
            "rounds[1]: (0, 99)",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_and_changes_nothing(sample, content, message):
    before = [getattr(sample.widget, name) for name in SCREENS]
    refusal = sample.reopen(content)
    assert refusal.startswith("s.json")
    assert message in refusal
    assert [getattr(sample.widget, name) for name in SCREENS] == before


VALUES = st.sampled_from(
    [None, True, -1, 0, 1, 2, 7, 0.5, 1e300, "", "x", "\ud800", [], {}, [0, 1]]
)
DAMAGED = st.one_of(
    st.builds(
        lambda path, value: changed(path, *value),
        st.sampled_from(list(paths(json.loads(CONTENT)))),
        st.lists(VALUES, max_size=1),
    ),
    st.builds(
        lambda at, length, new: CONTENT[:at] + new.encode() + CONTENT[at + length :],
        st.integers(0, len(CONTENT)),
        st.sampled_from([0, 1, 5, len(CONTENT)]),
        st.text('019-[]{},"', max_size=1),
    ),
)


@given(DAMAGED)
def test_a_mutated_file_is_refused_by_name_or_else_works(content):
    try:
        state = prepare(parse_state(content.decode(errors="replace"), "s.json"), "s.json")
    except CorefError as error:
        refusal = str(error)
    else:
        written = format_state(state.saved)
        assert format_state(parse_state(written.decode(), "")) == written
        refusal = Dialog(state=SAMPLE).reopen(written)
        assert refusal is None
        return
    assert refusal.startswith("s.json")


def test_serving_refuses_a_bad_state_before_it_starts(capsys):
    Path("cut.json").write_bytes(CONTENT[:900])
    for arguments, message in (
        (["--state", "cut.json"], "cut.json, line 19"),
        (["--state", "gone.json"], "gone.json: cannot read"),
        (["--state", str(SAMPLE), "a.conll"], "brings its own"),
    ):
        assert main(["serve", "--no-browser", *arguments]) != 0
        assert message in capsys.readouterr().err
    assert "line 19" in Dialog(state="cut.json").screen("_screen")["error"]
    assert "brings its own" in Dialog(state=SAMPLE, metric="muc").screen("_screen")["error"]
