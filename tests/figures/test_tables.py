import csv
import io
import shutil
import subprocess
from dataclasses import replace

import pytest

from corefviz.api.result_files import check_results_output
from corefviz.figures.tables.files import format_csv, format_latex, format_markdown
from corefviz.figures.tables.table import Cell, Column, Table, make_rows, with_best
from corefviz.model import CorefError

NAMES = [
    *("=SUM(1)", "+x", "-x", "@x", "[a]*", "<b>|</script>", "$x$ 50%_& #{}~^\\", '"q" -- `r`'),
    *("Łódź naïve ą β", "系统 Система", "two\nlines", "\x07"),
]
COLUMNS = (Column("System", "text"), Column("B³"), Column("Gain", "gain"), Column("p", "p"))
ROWS = make_rows(
    [name, 0.5 + k / 100, Cell(-0.0123, mark="†"), 0.0004] for k, name in enumerate(NAMES)
)
HOSTILE = Table(
    "a_b", "50% of $x$", COLUMNS, (with_best(ROWS, COLUMNS),), ("† p < 0.05.",), "v:1|s"
)


def grid(name, labels, height, style="score", value=0.5):
    columns = (Column("System", "text"), *(Column(label, style) for label in labels))
    rows = make_rows([labels[0], *[value] * len(labels)] for _ in range(height))
    return Table(name, name, columns, (rows[:1], rows[1:]))


@pytest.mark.parametrize(
    ("style", "value", "shown"),
    [
        ("score", 0.58456, "58.46"),
        ("gain", 0.01, "+1.00"),
        ("gain", -0.01, "−1.00"),
        ("gain", -1e-9, "0.00"),
        ("p", 0.0004, "<0.001"),
        ("count", 12345, "12,345"),
        ("number", -2.0, "−2"),
        ("score", None, ""),
    ],
)
def test_numbers_are_shown_by_their_style(style, value, shown):
    assert Column("", style).format(value) == shown


def test_scores_that_print_alike_are_both_best():
    rows = with_best(make_rows([[0.5], [0.500001], [0.4], [None]]), [Column("F1")])
    assert [cell.is_best for (cell,) in rows] == [True, True, False, False]


def test_csv_keeps_text_inert_and_numbers_numbers():
    text = format_csv([HOSTILE, grid("other", ["System", "table"], 2)])
    records = list(csv.DictReader(io.StringIO(text)))
    assert [record["system"] for record in records[:4]] == ["'=SUM(1)", "'+x", "'-x", "'@x"]
    assert (records[0]["gain"], records[0]["gain_mark"]) == ("-0.0123", "†")
    assert [records[-1][label] for label in ("table", "table_", "system_")] == [
        "other",
        "0.5",
        "0.5",
    ]
    assert {len(row) for row in csv.reader(io.StringIO(text))} == {len(records[0])}


def test_markdown_escapes_markup_and_bolds_the_best():
    lines = format_markdown([HOSTILE]).splitlines()
    assert r"| \<b\>\|\</script\> | 55.00 | −1.23† | \<0.001 |" in lines
    assert [line for line in lines if "**" in line] == ["| \x07 | **61.00** | −1.23† | \\<0.001 |"]


def test_latex_takes_a_page_wide_float_only_when_it_must():
    assert r"\begin{table}" in format_latex([grid("narrow", list("ABC"), 2)])
    assert r"\begin{table*}" in format_latex([grid("wide", list("ABCDEFGH"), 2)])
    assert r"\textbf{61.00} & $-$1.23\rlap{\textsuperscript{$\dagger$}}" in format_latex([HOSTILE])


def test_a_wide_table_is_turned_or_numbered_before_it_takes_a_second_float():
    names = [f"multigraph {k}" for k in range(11)]
    turned, numbered = (format_latex([grid("wide", names, height)]) for height in (3, 21))
    assert turned.count(r"\caption") == numbered.count(r"\caption") == 1
    assert "multigraph 10 & 50.00 & 50.00 & 50.00 \\" in turned
    assert all(words in numbered for words in ("& (10) & (11)", "; (11) multigraph 10."))


def test_latex_compiles_and_fits_an_acl_page(tmp_path):
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    long_names = [f"a_very_long_name_for_a_system_number_{k}" for k in range(15)]
    capitals = grid("capitals", ["MUC R", "MUC P", "MUC", "B³", "CEAF-e", "MELA"], 1)
    tables = [
        HOSTILE,
        grid("narrow", ["MUC", "B³", "CEAF-e", "MELA"], 3),
        grid("wide", long_names, 15),
        *(grid(f"named-{n}", [f"cort-multigraph {k}" for k in range(n)], 21) for n in (8, 11)),
        replace(capitals, groups=(make_rows([[long_names[0] * 2, *[Cell(0.5, True)] * 6]]),)),
        grid("czech", ["∅"], 1, "text", "„∅ … příliš žluťoučký kůň“"),
        grid("tall", ["MELA"], 100),
        grid("wordy", list("ABCD"), 5, "text", "those who carried out the deadly attack " * 2),
    ]
    (tmp_path / "tables.tex").write_text(format_latex(tables), "utf-8")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass[11pt,twocolumn,a4paper]{article}\usepackage{booktabs}"
        r"\textwidth=16cm\columnsep=0.6cm\textheight=24.7cm\oddsidemargin=0pt\topmargin=-1.5cm"
        r"\begin{document}Text.\input{tables}\end{document}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "paper"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert log.returncode == 0, log.stdout
    assert "Overfull" not in log.stdout
    assert "too large" not in log.stdout


def test_an_unknown_extension_is_refused(tmp_path):
    with pytest.raises(CorefError, match=r"must end in one of \.tex, \.csv, \.md"):
        check_results_output(tmp_path / "tables.xlsx", [])


@pytest.mark.parametrize("write", [format_latex, format_markdown])
def test_a_table_for_a_paper_says_once_what_mela_is(write):
    assert write([grid("one", ["MUC", "MELA"], 2)]).count("MELA is the CoNLL score.") == 1
    assert "CoNLL" not in write([grid("other", ["MUC", "PAMELA"], 2)])
