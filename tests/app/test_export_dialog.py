"""What the Export dialog makes, and that its command and its call make the same."""

import csv
import re
import shlex
from pathlib import Path

import pytest

import corefviz
from corefviz.cli.main import main
from corefviz.figures.tables.latex import latex_text
from tests.app.client import RefusedError
from tests.app.export_client import ExportClient
from tests.data import SAMPLES
from tests.experiments.comparing import noisy_corpus
from tests.figures.printed import words_of

CURVES = (SAMPLES / "curves-1.csv").read_bytes()
NOISE = {"50%_& <b>": 0.1, "-b": 0.2, "系统": 0.3, "key": 0}
*SYSTEMS, KEY = [f"{name}.conll" for name in NOISE]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, noise in NOISE.items():
        corefviz.write(noisy_corpus(name, noise, documents=3), f"{name}.conll")


def reproduced(dialog, name, kind, **options):
    made = dialog.make(name, kind, **options)
    if made["needs"]:
        Path(made["needs"]).write_bytes(
            dialog.ask("Export", "needed", opening="", file=made["needs"])
        )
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
    dialog = ExportClient(SYSTEMS, key=KEY, method="paper")
    settings = {"up": 3, "down": -0.5, "singletons": "drop", "threshold": -1}
    dialog.choose(document="text 1", left_out=["-b"], weights={"系统": 2}, settings=settings)
    offers = dialog.open(Merge={"step": 3})
    assert len(offers) == 12
    for name, offer in list(offers.items())[1:-2]:
        made = reproduced(dialog, name, min({"csv", "html", "svg"} & {*offer["kinds"]}))
        assert "threshold:-1|up:3|down:-0.5|weights:1,2" in made["signature"]
        assert KEY in made["command"]
    assert "--step 3" in made["command"]
    made = reproduced(dialog, "class", "html", parts="metrics, voting", documents="text 2")
    assert "--parts voting --documents 'text 2' --threshold=-1" in made["command"]
    made = reproduced(dialog, "text", "svg", all_entities="yes", no_note="yes")
    assert "--all-entities --no-note" in made["command"]


@pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
def test_every_view_can_be_made_of_a_mention_that_no_system_found():
    filler = "Rain fell. " * 100
    Path("out.txt").write_text(f"[Mara|a] lost [her|a] way. {filler} Zora left. {filler}")
    Path("copy.txt").write_text(Path("out.txt").read_text())
    dialog = ExportClient(["out.txt", "copy.txt"])
    pointed = {"spans": [[305, 305, ""]], "system": "out", "finding": ""}
    offers = dialog.open(Merge={"step": 1, "pointed": pointed})
    for name in ("text", "strip", "walk", "entities", "tree"):
        made = dialog.make(name, min({"html", "svg"} & {*offers[name]["kinds"]}))
        assert ("--words 306-308" in made["command"]) == (name != "tree")


def test_the_demo_is_reproduced_at_a_chosen_width():
    dialog = ExportClient(document="The last crossing")
    dialog.open()
    assert dialog.make("text", "svg")["width"] == "column"
    made = reproduced(dialog, "strip", "png", width="column", step="9,2")
    assert (made["width"], made["needs"]) == ("column", "")


@pytest.mark.parametrize(
    ("collection", "system", "needs"),
    [(0, b"tag-ranker", "corefviz-state.json"), (2, b"pair-tree", "")],
)
def test_each_set_of_resolvers_on_the_demo_s_texts_is_reproduced(collection, system, needs):
    dialog = ExportClient()
    dialog.choose(collection=collection, document="nature-otter")
    dialog.open()
    made = reproduced(dialog, "scores", "md")
    assert (system in made["content"], made["needs"]) == (True, needs)
    Path("saved.json").write_bytes(dialog.save())
    corefviz.save("again.md", "saved.json", view="scores", document="nature-otter", method="paper")
    assert Path("again.md").read_bytes() == made["content"]


def test_every_table_of_the_compare_tab_is_the_one_on_screen_and_is_reproduced():
    dialog = ExportClient(SYSTEMS, key=KEY, singletons="drop")
    dialog.choose(left_out=["系统"])
    dialog.ask("Compare", "setOpen", isOpen=True)
    offers = list(dialog.open("Compare").keys() - {"state", "documents"})
    tables = {name: reproduced(dialog, name, "csv")["table"] for name in sorted(offers)}
    study = dialog.compared()["identity"]
    chosen = {"study": study, "baseline": "", "metric": "mela"}
    split = dialog.ask("Compare", "breakdown", splitting={"by": "kind"}, **chosen)
    shown = {"breakdown": split["scores"], "errors-by-class": split["errors"]}
    shown["gains"] = dialog.ask("Compare", "gains", **chosen)
    # As CSV, a team's tables have more columns than the screen has room for.
    shown |= {name: tables[name] for name in offers if name.startswith("agreement-")}
    assert tables == {
        name: shown.get(name) or dialog.ask("Compare", "table", study=study, name=name)
        for name in offers
    }
    for entry, sort in (("Equal votes, tuned", "-document"), ("CSPA", "gain")):
        dialog.open("Compare", Compare={"ensemble": entry, "sort": sort})
        made = reproduced(dialog, "documents", "md")
        assert entry.encode() in made["content"]
        assert made["table"] == dialog.ask(
            "Compare", "documents", study=study, entry=entry, sort=sort
        )
    dialog.open("Compare", Compare={"score": "muc"})
    assert "--score muc" in reproduced(dialog, "sweep", "svg")["command"]


