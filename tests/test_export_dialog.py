"""What the Export dialog makes, and that its command and its call make the same."""

import csv
import shlex
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import corefviz
from corefviz.cli.main import main
from corefviz.export.latex_text import latex_text
from corefviz.jobs.workers import Workers
from tests.comparing import noisy_corpus
from tests.dialog import Dialog

CURVES = (Path(__file__).parent / "samples" / "curves-1.csv").read_bytes()
NOISE = {"50%_& <b>": 0.1, "-b": 0.2, "系统": 0.3, "key": 0}
*SYSTEMS, KEY = [f"{name}.conll" for name in NOISE]


class OneThread(ThreadPoolExecutor):
    """Worker processes would take longer to start than to do these comparisons."""

    size, result = 1, staticmethod(Future.result)

    def __init__(self, step):
        super().__init__(self.size)
        self.submit, self.stop = partial(self.submit, step), self.shutdown


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Workers, "start", lambda _, step, most: OneThread(step))
    for name, noise in NOISE.items():
        corefviz.write(noisy_corpus(name, noise, documents=3), f"{name}.conll")


def reproduced(dialog, name, kind, **options):
    made = dialog.make(name, kind, **options)
    assert made.get("error") is None
    if made["needs"]:
        Path(made["needs"]).write_bytes(dialog.ask("export_needed", visit="", file=made["needs"]))
    file = Path(made["file"])
    assert main(shlex.split(made["command"])[1:]) == 0
    assert file.read_bytes() == made["content"], made["command"]
    file.unlink()
    exec(made["call"], {})
    assert file.read_bytes() == made["content"], made["call"]
    assert made["signature"].startswith("corefviz:")
    return made


@pytest.mark.filterwarnings("ignore:the font lacks")
def test_every_view_of_the_merge_tab_is_reproduced_from_its_files():
    dialog = Dialog(SYSTEMS, key=KEY)
    settings = {"up": 3, "down": -0.5, "singletons": "drop"}
    dialog.choose(document="text 1", left_out=["-b"], weights={"系统": 2}, settings=settings)
    offers = dialog.open(threshold=-1)
    assert len(offers) == 10
    for name, offer in list(offers.items())[:-1]:
        made = reproduced(dialog, name, min({"csv", "html", "svg"} & {*offer["kinds"]}))
        assert "threshold:-1|up:3|down:-0.5|weights:1,2" in made["signature"]
        assert KEY in made["command"]
    assert "--step 3" in made["command"]


def test_the_demo_is_reproduced_at_a_chosen_width():
    dialog = Dialog()
    dialog.open()
    assert dialog.make("text", "svg")["width"] == "column"
    made = reproduced(dialog, "strip", "png", width="column", step="9,2")
    assert (made["width"], made["needs"]) == ("column", "")


def test_every_table_of_the_compare_tab_is_reproduced():
    dialog = Dialog(SYSTEMS, key=KEY, singletons="drop")
    dialog.choose(left_out=["系统"])
    dialog.ask("compare_open", is_open=True)
    for name, offer in list(dialog.open(tab="Compare").items())[:-1]:
        reproduced(dialog, name, offer["kinds"][1])
    entries = [each["name"] for each in dialog.screen("_comparison")["study"]["methods"]["entries"]]
    for entry in ("Equal votes, tuned", "CSPA"):
        dialog.open(tab="Compare", entry=entries.index(entry))
        assert entry.encode() in reproduced(dialog, "documents", "md")["content"]


def test_curves_are_reproduced_from_the_file_that_the_dialog_offers():
    dialog = Dialog()
    assert "no curves yet" in dialog.open(tab="Learn")["learning"]["obstacle"]
    dialog.ask("load", CURVES, name="mine.csv")
    dialog.open(tab="Learn")
    for name, kind in {
        "learning-muc": "pdf",
        "learning-table": "tex",
        "learning-page": "html",
    }.items():
        assert reproduced(dialog, name, kind)["needs"] == "curves.csv"


def test_data_that_no_file_holds_is_reproduced_from_the_saved_state():
    dialog = Dialog()
    for count, file in enumerate([KEY, *SYSTEMS], 1):
        dialog.upload(file, Path(file).read_bytes())
        data = dialog.screen(
            "_data", lambda s, n=count: len(s["inputs"]) == n and not s["isChecking"]
        )
    dialog.open()
    assert "uploaded" in reproduced(dialog, "scores", "md")["remark"]
    dialog.ask("rename", identity=data["inputs"][1]["identity"], name="mine")
    dialog.screen("_screen", lambda screen: screen["menu"]["systems"][0]["name"] == "mine")
    dialog.open()
    made = reproduced(dialog, "scores", "md")
    assert made["needs"] == "corefviz-state.json"
    assert b"| mine |" in made["content"]


def test_a_file_that_has_changed_is_not_named():
    dialog = Dialog(SYSTEMS, key=KEY)
    corefviz.write(noisy_corpus("other", 0.5, documents=3), SYSTEMS[0])
    dialog.open()
    assert reproduced(dialog, "walk", "html")["needs"] == "corefviz-state.json"


def test_what_cannot_be_made_is_explained():
    dialog = Dialog(SYSTEMS)
    blocked = [name for name, offer in dialog.open().items() if "key" in offer["obstacle"]]
    assert blocked == ["score-curve", "scores", "all-scores"]
    assert "needs a key" in dialog.make("scores", "csv")["error"]
    assert "out of range" in dialog.make("text", "pdf", step="999")["error"]
    assert "whole numbers" in dialog.make("text", "pdf", words="x")["error"]
    dialog.choose(left_out=["-b", "系统"])
    dialog.open()
    assert "two systems" in dialog.make("text", "pdf")["error"]


def test_the_teach_and_data_tabs_export_their_tables():
    def rows(name):
        return list(csv.DictReader(dialog.make(name, "csv")["content"].decode().splitlines()))

    dialog = Dialog(SYSTEMS, key=KEY)
    dialog.open(tab="Data")
    assert [rows("report")[0][c] for c in ("Role", "Documents", "Tokens")] == ["key", "3", "72"]
    dialog.ask("begin_breaking")
    dialog.ask("add_intruder", kind="clone", original=2)
    dialog.open(tab="Teach")
    default = rows("breaking")[0]
    shown = [dict(v["sweep"])[0] for v in dialog.screen("_teaching")["equal"]]
    assert [float(default["Before"]), float(default["After"])] == shown


def test_matplotlib_waits_for_the_first_export():
    code = "import sys, corefviz; corefviz.dashboard(); sys.exit('matplotlib' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_latex_breaks_long_words_at_their_punctuation():
    assert latex_text("cort-multigraph ≈", 24) == r"cort-multigraph $\approx$"
    assert latex_text("cort-multigraph", 14) == r"cort-\allowbreak{}multigraph"
    assert latex_text("abc", 2) == r"a\allowbreak{}b\allowbreak{}c"
