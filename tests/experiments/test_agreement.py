"""Agreement between annotators: reference values, a second opinion, and the command."""

import json
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given

import corefviz
from corefviz.cli.main import main
from tests.experiments.comparing import noisy_corpus
from tests.partitions import letters, partitions

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")


def masi(one, other):
    """NLTK's own rounds two thirds to 0.67 in some versions, and fails on two empty sets."""
    if one == other:
        return 0
    return 1 - len(one & other) / len(one | other) * (2 if one < other or other < one else 1) / 3


def nltk_alpha(annotations):
    from nltk.metrics.agreement import AnnotationTask

    finders = Counter(span for own in annotations for entity in own for span in entity)
    items = {span for span, count in finders.items() if count > 1}
    data = [
        (coder, span, frozenset(items.intersection(entity) - {span}))
        for coder, own in enumerate(annotations)
        for entity in own
        for span in items.intersection(entity)
    ]
    return AnnotationTask(data, masi).alpha() if len({d[2] for d in data}) > 1 else None


def team_of(annotations):
    words = [f"w{n}" for n in range(20)]
    documents = (corefviz.Document("text", words, own) for own in annotations)
    return [corefviz.Corpus(f"person{k}", [own]) for k, own in enumerate(documents)]


@given(partitions())
def test_alpha_equals_that_of_nltk(annotations):
    if all(annotations) and (expected := nltk_alpha(annotations)) is not None:
        assert corefviz.agreement(team_of(annotations)).alpha == pytest.approx(expected, abs=1e-9)


def test_alpha_on_a_real_crowd(data):
    workers = [corefviz.read(path) for path in sorted(data.glob("ensembles/crowd/systems/*"))]
    alphas = corefviz.agreement(workers).documents["alpha"]
    first_two = alphas[["1023_bleak_house_brat_0_0", "1023_bleak_house_brat_0_1"]]
    assert first_two.round(6).tolist() == [0.296285, 0.542576]
    for label in alphas.index[::9]:
        expected = nltk_alpha([own[label].entities for own in workers])
        assert alphas[label] == pytest.approx(expected, abs=1e-9)


@pytest.fixture
def shifts():
    """Three identical annotators, each on two thirds of the documents."""
    documents = noisy_corpus("all", 0).documents
    return [
        corefviz.Corpus(name, [each for n, each in enumerate(documents) if n % 3 != k])
        for k, name in enumerate(("ana", "ben", "cy"))
    ]


def test_a_missing_document_is_no_disagreement(shifts, tmp_path):
    found = corefviz.agreement(shifts)
    assert found.alpha == 1
    assert set(found.pairs["mela"]) == set(found.annotators["mela"]) == {1}
    assert found.places().empty
    corefviz.save(tmp_path / "pairs.csv", shifts, view="agreement")
    scores = pd.read_csv(tmp_path / "pairs.csv", comment="#").select_dtypes(float)
    assert scores.min().min() == scores.max().max() > 0


def test_each_place_has_its_issue():
    ana = [[(0, 0), (2, 2), (4, 4)], [(6, 7)], [(9, 9)]]
    ben = [[(0, 0), (2, 2)], [(4, 4)], [(7, 7)]]
    found = corefviz.agreement(team_of([ana, ben]))
    places = found.places()
    assert list(zip(places["last"], places["issue"], strict=True)) == [
        (4, "entity"),
        (7, "boundaries"),
        (9, "mention"),
    ]
    assert found.issues.sum().tolist()[:3] == [1, 1, 1]


def test_a_pair_scores_as_one_does_against_the_other():
    ana, ben = team_of([letters("abc de f"), letters("ab cde g")])
    pair = corefviz.agreement([ana, ben]).pairs.iloc[0]
    scores = corefviz.score(ana, ben).loc["person1", "f1"]
    for metric in ("muc", "bcub", "ceafe", "lea", "mentions", "mela"):
        assert pair[metric] == pytest.approx(scores[metric], abs=1e-12)


def test_the_command_prints_and_writes_what_the_call_gives(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    team = [noisy_corpus(name, noise) for name, noise in {"a_1": 0.1, "=b": 0.2, "c": 0.3}.items()]
    files = [f"{number}.conll" for number in range(3)]
    for corpus, file in zip(team, files, strict=True):
        corefviz.write(corpus, file)
    found = corefviz.agreement(files)
    assert main(["agree", *files, "--json", "-o", "out/"]) == 0
    printed = json.loads(capsys.readouterr().out)
    low, high = printed["alpha_interval"]
    assert low < printed["alpha"] == found.alpha < high
    assert [pair["mela"]["f1"] for pair in printed["pairs"]] == found.pairs["mela"].tolist()
    assert f"{found.alpha:.3f}" in found.sentence in Path("out/agreement.txt").read_text("utf-8")
    assert Path("out/agreement.pdf").read_bytes().startswith(b"%PDF")
    assert {".tex", ".csv"} < {path.suffix for path in Path("out").iterdir()}
    assert main(["agree", files[0]]) == 1
    assert "two" in capsys.readouterr().err
