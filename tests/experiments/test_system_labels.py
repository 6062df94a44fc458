"""A system whose name reads like one of our own rows is told apart from it everywhere."""

import csv
from pathlib import Path

import pytest

import corefviz
from corefviz.cli.main import main
from corefviz.experiments.labels import system_labels
from tests.experiments.comparing import noisy_corpus

NOISE = {"learned": 0.02, "Oracle": 0.2, "Ensemble": 0.3}
FILES = [f"{name}.conll" for name in NOISE]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, noise in (NOISE | {"key": 0}).items():
        corefviz.write(noisy_corpus(name, noise, documents=2), f"{name}.conll")


def test_a_label_is_never_another_systems_name():
    labels = system_labels(["gold", "gold (system)", "mine"], ["Gold"])
    assert labels == ("gold (system) (system)", "gold (system)", "mine")


def test_in_a_comparison(capsys):
    assert main(["compare", "key.conll", *FILES, "-o", "all.csv"]) == 0
    assert "over learned (system), the best" in " ".join(capsys.readouterr().out.split())
    rows = csv.DictReader(Path("all.csv").read_text().splitlines())
    split = ("by-", "errors-by-", "documents", "sweep")
    by_system = (row for row in rows if not row["table"].startswith(split))
    named = [(row["table"], row["group"], row["system"].casefold()) for row in by_system]
    assert len(set(named)) == len(named)
    assert {("errors", "", "oracle (system)"), ("errors", "", "oracle")} < set(named)


def test_dataframes_keep_the_names_that_they_can():
    result = corefviz.compare("key.conll", [*FILES[:2], noisy_corpus("key", 0.4, documents=2)])
    assert list(result.methods.loc["system"].index) == ["learned", "Oracle", "key"]
    assert list(result.agreement) == ["key", "learned", "Oracle", "key (system)"]


def test_beside_an_ensemble(capsys):
    assert main(["merge", *FILES, "--key", "key.conll", "-o", "out.conll"]) == 0
    assert "Ensemble (system)" in capsys.readouterr().out
    corefviz.save("scores.md", FILES, key="key.conll", view="scores")
    assert "| Ensemble (system) |" in Path("scores.md").read_text()
    drawn = corefviz.plot_scores("key.conll", FILES)
    assert [line.name for line in drawn.data][2:4] == ["Ensemble (system)", "ensemble"]
