import csv
import shlex
import shutil
from pathlib import Path

import pytest

import corefviz
from corefviz import CorefError
from corefviz.api.exporting import make_request
from corefviz.cli.main import main
from corefviz.figures.views import kind_of
from tests.data import REPOSITORY, SAMPLES
from tests.figures.printed import HOSTILE, crowd

FILES = Path(corefviz.__file__).parent / "datasets" / "illustration"
SYSTEMS = [str(FILES / f"{name}.txt") for name in ("careful", "eager", "hasty")]
KEY = str(FILES / "key.txt")
CURVES = str(SAMPLES / "curves-1.csv")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def table(*systems, **options):
    corefviz.save("table.csv", *systems, **options)
    return list(csv.DictReader(Path("table.csv").read_text("utf-8").splitlines()))


@pytest.mark.parametrize(
    ("kind", "start"),
    [
        *(("html", b"<!doctype"), ("pdf", b"%PDF"), ("svg", b"<?xml"), ("png", b"\x89PNG")),
        *(("tex", b"% Needs"), ("csv", b"table,"), ("md", b"### Entities")),
    ],
)
def test_each_extension_has_a_default_view_and_a_signature(kind, start):
    flags = ["--key", KEY, "--document", "The last crossing", "--step", "9", "-o", f"out.{kind}"]
    assert main(["export", *SYSTEMS, *flags]) == 0
    content = Path(f"out.{kind}").read_bytes()
    assert content.startswith(start)
    assert f"corefviz:{corefviz.__version__}|method:auto|threshold:0".encode() in content


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--step 18 -o a.pdf", "has steps 0 to 17"),
        ("--step -1 -o a.html", "has steps 0 to 17"),
        ("--step 16 --view merges -o a.md", "steps 1 to 15"),
        ("--step 9-3 -o a.pdf", "whole numbers"),
        ("--step 1 --step 2 -o a.html", "shows one step"),
        ("--words 70-90 -o a.pdf", "has words 1 to 81"),
        ("--entities 7 -o a.tex", "there are 1–6"),
        ("--view tree --step 0 -o a.pdf", "nothing is merged"),
        ("-o a.jpg", "must end in one of"),
        ("--view tree -o a.tex", "only as .pdf, .svg, .png"),
        ("--width page -o a.html", "width applies only to"),
        ("--entities 1 -o a.pdf", "entities does not apply to the text view"),
        ("--view learning -o a.pdf", "needs curves"),
        ("--curves CURVES --threshold 2 -o a.pdf", "threshold does not apply"),
        ("--curves CURVES --at 7 -o a.tex", "no curve has a point at 7"),
        ("--curves CURVES --score lea -o a.pdf", "score must be one of"),
        ("--curves CURVES -o CURVES", "would change the input"),
        ("--key KEY -o a.pdf", "a key needs systems"),
        ("KEY KEY --view score-curve -o a.pdf", "needs a key"),
        ("--without nobody -o a.pdf", "there are careful, eager, hasty"),
        ("--view sweep --threshold 2 -o a.pdf", "threshold does not apply"),
        ("--method cspa --metric muc -o a.pdf", "no use for the setting metric"),
        ("--font nothing -o a.pdf", "no font named nothing"),
    ],
)
def test_what_does_not_apply_is_refused(flags, message, capsys):
    arguments = [{"CURVES": CURVES, "KEY": KEY}.get(word, word) for word in flags.split()]
    assert main(["export", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert list(Path().iterdir()) == []


def test_python_refuses_an_unknown_option_and_a_view_that_is_no_figure():
    with pytest.raises(TypeError, match="Did you mean 'step'"):
        corefviz.save("a.pdf", steps=3)
    with pytest.raises(CorefError, match="view must be one of text, "):
        corefviz.figure("walk")


@pytest.mark.parametrize(
    ("output", "systems", "options"),
    [
        ("my page.html", None, {"step": 0, "threshold": -1.5, "without": ["eager"]}),
        ("-a.svg", SYSTEMS, {"key": KEY, "step": [9, 3, 4], "words": range(1, 9)}),
        ("a.tex", SYSTEMS, {"view": "merges", "weights": [1, 0.25, 2], "threshold": -1e-7}),
        ("a.pdf", None, {"curves": Path(CURVES), "score": "muc", "width": "page"}),
    ],
)
def test_the_command_and_the_call_of_a_request_reproduce_it(output, systems, options):
    def written():
        content = Path(output).read_bytes()
        Path(output).unlink()
        return content

    corefviz.save(output, systems, **options)
    expected, request = written(), make_request(kind_of(output), systems, options)
    assert main(shlex.split(request.command(output))[1:]) == 0
    assert written() == expected
    exec(request.call(output))
    assert written() == expected


@pytest.mark.parametrize("method", ["paper", "majority", "cspa"])
def test_the_entity_table_holds_the_whole_result(method):
    systems = crowd(3, 200)["systems"]
    entities = {}
    for number, row in enumerate(table(systems, method=method)):
        if row["ensemble"] != "removed":
            name = row["ensemble"].replace("alone", f"alone {number}")
            entities.setdefault(name, []).append(int(row["word"]) - 1)
    merged = corefviz.merge(systems, method=method)["story"].entities
    assert sorted(entities.values()) == [[first for first, _ in entity] for entity in merged]


def test_a_table_for_print_is_an_excerpt_and_says_so():
    for view in ("entities", "merges"):
        corefviz.save("a.tex", view=view, method="paper", **crowd(3))
        text = Path("a.tex").read_text("utf-8")
        assert (text.count(r"\begin{tabular}"), text.count("Excerpt")) == (1, 1)


def test_the_merges_have_their_votes_and_end_with_the_refused_one():
    rows = table(view="merges")
    assert [row["made"] for row in rows] == ["yes"] * 14 + ["no"]
    assert (rows[8]["earlier"], rows[8]["later"], rows[8]["step_mark"]) == (
        "the old ferry",
        "She",
        "*",
    )
    heads = ("A: careful", "B: eager", "C: hasty", "total")
    assert [float(rows[8][head]) for head in heads] == [-1, 2, 2, 3]
    assert rows[8]["document"] == "The last crossing"


def test_the_systems_may_be_an_iterator():
    assert table(iter(SYSTEMS), view="merges") == table(SYSTEMS, view="merges")


def test_saving_refuses_an_input_and_an_impossible_name():
    curves = Path(shutil.copy(CURVES, "curves.csv"))
    with pytest.raises(CorefError, match="would change the input"):
        corefviz.save("curves.csv", curves=curves)
    assert curves.read_bytes() == Path(CURVES).read_bytes()
    with pytest.raises(CorefError, match="cannot write it"):
        corefviz.save("x" * 300 + ".csv")


def test_the_scores_are_those_of_score():
    voters = SYSTEMS[::2]
    ensemble = corefviz.merge(voters, singletons="drop")
    expected = corefviz.score(KEY, [*voters, ensemble], singletons="drop")["f1"]
    rows = table(SYSTEMS, key=KEY, view="scores", singletons="drop", without="eager")
    assert [row["system"] for row in rows] == ["careful", "hasty", "Ensemble"]
    for metric in ("bcub", "mela"):
        assert [float(row[metric]) for row in rows] == list(expected.xs(metric, level="metric"))


def test_table_one_marks_what_is_significant():
    rows = ["strategy,run,links,muc,bcub,ceafe,mean"]
    for run in range(5):
        rows += [f"random,{run},50,.5,.5,.5,.5", f"link,{run},50,.6,{0.4 + run / 10},.4,.7"]
    Path("curves.csv").write_text("\n".join(rows))
    corefviz.save("one.md", curves="curves.csv")
    row = "| Link selection | 50 | **60.00**† | **60.00** | 40.00 | **70.00**† |"
    assert row in Path("one.md").read_text("utf-8")


def test_the_agreement_needs_no_key():
    first, second = table(SYSTEMS[:2], view="agreement")
    expected = corefviz.score(*SYSTEMS[:2])["f1"].xs("mela", level="metric").item()
    assert float(first["eager"]) == float(second["careful"]) == pytest.approx(expected)


def test_the_example_in_the_manual_runs():
    manual = (REPOSITORY / "docs" / "exporting.md").read_text("utf-8")
    exec(manual.partition("```python")[2].partition("```")[0], {})
    assert sorted(path.name for path in Path().iterdir()) == ["merges.html", "scores.pdf"]


def test_a_spreadsheet_gets_words_as_text():
    mentions = [row["mention"] for row in table(**crowd(2, 30, HOSTILE[5:6]))]
    assert {mention[:8] for mention in mentions} == {"'=SUM(1)"}
