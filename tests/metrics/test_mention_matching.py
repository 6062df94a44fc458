"""Heads, zeros and gaps: scored as the CorefUD scorer does, and voted on in an ensemble."""

import json
import pickle
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corefviz
from corefviz.api.sources import load, load_ensemble
from corefviz.cli.main import main
from corefviz.ensemble.evaluation import mela, score_curve
from corefviz.ensemble.registry import METHODS
from corefviz.formats.files.corpora import corpora_of_files
from corefviz.metrics.scores import score_corpus
from corefviz.model import MatchRules, pairing
from corefviz.web.stepper.messages import trace_message
from tests.app.export_client import ExportClient
from tests.data import SAMPLES
from tests.formats.corefud import corefud_texts, naive_partitions

GARDEN = (SAMPLES / "zahrada.conllu").read_text("utf-8")
FIRST_ZERO = "0.1\t_\t_\tPRON\t_\t_\t_\t_\t3:nsubj\tEntity=(e1-person-1)\n"
MOVED_ZERO = GARDEN.replace(FIRST_ZERO, "").replace(
    "4\tbratrovi", FIRST_ZERO.replace("0.1", "3.1") + "4\tbratrovi"
)
SHORT_HOUSE = GARDEN.replace("(e3-place-1)e2)", "(e3-place-1)").replace("obj\t_", "obj\tEntity=e2)")
SIX = ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea")


def read(text, name="system"):
    return corpora_of_files(name, name, [(name, lambda: text)])[0]


def f1(key, response, **options):
    return corefviz.score(key, response, **options)["f1"].xs("mela", level="metric").item()


def test_the_scorers_own_cases(data):
    folder = data / "corefud-cases"
    corpus = cache(lambda name: corefviz.read(folder / name))
    for case in json.loads((folder / "expected.json").read_text()):
        rules = MatchRules.among(case)
        pairs = load(corpus(case["response"]), corpus(case["key"]), rules).scored_pairs(0)
        scores = score_corpus(pairs, case["singletons"])
        # Exact match keeps the reference scorer's BLANC.
        for metric in (name for name in SIX if (name, rules.match) != ("blanc", "exact")):
            assert scores[metric].f1 == pytest.approx(case["f1"][metric], abs=1e-6), (case, metric)


@settings(max_examples=settings().max_examples // 2)
@given(corefud_texts(), corefud_texts(), st.sampled_from(["keep", "drop"]))
def test_matching_equals_a_naive_statement_of_the_rules(key, response, singletons):
    alignment = load(read(response), read(key, "key"))
    for match in ("exact", "head", "partial"):
        for zeros in ("dependent", "linear"):
            pairs = alignment.matched_by(MatchRules(match, zeros)).scored_pairs(0)
            naive = naive_partitions(key, response, match, zeros, singletons)
            found, wanted = (
                score_corpus(p, singletons, ["mentions", "mela"]) for p in (pairs, [naive])
            )
            for metric, score in found.items():
                assert score.f1 == pytest.approx(wanted[metric].f1), (match, zeros)


@given(st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 5)), st.integers(1, 4)))
def test_a_large_matrix_is_solved_as_well_part_by_part(weights):
    whole, parts = (pairing.best_pairs(weights, (size, size)) for size in (6, 3000))
    assert sum(map(weights.get, whole)) == sum(map(weights.get, parts))
    assert len(parts) == len({row for row, _ in parts}) == len({column for _, column in parts})


def test_a_zero_and_a_mention_with_a_gap_unpack_as_spans_but_equal_none():
    [text] = read(GARDEN)
    assert [[text.text(mention) for mention in entity] for entity in text.entities] == [
        ["Marie", "∅"],
        ["starý dům se zahradou", "ho"],
        ["zahradou", "Takovou zahradu … která by tak voněla"],
        ["bratrovi", "∅"],
    ]
    assert [(first, last) for first, last in text.shaped_mentions] == [(7, 7), (12, 20), (15, 15)]
    assert (7, 7) not in text.mentions
    assert pickle.loads(pickle.dumps(text.entities)) == text.entities
    assert text.as_plain_spans().mentions == ((0, 0), (2, 5), (5, 5), (8, 8), (10, 10), (12, 20))


def test_the_rules_decide_what_counts_and_the_signature_names_them():
    key, moved, short = read(GARDEN, "key"), read(MOVED_ZERO), read(SHORT_HOUSE)
    assert f1(key, moved) == 1 > f1(key, moved, zeros="linear")
    assert f1(key, short) < f1(key, short, match="head") == f1(key, short, match="partial") == 1
    assert f1(short, key, match="partial") < f1(short, key, match="head") == 1
    signature = corefviz.score(key, short, match="head").attrs["signature"]
    assert signature.endswith("singletons:keep|match:head|zeros:dependent|key:key")
    with pytest.raises(corefviz.CorefError, match="match"):
        corefviz.score(key, short, match="heads")


def test_heads_come_from_the_keys_tree_or_else_with_a_warning():
    key = read(GARDEN, "key")
    spans = {"zahrada": [[(2, 5), (8, 8)]]}, {"zahrada": [[(3, 3), (8, 8)]]}
    whole, bare = (f1(key, each, match="head") for each in spans)
    assert whole == bare > f1(key, spans[1])
    with pytest.warns(corefviz.CorefWarning, match="1 of its mentions have no head"):
        assert f1(*spans, match="head") < 1


