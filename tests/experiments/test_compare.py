import csv
import io
import re
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import corefviz
from corefviz.api.comparing import compare
from corefviz.cli.main import main
from corefviz.ensemble.registry import METHODS
from corefviz.ensemble.settings import MergeSettings
from corefviz.experiments.comparison import conclude
from corefviz.experiments.ensemble_plan import plan, tiers, tops
from corefviz.experiments.results import Entry, Gain
from tests.experiments.comparing import noisy_corpus

KEY = noisy_corpus("key", 0)
SYSTEMS = [noisy_corpus(*each) for each in [("c", 0.3), ("a", 0.12), ("d", 0.6), ("b", 0.2)]]
C, A, D, B = SYSTEMS
TABLES = "methods agreement similarity tiers sizes sweep oracle documents errors examples"
TUNED = ("ensemble", "Equal votes, tuned")


@pytest.fixture(scope="module")
def result():
    return compare(KEY, SYSTEMS, singletons="drop", jobs=2)


def mela(system, key=KEY):
    return corefviz.score(key, system, singletons="drop").loc[(system.name, "mela"), "f1"]


def merged(systems, **settings):
    return corefviz.merge(systems, singletons="drop", **{"method": "paper"} | settings)


def test_a_large_comparison_shows_the_systems_scores_beside_the_bar(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("corefviz.cli.compare._MANY_RESPONSES", 6)
    for name, noise in (("key", 0), ("a", 0.1), ("b", 0.3)):
        corefviz.write(noisy_corpus(name, noise, documents=3), f"{name}.conll")
    assert main(["compare", "key.conll", "a.conll", "b.conll"]) == 0
    printed = capsys.readouterr()
    mela = corefviz.score("key.conll", "b.conll")["f1"].xs("mela", level="metric").item()
    assert f"{100 * mela:.2f}" in printed.err.partition("Comparing")[0]
    assert "MELA with singletons kept" in printed.out.partition("\n")[0]


def test_every_table_agrees_with_merging_and_scoring(result):
    assert list(result.methods.loc["system"].index) == ["a", "b", "c", "d"]
    expected = [
        ("methods", ("system", "d"), D),
        ("methods", ("ensemble", "Equal votes"), merged(SYSTEMS)),
        ("methods", ("ensemble", "Majority"), merged(SYSTEMS, method="majority")),
        ("methods", ("ensemble", "CSPA"), merged(SYSTEMS, method="cspa")),
        ("similarity", ("Top 3", "Ensemble, B³ votes"), merged([A, B, C], metric="bcub")),
        ("tiers", ("Tier 1", "Ensemble, MUC votes"), merged(SYSTEMS, metric="muc")),
        ("sizes", ("Default threshold", "Top 2"), merged([A, B], metric="muc")),
        ("sweep", ("Top 3", "MUC", 3), merged([A, B, C], metric="muc", threshold=3)),
        ("oracle", ("Equal votes", "Top 3"), merged([A, B, C])),
    ]
    for table, row, system in expected:
        assert getattr(result, table).loc[row, "mela"] == mela(system), row
    assert result.methods.loc[("system", "d"), "gain"] == mela(D) - mela(A)
    assert list(result.agreement.loc["b", ["key", "b", "d"]]) == pytest.approx(
        [mela(B), 1, mela(B, key=D)]
    )


def test_learned_is_what_the_merge_tab_would_show(result):
    settings = MergeSettings(method="learned", singletons="drop")
    learned = corefviz.merge(SYSTEMS, key=KEY, **vars(settings))
    assert result.methods.loc[("ensemble", "Learned"), "mela"] == mela(learned)


def test_the_oracle_takes_each_documents_best_system(result):
    scores = result.documents["mela"]
    best = scores["system"].groupby("document").max()
    assert scores["oracle"]["Oracle"].to_dict() == best.to_dict()
    assert best.to_dict() != scores["system"]["a"].to_dict()


def test_tuned_on_test_is_the_peak_of_the_sweep(result):
    peak = result.sweep["mela"]["All 4"]["MUC"].max()
    assert result.sizes.loc[("Tuned on test", "All 4"), "mela"] == peak


def test_the_tuned_score_is_that_of_each_document_at_its_threshold(result):
    thresholds = result.documents["threshold"][TUNED[0]][TUNED[1]]
    outputs = {t: merged(SYSTEMS, threshold=t) for t in set(thresholds)}
    mixed = corefviz.Corpus("mixed", [outputs[t][label] for label, t in thresholds.items()])
    assert result.methods.loc[TUNED, "mela"] == mela(mixed)


def test_a_documents_threshold_does_not_depend_on_its_own_gold():
    first, second = KEY.documents[:2]
    apart = first.with_entities([span] for span in first.mentions)
    systems = [replace(system, documents=system.documents[:2]) for system in SYSTEMS]
    before, after = (
        compare(corefviz.Corpus("key", [own, second]), systems, jobs=1).documents["threshold"]
        for own in (first, apart)
    )
    assert before[(*TUNED, first.label)] == after[(*TUNED, first.label)]
    assert before[(*TUNED, second.label)] != after[(*TUNED, second.label)]


def test_neither_order_nor_jobs_change_a_digit(result):
    shuffled = [replace(s, documents=s.documents[::-1]) for s in SYSTEMS[::-1]]
    again = compare(KEY, shuffled, singletons="drop", jobs=1)
    assert again.conclusion == result.conclusion
    for name in TABLES.split():
        pd.testing.assert_frame_equal(getattr(again, name), getattr(result, name), check_exact=True)
        assert "singletons:drop" in getattr(again, name).attrs["signature"]


def test_each_error_has_its_example(result):
    found = result.examples.groupby(["kind", "name", "error"]).size()
    counts = result.errors.stack()
    assert found.to_dict() == counts[counts > 0].to_dict()
    split = result.examples.query("error == 'split'").iloc[0]
    assert split.words[1][0] == KEY[split.document].text(split.spans[1][0])


def test_one_document_leaves_out_what_it_cannot_give():
    one = noisy_corpus("a", 0.2, documents=1)
    result = compare(noisy_corpus("key", 0, 1), [one, replace(one, name="twin")], jobs=1)
    assert list(result.methods.loc["ensemble"].index) == [m.label for m in METHODS.values()]
    assert [note.split()[0] for note in result.notes] == ["Intervals"]
    assert "Tuned, held out" not in result.sizes.index
    assert result.methods.loc[("system", "twin"), "gain"] == 0
    assert result.methods["p"].isna().all()


def test_the_notes_name_a_system_that_lacks_documents():
    systems = [noisy_corpus("whole", 0.2, documents=2), noisy_corpus("half", 0.2, documents=1)]
    with pytest.warns(corefviz.CorefWarning):
        result = compare(noisy_corpus("key", 0, 2), systems, jobs=1)
    assert [note.split(",")[0] for note in result.notes] == ["half lacks 1 of the documents"]


@pytest.mark.parametrize(
    ("count", "tier_sizes", "top_sizes"),
    [(2, [2], [2]), (4, [4], [2, 3, 4]), (5, [3, 2], [2, 3, 4, 5]), (7, [3, 4], [3, 6, 7])],
)
def test_no_system_is_left_out_of_the_tiers(count, tier_sizes, top_sizes):
    ranked = tuple(range(count))
    assert list(map(len, tiers(ranked))) == tier_sizes
    assert list(map(len, tops(ranked))) == top_sizes


def test_tables_share_their_ensembles():
    # Each method, and three more metrics for the votes.
    assert len(plan((0, 1))) == len(METHODS) + 3


@pytest.mark.parametrize(
    ("documents", "rivals", "expected"),
    [
        (20, [(0.02, 0.01)], r"^Use “m0”: .* 2\.00 above .* significant \(.*p = 0\.010, 20 doc"),
        (20, [(0.02, 0.2)], "^“m0” is the best bet .* may be chance"),
        (20, [(0.03, 0.2), (0.02, 0.01)], "^Use “m1”"),
        (5, [(0.02, 0.06)], "^“m0” leads .* 5 documents are too few to tell[^(]*$"),
        (20, [(-0.02, 0.01), (-0.05, 0.01)], r"^Use solo alone.* 2\.00 lower, a significant loss"),
        (20, [(-0.02, 0.3)], "^Use solo alone.* may be chance"),
        (1, [(-0.02, 1)], "^Use solo alone.* one document is too few"),
        (20, [(1e-9, 1)], "^Use solo alone.* only equals it"),
    ],
)
def test_the_conclusion_claims_no_more_than_it_knows(documents, rivals, expected):
    gains = [
        Gain(Entry("ensemble", f"m{k}", f"m{k}", ()), 0.6 + gain, gain, (-0.01, 0.04), p, p)
        for k, (gain, p) in enumerate(rivals)
    ]
    assert re.search(expected, conclude("solo", 0.6, gains, documents, "singletons kept"))


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for corpus in (KEY, *SYSTEMS):
        corefviz.write(corpus, f"{corpus.name}.conll")
    return lambda line: (main(["compare", "key.conll", *line.split()]), *capsys.readouterr())


def test_the_command_prints_and_writes_the_same_results(command, result):
    status, output, _ = command("a.conll b.conll c.conll d.conll --singletons drop -o out.csv")
    assert (status, output.splitlines()[0]) == (0, result.conclusion)
    assert output.splitlines()[-1] == result.signature.replace("key:key", "key:key.conll")
    rows = list(csv.DictReader(io.StringIO(Path("out.csv").read_text("utf-8"))))
    written = [float(row["mela"]) for row in rows if row["table"] == "methods"]
    assert written == list(result.methods["mela"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a.conll b.conll -o out.docx", "must end in one of"),
        ("a.conll b.conll -o nowhere/out.md", "there is no folder"),
        ("a.conll b.conll -o a.conll", "would change the input"),
        ("a.conll b.conll --seed -1", "seed must be"),
        ("a.conll b.conll --jobs 0", "jobs must be"),
    ],
)
def test_the_command_refuses_before_the_work(command, line, cause):
    status, output, message = command(line)
    assert (status, output, message.count("\n")) == (1, "", 1)
    assert cause in message
