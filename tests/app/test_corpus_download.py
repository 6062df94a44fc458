"""The Export dialog's merged corpus, and that its command writes the same."""

import shlex
import warnings
from pathlib import Path

import pytest

import corefviz
from corefviz import Corpus
from corefviz.cli.main import main
from corefviz.formats.registry import ONE_FILE_LABELS
from tests.app.client import RefusedError
from tests.app.export_client import ExportClient
from tests.app.reviewing import KEY, STORE, SYSTEMS, ReviewClient, write_files

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path)


def downloaded(dialog, kind=None):
    """By default, in the format that the dialog opens on."""
    kinds = dialog.open("Merge")["corpus"]["kinds"]
    return dialog.make("corpus", kind or kinds[0])


def reproduced(dialog, kind=None):
    made = downloaded(dialog, kind)
    assert main(shlex.split(made["command"])[1:]) == 0
    assert Path(made["file"]).read_bytes() == made["content"], made["command"]
    if made["call"]:
        Path(made["file"]).unlink()
        with warnings.catch_warnings(action="ignore"):
            exec(made["call"], {})
        assert Path(made["file"]).read_bytes() == made["content"], made["call"]
    return made


def test_uploads_without_a_key_leave_merged_in_any_format_with_its_warnings(capsys):
    corefviz.write(SYSTEMS[0], "a.jsonl")
    dialog = ExportClient()
    dialog.upload({file: Path(file).read_bytes() for file in ["a.jsonl", *SYSTEMS[1:]]})
    assert next(iter(dialog.open("Merge"))) == "corpus"
    assert downloaded(dialog)["file"] == "ensemble.jsonlines"
    made = {kind: reproduced(dialog, kind) for kind in ONE_FILE_LABELS}
    assert len(corefviz.read(made["webanno"]["file"])) == 2
    assert reproduced(dialog, "offsets")["file"] == "ensemble.json"
    assert len(corefviz.read("ensemble.json")) == 2
    [warning] = made["conllu"]["notes"]
    assert warning in capsys.readouterr().err


def test_the_settings_count_and_an_unticked_system_lends_nothing():
    corefviz.write(SYSTEMS[0], "a.jsonl")
    for name, file in {"ensemble.conll": SYSTEMS[1], "short.conll": SYSTEMS[2]}.items():
        corefviz.write(Corpus("", corefviz.read(file).documents[:1]), name)
    dialog = ExportClient(["a.jsonl", "ensemble.conll", "short.conll"])
    settings = {"method": "paper", "singletons": "drop", "threshold": -1.5, "match": "head"}
    dialog.choose(left_out=["a"], weights={"short": 2}, settings=settings)
    made = reproduced(dialog)
    start = "corefviz merge ensemble.conll short.conll --method paper --threshold=-1.5"
    assert made["command"].startswith(start)
    assert (made["file"], len(corefviz.read(made["file"]))) == ("ensemble-2.conll", 1)
    dialog.choose(left_out=["a", "short"])
    with pytest.raises(RefusedError, match="two systems"):
        downloaded(dialog)


def test_learned_and_a_given_model_are_reproduced():
    dialog = ExportClient(SYSTEMS, key=KEY, method="learned", threshold=0.5)
    assert "--key key.conll --method learned" in reproduced(dialog)["command"]
    Path("model.json").write_bytes(dialog.make("model", "json")["content"])
    assert "model.json" in reproduced(ExportClient(SYSTEMS, model="model.json"))["command"]


def test_a_review_is_written_with_its_answers_at_the_threshold_on_screen():
    dialog = ReviewClient(corefviz.review(SYSTEMS, STORE))
    dialog.ask("Review", "begin")
    dialog.answer(corefviz.read(KEY), 3)
    dialog.reviewed_merge()
    made = reproduced(dialog)
    assert made["command"].startswith("corefviz review")
    dialog.choose(settings={"threshold": 3})
    strict = downloaded(dialog)
    assert (strict["command"], strict["content"] == made["content"]) == ("", False)
    dialog.widget.close()


def test_the_demo_and_a_reopened_state_are_written_without_a_command():
    dialog = ExportClient()
    made = downloaded(dialog)
    Path(made["file"]).write_bytes(made["content"])
    assert (len(corefviz.read(made["file"])), made["command"]) == (8, "")
    dialog.reopen(ExportClient(SYSTEMS).save())
    assert downloaded(dialog)["command"] == ""
