import os
import re
import subprocess
import sys
import warnings
from io import BytesIO

import matplotlib
import pytest
from PIL import Image

import corefviz
from corefviz import CorefError, CorefWarning
from corefviz.api.sources import load_ensemble
from corefviz.experiments.ensemble_runs import Runs
from corefviz.figures.comparison import agreement_table
from corefviz.figures.drawing.charts import spread
from corefviz.figures.rendering import draw
from corefviz.figures.sweep import sweep_table
from corefviz.figures.views import Choices
from corefviz.jobs.workers import Workers
from tests.data import SAMPLES
from tests.figures.printed import HOSTILE, crowd, faults, words_of

CURVES = SAMPLES / "curves-1.csv"
WIDTHS = {"column": 7.7, "page": 16}
STEPPED = ["text", "entities", "strip", "tree"]
CASES = [
    *((view, {"step": 9}) for view in STEPPED),
    *((view, crowd(2)) for view in [*STEPPED, "score-curve"]),
    ("entities", {"step": 15}),
    ("tree", crowd(15, 90)),
    ("score-curve", crowd(15, 90)),
    ("text", {"step": 20, **crowd(15, 90)}),
    ("learning", {"curves": CURVES}),
    ("learning", {"curves": CURVES, "score": "bcub"}),
]


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize(("view", "options"), CASES)
def test_every_figure_fits_its_width_in_readable_type(view, options, width):
    figure = corefviz.figure(view, width=width, **options)
    across, down = 2.54 * figure.get_size_inches()
    assert across == pytest.approx(WIDTHS[width])
    assert down < 20
    assert faults(figure) == []
    assert "singletons kept" in words_of(figure)


@pytest.mark.parametrize("count", [2, 15])
def test_a_comparison_is_drawn_from_its_tables(count):
    runs = Runs(load_ensemble(**crowd(count, 60)), "drop", workers=Workers(1))
    list(runs)
    for width in WIDTHS:
        matrix = draw("agreement", agreement_table(runs), Choices(width=width))
        sweep = draw("sweep", runs, Choices(width=width))
        assert faults(matrix) == faults(sweep) == []
    for figure in (matrix, sweep):
        assert "singletons dropped" in words_of(figure)
        assert figure.signature.endswith("singletons:drop|match:exact|zeros:dependent|key:key")
    to_key, _, *others = (f"{100 * cell.value:.1f}" for cell in agreement_table(runs).rows[0][1:])
    assert f" {to_key} – {' '.join(others)} 2 " in words_of(matrix)
    for line, rows in zip(sweep.axes[0].lines[2:], sweep_table(runs).groups, strict=True):
        assert line.get_xydata().tolist() == [[row[2].value, 100 * row[-1].value] for row in rows]
        assert rows[line.get_markevery()[0]][-1].is_best


def test_the_layout_check_finds_each_fault():
    figure = corefviz.figure("score-curve")
    for x, size in ((0.5, 6), (0.5, 8), (0.99, 8)):
        figure.text(x, 0.4, "added", size=size)
    assert faults(figure) == ["small: added", "clipped: added", "added on added"]


def test_many_systems_take_the_page_and_refuse_a_column():
    many = crowd(15, 90)
    figure = corefviz.figure("entities", **many)
    assert (round(2.54 * figure.get_figwidth()), faults(figure)) == (16, [])
    with pytest.raises(CorefError, match="15 systems do not fit the column width"):
        corefviz.figure("entities", width="column", **many)


def test_a_step_shows_its_votes_and_numbers():
    words = words_of(corefviz.figure("text", step=9))
    assert "Merge 9 of 14 the old ferry and 2 more + She A −1 B +2 C +2 total 3 > 0" in words
    assert "Captain Ines Moreau steered the old ferry 2 into the harbour at dawn ." in words
    assert "threshold" in words
    words = words_of(corefviz.figure("text", step=9, all_entities=True, no_note=True))
    assert "Captain Ines Moreau 1 steered the old ferry 2 into the harbour 4 at dawn ." in words
    assert "threshold" not in words


@pytest.mark.parametrize("view", ["strip", "tree"])
@pytest.mark.parametrize("settings", [{"method": "auto"}, {"weights": [1, 0.25, 0.01]}], ids=str)
def test_the_votes_of_a_figure_have_the_same_decimals(view, settings):
    words = words_of(corefviz.figure(view, no_note=True, width="page", **settings))
    assert {len(decimals) for decimals in re.findall(r"[+−]\d+\.?(\d*)", words)} == {2}