def test_curves_are_reproduced_from_the_file_that_the_dialog_offers():
    dialog = ExportClient()
    assert "no curves yet" in dialog.open("Learn")["learning"]["obstacle"]
    dialog.ask("Learn", "load", content=CURVES, name="mine.csv")
    dialog.open("Learn")
    for name, kind in {
        "learning-muc": "pdf",
        "learning-table": "tex",
        "learning-page": "html",
    }.items():
        assert reproduced(dialog, name, kind)["needs"] == "curves.csv"


def test_hidden_and_picked_lines_are_exported_as_on_screen():
    def lines(made):
        call = made["call"].replace(f"save({made['file']!r}", f"figure({made['view']!r}")
        drawn = eval(re.sub(r" view='[^']*',", "", call.partition("; ")[2]))
        return {line.get_label(): line.get_linewidth() for line in drawn.axes[0].lines}, drawn

    def shown(name, view):
        return lines(reproduced(dialog, name, "svg") | {"view": view})

    dialog = ExportClient(SYSTEMS[:2], key=KEY)
    dialog.ask("Learn", "load", content=CURVES, name="mine.csv")
    first, second, *_ = curves = dialog.screen("Learn")["experiment"]["curves"]
    keys = [f'["{curve["name"]}","{curve["learner"]}"]' for curve in curves]
    dialog.open("Learn", Learn={"series": keys[1], "chart": {"hidden": [keys[0], "gone"]}})
    widths, _ = shown("learning-muc", "learning")
    assert (first["label"] in widths, len(widths)) == (False, len(curves) - 1)
    assert widths[second["label"]] > 1
    assert f'"hide":["{first["name"]}"]'.encode() in dialog.make("learning-page", "html")["content"]
    assert "--hide" not in dialog.make("learning-table", "csv")["command"]
    dialog.open("Learn", Learn={"chart": {"hidden": keys}})
    with pytest.raises(RefusedError, match="every line is hidden"):
        dialog.make("learning", "svg")

    dialog.open(Merge={"chart": {"hidden": ["A", "ensemble", "gone"]}})
    widths, drawn = shown("score-curve", "score-curve")
    assert (len(widths), "Ensemble" in words_of(drawn)) == (1, False)

    dialog.ask("Compare", "setOpen", isOpen=True)
    [[ensemble, votes, *_], *_], *others = dialog.ask(
        "Compare", "table", study=dialog.compared()["identity"], name="sweep"
    )["groups"]
    hidden = [f"{ensemble['text']}, {votes['text']} votes", "Best single"]
    dialog.open("Compare", Compare={"sweep": {"hidden": hidden}})
    widths, drawn = shown("sweep", "sweep")
    assert (len(widths), hidden[0] in widths) == (1 + len(others), False)
    assert " alone" not in words_of(drawn)


def test_data_that_no_file_holds_is_reproduced_from_the_saved_state():
    dialog = ExportClient()
    dialog.upload({file: Path(file).read_bytes() for file in [KEY, *SYSTEMS]})
    dialog.open()
    assert "uploaded" in reproduced(dialog, "scores", "md")["remark"]
    dialog.edit("rename", next(iter(NOISE)), name="mine")
    dialog.open()
    made = reproduced(dialog, "scores", "md")
    assert made["needs"] == "corefviz-state.json"
    assert b"| mine |" in made["content"]


def test_a_file_that_has_changed_is_not_named():
    dialog = ExportClient(SYSTEMS, key=KEY)
    corefviz.write(noisy_corpus("other", 0.5, documents=3), SYSTEMS[0])
    dialog.open()
    assert reproduced(dialog, "walk", "html")["needs"] == "corefviz-state.json"


def test_what_cannot_be_made_is_explained():
    dialog = ExportClient(SYSTEMS)
    blocked = [name for name, offer in dialog.open().items() if "key" in offer["obstacle"]]
    assert blocked == ["score-curve", "scores", "all-scores"]
    assert [name for name, offer in dialog.offers.items() if offer["needsKey"]] == blocked
    with pytest.raises(RefusedError, match="needs a key"):
        dialog.make("scores", "csv")
    with pytest.raises(RefusedError, match="out of range"):
        dialog.make("text", "pdf", step="999")
    with pytest.raises(RefusedError, match="whole numbers"):
        dialog.make("text", "pdf", words="x")
    dialog.choose(left_out=["-b", "系统"])
    dialog.open()
    with pytest.raises(RefusedError, match="two systems"):
        dialog.make("text", "pdf")


def test_the_teach_and_data_tabs_export_their_tables():
    def rows(name):
        return list(csv.DictReader(dialog.make(name, "csv")["content"].decode().splitlines()))

    dialog = ExportClient(SYSTEMS, key=KEY)
    dialog.open("Data")
    assert [rows("report")[0][c] for c in ("role", "documents", "tokens")] == ["key", "3", "72"]
    dialog.ask("Teach", "beginBreaking")
    dialog.ask("Teach", "addIntruder", kind="clone", original=2)
    dialog.open("Teach")
    default = rows("breaking")[0]
    shown = [dict(v["sweep"])[0] for v in dialog.screen("Teach")["breaking"]["equal"]]
    assert [float(default["before"]), float(default["after"])] == shown


def test_latex_breaks_long_words_at_their_punctuation():
    assert latex_text("cort-multigraph ≈", 24) == r"cort-multigraph $\approx$"
    assert latex_text("cort-multigraph", 14) == r"cort-\allowbreak{}multigraph"
    assert latex_text("abc", 2) == r"a\allowbreak{}b\allowbreak{}c"
