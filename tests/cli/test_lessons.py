"""The lesson notebooks run, solutions included, and their prose is true of what they compute."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import corefviz
from corefviz.cli.main import main
from tests.data import REPOSITORY

LESSONS = sorted((REPOSITORY / "notebooks").glob("[0-9]-*.ipynb"))

SOLUTION = re.compile(r"^<details>\n<summary>Solution.*?```python\n(.*)\n```", re.DOTALL)

# Each runs as a last cell, among the notebook's own variables.
CLAIMS = {
    "1-scoring": """
table = scores(key, honest=honest).loc["honest"] / 100
assert (muc_recall(key, honest), muc_recall(honest, key)) == (4 / 6, 4 / 5)
by_hand = {
    "muc": (muc_recall(key, honest), muc_recall(honest, key)),
    "bcub": (bcub_recall(key, honest), bcub_recall(honest, key)),
    "ceafe": (best / len(keys), best / len(responses)),
}
for metric, pair in by_hand.items():
    assert (table.loc[metric, ["recall", "precision"]] - list(pair)).abs().max() < 1e-12
f1 = lazy["f1"].unstack()
assert f1["muc"].idxmax() == "lump" and f1["mela"].idxmax() == "honest"
assert f1.loc["apart", "muc"] == 0 and f1.loc["apart", "bcub"] > 50
assert timid.loc[("timid", "mela"), "f1"] > 80 > f1.loc["honest", "mela"]
assert [m for m in ("muc", "bcub", "ceafe") if dropped[m].equals(kept[m])] == ["muc"]
""",
    "2-voting": """
assert list(ballots(trio).index) == [
    (1, "she", "her", 6, True), (2, "Ada", "she", 3, True), (3, "Ada", "Bea", 0, False)
]
assert list(ballots(trio)["C"]) == [2, -1, 2]
assert [ballots(trio, weights=[1, 1, w]).index[1][1] for w in (2, 3)] == ["Ada", "Bea"]
assert len(corefviz.merge(trio, weights=[1, 1, 3])["bet"].entities) == 1
assert together > alone.max() and together > without
assert alone.idxmin() == weakest.name and alone.max() - alone.min() < 1
assert cloned[1] < (together + alone.max()) / 2 and cloned[3] < alone.max()
assert swept.max() < cloned[0] == together
assert auto["three clones"] > auto["no clones"] - 0.1
assert learned["three clones"] > learned["no clones"] - 0.1
assert links["auto"].nunique() == 1 and links["learned"].nunique() == 3
""",
    "3-active-learning": """
assert sum(pool) < len(pool) / 10
assert (vote_entropy(0), vote_entropy(5)) == (0, 1) and max(means, key=means.get) == "it"
assert list(final["mean"].sort_values().index[:2]) == ["random", "uncertainty"]
assert 4 * final.loc["random", "coreferent"] < final["coreferent"].drop("random").min()
assert table["p"].min() == 1 / 8 and not table["significant"].any()
""",
    "4-your-paper": """
assert len(report.files) == 4 and report.repairs.empty
mela = rescored.loc[("ensemble", "mela"), "f1"]
assert abs(mela - result.methods.loc[("ensemble", "Learned"), "mela"]) < 1e-12
assert f"{100 * mela:.2f}" in (paper / "scores.tex").read_text("utf-8")
assert "model:" in (paper / "scores.tex").read_text("utf-8")
assert (paper / "curve.pdf").read_bytes().startswith(b"%PDF")
""",
    "5-guided-review": """
assert before["ensemble"] == curve["mela"].iloc[0] and before.max() < curve["mela"].iloc[-1]
assert before.idxmax() == "ensemble" and before.drop("ensemble").max() - before.min() < 0.01
assert curve["changed"].sum() > len(questions) == 5 * kinds.size()["random"]
_, drawn, _ = corefviz.simulate_review(systems, key, 100, strategy="random")
assert drawn["mela"].iloc[-1] < curve["mela"].iloc[-1]
assert before.idxmin() == weakest.name and odd["mela"].iloc[-1] > 0.95 > odd["mela"].iloc[0]
""",
    "6-results-section": """
assert section.scores["mela"].idxmax() == "ensemble"
assert (gains["p"] >= gains["raw_p"]).sum() == len(systems)
raw = gains.loc["ensemble", "raw_p"]
assert alone.loc["ensemble", "p"] == alone.loc["ensemble", "raw_p"] == raw
assert raw < gains.loc["ensemble", "p"]
assert kinds.loc["All", "ensemble"] == section.scores.loc["ensemble", "bcub"]
assert len(examples) == errors["split"].sum() > 0
assert all(Path("results", name).exists() for name in ("standard.tex", "by-kind.tex", "gains.pdf"))
""",
    "7-annotation-team": """
assert 0 < team.alpha < 1 and list(team.pairs["documents"]) != [len(demo.key)] * 3
assert work.question() is None and log["decision"].iloc[0] == "new entity"
final = corefviz.read(folder / "final")
assert sum(len(text.entities) for text in final) == sum(len(t.entities) for t in work.result)
assert not dropped.pairs["mela"].equals(team.pairs["mela"])
""",
}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_and_its_claims_hold(lesson, tmp_path, monkeypatch):
    # A kernelspec of the user's must not stand in for this Python.
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    notebook = nbformat.read(lesson, as_version=4)
    notebook.cells = [
        nbformat.v4.new_code_cell(found[1]) if (found := SOLUTION.search(cell.source)) else cell
        for cell in notebook.cells
    ]
    notebook.cells.append(nbformat.v4.new_code_cell(CLAIMS[lesson.stem]))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    # Without JavaScript, as under nbconvert, a plot is a picture.
    plots = [o.data for o in outputs if "application/vnd.plotly.v1+json" in o.get("data", {})]
    assert all("image/png" in plot and "text/html" not in plot for plot in plots)
    assert len(plots) == sum("corefviz.plot_" in cell.source for cell in notebook.cells)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_stored_clean_and_uses_public_names(lesson):
    cells = nbformat.read(lesson, as_version=4).cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    names = {name for cell in cells for name in re.findall(r"corefviz\.(\w+)", cell.source)}
    assert names <= set(corefviz.__all__)
    solutions = [cell for cell in cells if SOLUTION.search(cell.source)]
    assert len(solutions) == sum(cell.source.startswith("### Exercise") for cell in cells) > 0
    # They never run, and ruff checks that no other cell needs their names.
    assert {cell.cell_type for cell in solutions} == {"markdown"}


def test_the_command_copies_the_lessons_and_keeps_a_changed_one(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["lessons", "my class/week 1"]) == 0
    assert capsys.readouterr().out.endswith("-m jupyterlab 'my class/week 1'\n")
    changed, deleted, *_ = copies = [Path("my class/week 1", lesson.name) for lesson in LESSONS]
    changed.write_text("my answers")
    deleted.unlink()
    assert main(["lessons", "my class/week 1"]) == 0
    said = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert said[:3] == ["Kept", "Wrote", "Found"]
    assert [copy.read_bytes() for copy in copies] == [
        b"my answers",
        *(lesson.read_bytes() for lesson in LESSONS[1:]),
    ]


@pytest.mark.parametrize(("folder", "cause"), [("a", "is a file"), ("a/b", "Not a directory")])
def test_the_command_refuses_what_cannot_be_a_folder(folder, cause, tmp_path, capsys):
    (tmp_path / "a").touch()
    assert main(["lessons", str(tmp_path / folder)]) == 1
    assert cause in capsys.readouterr().err
