import json
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefviz.formats.alignment import align
from corefviz.formats.files.corpora import read_corpus
from corefviz.metrics.bipartite_matching import Matching
from corefviz.metrics.counts import total
from corefviz.metrics.scores import METRICS, count_document, score_corpus
from tests.metrics import naive_metrics
from tests.partitions import letters, partitions


def pairs(key, response):
    return align([read_corpus(response)], read_corpus(key)).scored_pairs(0)


@pytest.mark.parametrize(
    ("metric", "recall", "precision"),
    [
        ("muc", 2 / 5, 2 / 5),
        ("bcub", 5 / 12, 1 / 2),
        ("ceafm", 4 / 7, 1 / 2),
        ("ceafe", 13 / 20, 13 / 30),
        ("blanc", (2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2),
        ("lea", 5 / 21, 1 / 3),
        ("mentions", 6 / 7, 6 / 8),
    ],
)
def test_worked_example(metric, recall, precision):
    score = score_corpus([(letters("abc defg"), letters("ab cd fghi"))])[metric]
    assert (score.recall, score.precision) == pytest.approx((recall, precision))


def test_a_corpus_sums_counts_before_taking_f1():
    documents = [(letters("ab"), letters("ab")), (letters("abcde"), letters("a b c d e"))]
    assert score_corpus(documents)["muc"].f1 == pytest.approx(1 / 3)


def test_dropping_singletons_drops_them_from_both_sides():
    documents = [(letters("ab c"), letters("ab d"))]
    assert score_corpus(documents, "keep")["bcub"].f1 == pytest.approx(2 / 3)
    assert score_corpus(documents, "drop")["bcub"].f1 == 1


def test_the_reference_scorers_cases(data):
    folder = data / "scorer-cases"
    cases = json.loads((folder / "expected.json").read_text())
    assert len(cases) == 36
    for name, case in cases.items():
        scores = score_corpus(pairs(folder / case["key"], folder / case["response"]))
        for metric, expected in case["expected"].items():
            assert asdict(scores[metric]) == pytest.approx(expected, abs=1e-5), (name, metric)


@pytest.mark.parametrize(
    ("system", "split"),
    [
        ("xrenner", "dev"),
        ("cort-multigraph", "dev"),
        ("cort-multigraph", "test"),
        ("corefgraph", "dev"),
        ("corefgraph", "test"),
    ],
)
def test_the_reference_scorers_counts_on_real_systems(data, system, split):
    folder = data / "gum-systems"
    expected = json.loads((folder / "reference-scores.json").read_text())[system][split]
    expected |= expected.pop("blanc")
    blanc = expected.pop("blanc")
    documents = pairs(folder / split / "key.conll", folder / split / f"{system}.conll")
    counted = [count_document(*document) for document in documents]
    for name, numbers in expected.items():
        summed = total(document[name] for document in counted)
        assert summed == pytest.approx(tuple(numbers.values()), abs=1e-9, rel=0), name
    ours = score_corpus(documents)["blanc"]
    assert (ours.recall, ours.precision) == pytest.approx(
        (blanc["recall_num"], blanc["precision_num"]), abs=1e-9
    )


@given(partitions(2, 2, most_mentions=25))
def test_every_metric_equals_its_definition(sides):
    scores = score_corpus([sides])
    for metric in METRICS:
        assert scores[metric].f1 == pytest.approx(float(naive_metrics.f1(metric, *sides))), metric


EDGES = st.dictionaries(st.integers(0, 5), st.integers(1, 12).map(lambda n: n / 12), max_size=4)


@given(st.lists(st.tuples(EDGES, st.integers(0, 2)), max_size=25), st.randoms())
def test_the_matching_stays_optimal_as_nodes_are_replaced(moves, random):
    matching, present = Matching(40), {}
    for node, (edges, replaced) in enumerate(moves, 6):
        gone = random.sample(sorted(present), min(replaced, len(present)))
        matching.add(node, dict(edges))
        present[node] = edges
        for old in gone:
            matching.remove(old)
            del present[old]
        best = naive_metrics.aligned(range(6), list(present.values()), lambda k, r: r.get(k, 0))
        matched = sum(weights.get(matching.mate[n], 0) for n, weights in present.items())
        assert (matching.weight, matched) == pytest.approx((best, best))
