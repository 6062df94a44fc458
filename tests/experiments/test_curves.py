"""The curves' CSV, and Table 1."""

from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

import corefviz
from corefviz.active.trace import Round
from corefviz.experiments.budget_scores import sign_test, table_one
from corefviz.experiments.curves import (
    Curves,
    curves_frame,
    format_curves,
    load_curves,
    parse_curves,
)
from corefviz.figures.learning import budgets_table
from tests.data import SAMPLES

SAMPLE = SAMPLES / "curves-1.csv"
TEXT = SAMPLE.read_text("utf-8")


def point(strategy, run, score, links=100):
    return Round(strategy, "tree", run, links, 5, score, score, score, score, "strategy")


def test_the_first_format_opens_whole():
    curves = load_curves(SAMPLE)
    assert curves.rounds[-1] == Round(
        "random:forest", "forest", 2, 400, 31, 0.7, 0.75, 0.8, 0.75, "fallback"
    )
    assert format_curves(curves.rounds, curves.signature) == TEXT


@given(
    st.from_regex(r"[-=+@'\",;<\w]([-=+@'\",;<\w ]*\w)?", fullmatch=True),
    st.lists(st.floats(0, 1), min_size=1, max_size=4),
)
def test_curves_read_back_equal(name, scores):
    rounds = tuple(point(name, run, score) for run, score in enumerate(scores))
    text = format_curves(rounds, "v:1")
    assert parse_curves(text, "x.csv").rounds == rounds
    assert not any(line.lstrip('"')[0] in "=+-@" for line in text.splitlines())


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace(",", ";").replace(";0.", ";0,"),
        "\n" + TEXT.replace(",", "\t").replace("\n", "\t\n\t\t\n"),
        TEXT.replace("strategy,run,links", "Strategy, Run , LINKS").replace("0.75,", "75%,"),
    ],
)
def test_curves_as_spreadsheets_save_them(saved, tmp_path):
    (tmp_path / "saved.csv").write_bytes(saved.encode())
    assert load_curves(tmp_path / "saved.csv") == load_curves(SAMPLE)


def test_only_seven_columns_are_needed():
    short = "\n".join(",".join(line.split(",")[:7]) for line in TEXT.splitlines())
    assert parse_curves(short, "x.csv").rounds == tuple(
        replace(r, learner="", coreferent=None, chosen_by="") for r in load_curves(SAMPLE).rounds
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "x.csv: it holds no curves"),
        (TEXT.replace("bcub", "b3"), "x.csv, line 1: .* lacks the columns bcub"),
        (TEXT.replace("learner", "mean"), "line 1: there is more than one column named mean"),
        (TEXT.replace("0.8,", "80,"), "line 9: ceafe must be a fraction"),
        (TEXT.replace("0.8,", "nan,"), "line 9: ceafe must be a fraction"),
        (TEXT.replace("0.8,", "0,8,"), "line 9: this row has more cells"),
        (TEXT.replace(",400,", ",4.000,"), "line 3: links must be"),
        (TEXT.replace(",31,", ",401,"), "line 9: 401 of 400 links"),
        (TEXT.replace("seed,1,", "seed,2,"), "line 2: .* newer corefviz"),
        (TEXT + TEXT.splitlines()[1], "line 10: line 2 has the same"),
        (TEXT + "link,1,5,0.5", "line 10: bcub must be"),
    ],
)
def test_damaged_curves_are_refused_with_their_line(text, message):
    with pytest.raises(corefviz.CorefError, match=message):
        parse_curves(text, "x.csv")


@given(st.integers(0, 30), st.integers(0, 30), st.integers(0, 3))
def test_the_sign_test_is_the_binomial_tail(wins, losses, ties):
    expected = binomtest(wins, wins + losses, alternative="greater").pvalue if wins + losses else 1
    assert sign_test([0.1] * wins + [-0.2] * losses + [0] * ties) == pytest.approx(expected)