def test_an_excerpt_holds_both_entities_and_says_what_it_is():
    long = crowd(3, 1500, [f"w{number}" for number in range(1, 1501)])
    merges = corefviz.trace(long["systems"], method="paper").merges[:100]
    step, merge = max(enumerate(merges, 1), key=lambda each: each[1].right[0] - each[1].left[0])
    note, _, _ = words_of(corefviz.figure("text", step=step, method="paper", **long)).rpartition(
        " of 1,500."
    )
    text, _, stated = note.partition("Words ")
    shown = [int(number) for number in re.findall(r"w(\d+)", text.partition("merged")[2])]
    stretches = [range(int(a), int(b) + 1) for a, b in re.findall(r"(\d+)–(\d+)", stated)]
    assert len(stretches) == 2
    assert shown == [*stretches[0], *stretches[1]]
    assert {merge.left[0] + 1, merge.right[0] + 1} <= set(shown)


def test_an_excerpt_can_be_chosen():
    words = words_of(corefviz.figure("text", words="5-7,14"))
    assert "the old ferry 2 […] She 1 From “The last crossing”. Words 5–7, 14 of 81." in words
    for view in ("entities", "tree"):
        words = words_of(corefviz.figure(view, entities=[5, 6]))
        assert "Excerpt: 4 of 20 " in words
        assert ("a new engine" in words, "Moreau" in words) == (True, False)


@pytest.mark.parametrize("view", STEPPED)
def test_a_users_words_stay_text(view):
    figure = corefviz.figure(view, step=3, width="page", **crowd(2, 27, [*HOSTILE, "a\nb\0"]))
    assert faults(figure) == []
    assert "$x$" in words_of(figure)
    assert not any(text.get_parse_math() for text in figure.texts)


def test_missing_glyphs_get_one_warning(tmp_path):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        corefviz.save(tmp_path / "a.pdf", **crowd(2, 30, ["船", "长", "她"]))
    assert [each.category for each in caught] == [CorefWarning]
    assert "lacks 船 长 她" in str(caught[0].message)


def test_right_to_left_text_starts_on_the_right():
    figure = corefviz.figure("text", **crowd(2, 4, ["שלום", "עולם", "טוב", "מאוד"]))
    places = {text.get_text(): text.get_position()[0] for text in figure.texts}
    assert places["שלום"] > places["עולם"] > places["טוב"]


def test_the_callers_own_savefig_embeds_truetype_and_signs():
    before, saved = dict(matplotlib.rcParams), {}
    figure = corefviz.figure("score-curve", threshold=2, singletons="drop")
    for kind in ("pdf", "svg", "png"):
        figure.savefig(out := BytesIO(), format=kind)
        saved[kind] = out.getvalue()
        assert re.search(rb"corefviz:.*metric:mela.*threshold:2.*singletons:drop", saved[kind])
    assert (b"/FontFile2" in saved["pdf"], b"/Type3" in saved["pdf"]) == (True, False)
    assert b"<text" not in saved["svg"]
    assert Image.open(BytesIO(saved["png"])).width == 1540
    assert figure._repr_png_()[0].startswith(b"\x89PNG")
    assert dict(matplotlib.rcParams) == before


@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes_in_any_process(tmp_path):
    script = f"""
import sys, corefviz, matplotlib
matplotlib.rcParams["font.size"] = matplotlib.rcParams["lines.linewidth"] = int(sys.argv[1])
for kind in ("pdf", "svg", "png", "html", "tex"):
    corefviz.save(f"step.{{kind}}", step=9, view="walk" if kind == "html" else "entities")
    corefviz.save(f"curves.{{kind}}", curves={str(CURVES)!r})
assert "matplotlib.pyplot" not in sys.modules
"""
    files = []
    for seed in ("1", "2"):
        (folder := tmp_path / seed).mkdir()
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run(
            [sys.executable, "-c", script, seed], cwd=folder, env=environment, check=True
        )
        files.append({path.name: path.read_bytes() for path in folder.iterdir()})
    assert len(files[0]) == 10
    assert [name for name, content in files[0].items() if content != files[1][name]] == []


def test_crowded_labels_spread_around_their_places():
    assert spread([20, 50, 50, 50, 99], 100) == pytest.approx([20, 41.8, 50, 58.2, 97.95])


def test_tables_do_not_wait_for_matplotlib():
    code = "import sys, corefviz.figures.rendering; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
