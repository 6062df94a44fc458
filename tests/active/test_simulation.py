"""Whole runs: what holds for every strategy, the seed sets, and the guard against leaks."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.naive_bayes import CategoricalNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import ExtraTreeClassifier

import corefviz
from corefviz.active.oracle import Oracle
from corefviz.active.settings import round_end
from corefviz.active.simulation import RunState
from corefviz.active.strategies import LABELLING_STRATEGIES, STRATEGIES
from corefviz.model import Corpus
from corefviz.resolvers.features.rows import find_candidates
from corefviz.resolvers.linkers.pair_model import PairModel
from tests.active.learning import TEST, TRAIN, lettered, run_through, simulation

SETTINGS = {"budget": 530, "batch": 100}
every_strategy = pytest.mark.parametrize("strategy", STRATEGIES)
groupings = st.text("abcdefghijkl", min_size=3, max_size=30).filter(
    lambda letters: 1 < len(set(letters)) < len(letters)
)


@cache
def finished(strategy):
    simulated = simulation(strategy, **SETTINGS)
    return simulated, *run_through(simulated)


@every_strategy
def test_a_run_labels_distinct_links_up_to_its_budget(strategy):
    simulated, rounds, asked = finished(strategy)
    assert len(set(asked)) == len(asked) == 530
    assert simulated.pool.is_link.ravel()[asked].all()
    assert [r.links for r in rounds[1:]] == [
        *range(rounds[0].links // 100 * 100 + 100, 501, 100),
        530,
    ]
    assert rounds[0].chosen_by == "seed" != rounds[1].chosen_by
    for result in rounds:
        assert result.coreferent == simulated.oracle.ask(asked[: result.links]).sum()
        assert result.mean == pytest.approx((result.muc + result.bcub + result.ceafe) / 3)


@every_strategy
def test_runs_repeat_exactly_and_differ_by_number_and_seed(strategy):
    _, rounds, asked = finished(strategy)
    assert run_through(simulation(strategy, **SETTINGS)) == (rounds, asked)
    assert run_through(simulation(strategy, **SETTINGS), run=2)[1] != asked
    assert run_through(simulation(strategy, **SETTINGS, seed=1))[1] != asked


@every_strategy
def test_neither_the_budget_nor_the_tables_budgets_change_a_run(strategy):
    _, rounds, asked = finished(strategy)
    longer, asked_longer = run_through(simulation(strategy, budget=600, batch=100, at=[333, 530]))
    assert asked_longer[:530] == asked
    points = {r.links: replace(r, question=None) for r in longer}
    assert all(points[r.links] == replace(r, question=None) for r in rounds)
    assert 333 in points


@pytest.mark.parametrize("strategy", LABELLING_STRATEGIES)
def test_the_labels_of_links_never_asked_about_change_no_selection(strategy):
    honest, rounds, asked = finished(strategy)
    _, after_seed = honest.advance(RunState(1, 0))
    seed = after_seed.links[: rounds[0].links]

    def selection_if_flipped(links):
        labels = np.zeros_like(honest.pool.is_link)
        everything = np.flatnonzero(honest.pool.is_link)
        labels.ravel()[everything] = honest.oracle.ask(everything) ^ np.isin(everything, links)
        # Only the oracle has labels: the training documents have lost their entities too.
        ungrouped = [d.with_entities([span] for span in d.mentions) for d in TRAIN]
        simulated = simulation(strategy, Corpus("train", ungrouped), **SETTINGS)
        simulated.oracle = Oracle(honest.pool.is_link, labels)
        progress = RunState(1, 0, seed, len(seed))
        while following := simulated.advance(progress)[1]:
            progress = following
        return progress.links.tolist()

    assert selection_if_flipped(np.setdiff1d(np.flatnonzero(honest.pool.is_link), asked)) == asked
    if strategy != "random":
        assert selection_if_flipped(seed[::2]) != asked


@every_strategy
def test_a_question_shows_the_text_the_votes_and_the_answer(strategy):
    simulated, rounds, asked = finished(strategy)
    question = rounds[1].question
    document, anaphor, antecedent = simulated.pool.locate(asked[rounds[0].links])
    first_new = next(link for link in question.links if link.is_new)

    def words(span):
        return " ".join(question.words[span[0] : span[1] + 1])

    assert question.document == document.text.label
    assert words(question.anaphor) == document.text.text(anaphor)
    assert words(first_new.antecedent) == document.text.text(antecedent)
    assert first_new.is_coreferent == simulated.oracle.ask(asked[rounds[0].links])
    if strategy in ("link", "neighborhood"):
        assert {len(link.votes) for link in question.links} == {10}
        assert question.utility == pytest.approx(np.mean([x.entropy for x in question.links]))
        assert 2 * sum(question.links[-1].votes) > 10 or strategy == "link"
    assert (first_new.probability is not None) == (strategy in ("uncertainty", "antecedent"))


def test_a_point_is_the_score_of_a_resolver_trained_on_its_links():
    learner = LogisticRegression(max_iter=1000)
    simulated = simulation("link", learner=learner, budget=300)
    rounds, asked = run_through(simulated)
    links = np.array(asked)
    model = PairModel(learner, simulated.pool.features(links), simulated.oracle.ask(links), 0)
    output = Corpus("out", [d.with_entities(model.resolve(find_candidates(d))) for d in TEST])
    f1 = corefviz.score(TEST, output).loc["out", "f1"]
    last = rounds[-1]
    assert [last.muc, last.bcub, last.ceafe, last.mean] == f1[
        ["muc", "bcub", "ceafe", "mela"]
    ].tolist()
    assert last.muc > 0.3


@pytest.mark.parametrize(
    "learner",
    [RidgeClassifier(), CategoricalNB(), make_pipeline(StandardScaler(), ExtraTreeClassifier())],
)
@pytest.mark.parametrize("strategy", ["neighborhood", "antecedent"])
def test_any_classifier_learns_and_is_seeded_and_left_unfitted(strategy, learner):
    first, second = (run_through(simulation(strategy, learner=learner, budget=300)) for _ in "12")
    assert first == second
    assert first[0][-1].muc > 0.3
    assert not hasattr(learner, "classes_")


def test_the_seed_sets_of_the_paper():
    oracle = Oracle.from_key(TRAIN)
    assert len(set(oracle.seed_links(np.random.default_rng(0)).tolist())) == 200
    links = oracle.seed_neighborhoods(np.random.default_rng(0))
    anaphors = np.unique(links // 100)
    assert len(anaphors) == oracle.ask(links).sum() == 20
    assert len(links) == oracle.gold_npool[anaphors].sum() == oracle.gold_npool.ravel()[links].sum()


def test_strategies_share_a_runs_seed_set():
    assert finished("random")[2][:200] == finished("link")[2][:200]
    size = finished("antecedent")[1][0].links
    assert finished("antecedent")[2][:size] == finished("neighborhood")[2][:size]


@given(groupings, st.integers(0, 9))
def test_a_seed_set_begins_with_both_classes_however_rare_one_is(letters, seed):
    distinct = "".join(map(chr, range(0x400, 0x480)))
    for corpus in (lettered("x", letters, distinct), lettered("x", "a" * 99, letters)):
        oracle = Oracle.from_key(corpus)
        for draw in (oracle.seed_links, oracle.seed_neighborhoods):
            links = draw(np.random.default_rng(seed))
            assert oracle.ask(links[:2]).tolist() == [True, False]
            assert len(set(links.tolist())) == len(links)


@every_strategy
@settings(max_examples=5)
@given(groupings, st.integers(2, 500))
def test_a_run_on_a_tiny_corpus_ends_at_its_budget_or_with_the_pool(strategy, letters, budget):
    corpus = lettered("x", "", letters, "a")
    rounds, _ = run_through(simulation(f"{strategy}:tree", corpus, corpus, budget=budget, batch=90))
    assert rounds[-1].links == min(budget, len(letters) * (len(letters) - 1) // 2)
    assert all(before.links < after.links for before, after in pairwise(rounds))


def test_the_batches_on_a_large_pool():
    def ends(strategy, *counts):
        return [round_end(count, STRATEGIES[strategy], 1_811_210, None) for count in counts]

    assert ends("link", 200, 500, 19_999, 20_000, 48_000) == [500, 1000, 20_000, 22_000, 50_000]
    assert ends("antecedent", 263, 1800) == [400, 2000]