@pytest.mark.parametrize(("wins", "significant"), [(10, True), (9, True), (8, False), (0, False)])
def test_nine_wins_in_ten_runs_over_the_gold_npool_earn_the_papers_dagger(wins, significant):
    rounds = [point("random", run, 0) for run in range(10)]
    rounds += [point("random-npool", run, run / 20 + 0.1) for run in range(10)]
    rounds += [point("link", run, run / 20 + (0.11 if run < wins else 0.09)) for run in range(10)]
    cells = {cell.strategy: cell for cell in table_one(rounds, [100]) if cell.metric == "mean"}
    assert (cells["link"].significant, cells["link"].baseline) == (significant, "random-npool")
    assert cells["link"].f1 == pytest.approx(0.315 + 0.002 * wins)
    assert cells["random-npool"].p is None


CANCELLED = [
    *(point("antecedent", 1, 0.9, links) for links in (100, 200, 240)),
    *(point("random", 1, 0.5, links) for links in (100, 200, 300)),
    *(point("antecedent", 2, 0.7, links) for links in (100, 200)),
    point("random", 2, 0.3, 100),
]


def tabled(rounds, at=()):
    table = budgets_table(Curves(tuple(rounds), ""), at)
    heads = [column.label for column in table.columns]
    rows = [dict(zip(heads, table.texts(row), strict=True)) for row in table.rows]
    best = [row[0].value for row in table.rows if row[heads.index("MELA")].is_best]
    return rows, best, " ".join(table.notes)


def test_a_cancelled_runs_table_ends_where_every_strategy_has_a_point():
    rows, best, notes = tabled(CANCELLED)
    assert [(row["Links"], row["Runs"], row["MELA"]) for row in rows] == [
        ("200", "2", "80.00"),
        ("200", "1", "50.00"),
    ]
    assert best == [rows[0]["Strategy"]]
    assert "means of 1 to 2 runs" in notes
    assert "The table ends at 200 links" in notes
    frame = curves_frame(CANCELLED, "")
    frame.attrs["at"] = (100, 300)
    assert list(corefviz.learning_table(frame).index.unique("links")) == [100, 200]


def test_no_score_is_best_where_a_strategy_is_missing():
    rows, best, notes = tabled(CANCELLED, [300])
    assert (len(rows), best) == (1, [])
    assert "Not every strategy was scored at 300 links" in notes
    rows, best, _ = tabled([point("antecedent", 1, 0.9, 80), point("random", 1, 0.5, 200)])
    assert ([row["Links"] for row in rows], best) == (["80", "200"], [])


def test_p_is_printed_only_for_five_runs_that_the_baseline_has_too():
    rounds = [point("link", run, 0.9, links) for run in range(5) for links in (100, 200)]
    rounds += [point("random", run, 0.5, links) for run in range(5) for links in (100, 200)][:-1]
    rows, _, notes = tabled(rounds, [100, 200])
    assert [row["p"] for row in rows] == ["0.031", "", "", ""]
    assert "fewer than five runs with it is not tested" in notes
    rows, _, notes = tabled(rounds)
    assert "p" not in rows[0]
    assert "needs five runs or more" in notes
    assert "†" not in notes


@pytest.mark.parametrize("name", ["figure.svg", "page.html"])
def test_a_caption_counts_the_runs_of_every_point(name, tmp_path):
    corefviz.save(tmp_path / name, curves=curves_frame(CANCELLED, ""))
    assert "means of 1 to 2 runs" in (tmp_path / name).read_text("utf-8")


def test_the_table_from_a_file_and_from_a_frame(tmp_path):
    table = corefviz.learning_table(SAMPLE, at=[200, 400])
    assert table.loc[("random-npool", 400, "muc"), ["f1", "sd", "runs"]].tolist() == pytest.approx(
        [0.61, 0.02**0.5 / 10, 2]
    )
    assert table.loc[("random:forest", 400, "mean"), "p"] == 0.25
    corefviz.write_curves(pd.read_csv(SAMPLE), tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_text("utf-8") == TEXT
    assert corefviz.learning_table(pd.read_csv(SAMPLE)).equals(table.query("links == 400"))
    with pytest.raises(corefviz.CorefError, match="no curve has a point at 390 links; try 400"):
        corefviz.learning_table(SAMPLE, at=[390])