@pytest.mark.filterwarnings("ignore::corefviz.CorefWarning")
@pytest.mark.parametrize("house", ["dům", "d-ům", "velký dům"])
def test_zeros_of_cracs_plain_text_count_on_any_tokens(house):
    answer = (
        f"Marie|[e1] koupila starý|[e2 {house} se zahradou|e2] . Hned ho|[e2] ukázala ##|[e1] "
        "bratrovi|[e4] . Takovou zahradu prý neviděl ##|[e4] , která by tak voněla ."
    )
    scores = corefviz.score(read(GARDEN, "key"), read(answer), match="head", singletons="drop")
    assert scores.loc[("system", "muc"), ["recall", "precision"]].tolist() == [3 / 4, 1]


def test_a_key_keeps_its_zeros_and_gaps_when_a_system_splits_its_tokens():
    [text] = key = read(GARDEN, "key")
    words = ["Ma", "rie", *text.words[1:]]
    split = corefviz.Corpus("split", [corefviz.Document("zahrada", words, [[(0, 0)]])])
    [document] = load([split, read(MOVED_ZERO)], key).documents
    assert len(document.text.words) == len(words)
    assert score_corpus([(document.key, document.systems[1])])["mela"].f1 == 1
    assert sum(map(len, document.key)) == len(text.mentions)


@pytest.mark.filterwarnings("ignore:equal votes")
@pytest.mark.parametrize("method", METHODS)
def test_an_ensemble_keeps_zeros_and_gaps_and_votes_on_boundaries_by_head(method):
    key, texts = read(GARDEN, "key"), (MOVED_ZERO, GARDEN, SHORT_HOUSE)
    systems = [replace(read(t, name), source="") for t, name in zip(texts, "abc", strict=True)]
    for match in ("exact", "head"):
        assert f1(key, corefviz.merge(systems, key=key, method=method, match=match)) == 1
    exact, by_head = (
        corefviz.trace(systems, key=key, method=method, match=m) for m in ("exact", "head")
    )
    assert (len(exact.mentions), len(by_head.mentions)) == (9, 8)


@pytest.mark.parametrize("singletons", ["keep", "drop"])
def test_the_curve_and_the_single_systems_are_scored_by_the_same_rules(singletons):
    key, systems = read(GARDEN, "key"), [read(MOVED_ZERO, "a"), read(SHORT_HOUSE, "b")]
    options = {"match": "head", "zeros": "linear", "singletons": singletons}
    [document] = load_ensemble(systems, key, MatchRules.among(options)).documents
    trace = corefviz.trace(systems, **options)
    for step, score in score_curve(trace, document.key).items():
        assert score == pytest.approx(mela(document.key, trace.partition(step), singletons))
    singles = [f1(key, system, **options) for system in systems]
    assert trace_message(document.text, trace, document.key).gold.system_scores == singles
    compared = corefviz.compare(key, systems, jobs=1, **options)
    assert compared.methods.loc["system", "mela"].sort_index().tolist() == singles
    assert "match:head|zeros:linear" in compared.signature


def test_the_dashboard_scores_by_its_setting_and_a_saved_state_keeps_the_mentions():
    systems = [read(MOVED_ZERO, "a"), read(SHORT_HOUSE, "b")]
    client = ExportClient(systems, key=read(GARDEN, "key"))
    assert client.merged()["trace"]["gold"]["systemScores"][1] < 1
    screen = client.choose(settings={"match": "head"})
    assert screen["trace"]["gold"]["systemScores"] == [1, 1]
    rules = {"match": "head", "zeros": "dependent", "mentions": "all", "scope": "auto"}
    assert client.compared()["rules"] == rules
    state, other = client.save(), ExportClient()
    other.reopen(state)
    assert other.merged()["trace"] == screen["trace"]
    assert other.save() == state
    for each in (client, other):
        each.widget.close()


@pytest.mark.filterwarnings("ignore:.*read as inline markup")
def test_each_dataset_is_scored_and_then_their_macro_average(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, czech in (("key", GARDEN), ("a", SHORT_HOUSE), ("b", GARDEN)):
        other = "# zahrada\n[Ana|a] dijo que [ella|%s] iría." % ("b" if name == "b" else "a")
        for file, text in (("cs/dev.conllu", czech), ("es/dev.txt", other)):
            Path(name, file).parent.mkdir(parents=True)
            Path(name, file).write_text(text, "utf-8")
    alone = {s: [f1(f"key/{part}", f"{s}/{part}") for part in ("cs", "es")] for s in "ab"}
    wanted = {system: [*own, sum(own) / 2] for system, own in alone.items()}
    assert main(["score", "key", "a", "b", "--json"]) == 0
    table = corefviz.score("key", ["a", "b"], per_dataset=True)["f1"].xs("mela", level="metric")
    compared = corefviz.compare("key", ["a", "b"], jobs=1).datasets
    assert list(compared) == ["cs", "es", "Macro average"]
    for system in json.loads(capsys.readouterr().out)["systems"]:
        own = pytest.approx(wanted[name := system["name"]])
        assert [each["mela"]["f1"] for each in (*system["datasets"], system["macro"])] == own
        assert table[name].tolist() == own
        assert compared.loc[("system", name)].tolist() == own
    assert main(["score", "key", "a", "b", "-o", "out/"]) == 0
    macro = Path("out/datasets.csv").read_text("utf-8").splitlines()[-1].split(",")
    assert [float(cell) for cell in macro[2:4]] == pytest.approx([wanted[s][2] for s in "ab"])
