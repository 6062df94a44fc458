"""Each strategy against its definition, stated link by link."""

from collections import Counter
from dataclasses import replace
from math import log2
from pathlib import Path
from statistics import fmean
from string import Formatter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.dummy import DummyClassifier

from corefviz.active.oracle import Oracle
from corefviz.active.pool import Pool, _distinct_rows
from corefviz.active.settings import LEARNERS
from corefviz.active.strategies import (
    SERIES_STYLES,
    STRATEGIES,
    fall_back,
    select_best_antecedents,
    select_from_gold_npool,
    select_links,
    select_neighborhoods,
    select_uncertain,
)
from corefviz.active.strategy import Committee, LabelledPool, highest, vote_entropy
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.label.assignment import Assignment
from corefviz.annotation.label.learner import Learner
from corefviz.figures.theme import COLOURS
from corefviz.formats.files.corpora import read_corpus
from corefviz.model import entity_numbers
from corefviz.resolvers.features.rows import find_candidates
from corefviz.resolvers.linkers.pair_model import PairModel
from tests.active.learning import TRAIN, lettered

POOL, ORACLE = Pool(TRAIN), Oracle.from_key(TRAIN)
ALL_LINKS = np.flatnonzero(POOL.is_link)


def knowing(learner="tree", seed=0):
    rng = np.random.default_rng(seed)
    draws = [ORACLE.seed_neighborhoods(rng), ORACLE.seed_neighborhoods(rng), ORACLE.seed_links(rng)]
    links = np.unique(np.concatenate(draws))
    return LabelledPool(POOL, links, ORACLE.ask(links), learner, 10, (seed,))


def by_anaphor(links):
    groups = {}
    for link in links:
        groups.setdefault(link // 100, []).append(link)
    return groups


def naive_npool(is_coreferent):
    """Each anaphor's links from the nearest to the first coreferent one."""
    return {
        anaphor: links[: labels.index(True) + 1]
        for anaphor, links in by_anaphor(ALL_LINKS.tolist()).items()
        if any(labels := [bool(is_coreferent[link]) for link in links])
    }


def naive_bootstrap(known):
    """The committee is asked about every link, not about the distinct rows."""
    counts = known.committee.votes(POOL.features(ALL_LINKS)).sum(axis=0).tolist()
    votes = dict(zip(ALL_LINKS.tolist(), counts, strict=True))
    entropy = {
        link: -sum(n / 10 * log2(n / 10) for n in (ayes, 10 - ayes) if n)
        for link, ayes in votes.items()
    }
    return naive_npool({link: ayes > 5 for link, ayes in votes.items()}), entropy


@pytest.mark.parametrize("name", STRATEGIES)
def test_every_strategy_keeps_the_contract(name):
    strategy = STRATEGIES[name]
    assert strategy.label
    assert ":" not in name
    assert {strategy.learner, *strategy.controls} <= set(LEARNERS)

    oracle = ORACLE if strategy.needs_gold else None
    known, again = (replace(knowing(strategy.learner), oracle=oracle) for _ in range(2))
    choice = strategy.select(known, 20)
    links = choice.links.tolist()
    assert links == strategy.select(again, 20).links.tolist()
    assert len(set(links)) == len(links) >= 20
    assert len(links) == 20 or strategy.asks_neighborhoods
    assert set(links) <= set(ALL_LINKS.tolist()) - set(known.links.tolist())
    assert choice.utilities is None or len(choice.utilities) == len(links)

    can_fill = {
        "bits": choice.utilities is not None,
        "chance": isinstance(choice.judge, PairModel),
        "committee": choice.judge is not None,
    }
    parts = Formatter().parse(strategy.reason + strategy.tie_reason)
    assert strategy.reason
    assert all(can_fill[blank] for _, blank, _, _ in parts if blank)

    if not strategy.needs_gold:
        assert Learner(Assignment(TRAIN, Path(), strategy=name)).questions(AnswerLog())


def test_no_two_series_look_alike():
    styles = SERIES_STYLES.values()
    assert len({(COLOURS[style.colour], style.dashes) for style in styles}) == len(styles)
    assert len({style.short_label for style in styles}) == len(styles)


def test_the_pool_has_each_links_features_and_the_oracle_its_label():
    rows = np.concatenate([find_candidates(document).rows for document in TRAIN])
    assert (POOL.features(ALL_LINKS) == rows).all()
    assert len(POOL.rows) == len(np.unique(rows, axis=0)) < len(rows)
    entities = {document.label: entity_numbers(document.entities) for document in TRAIN}
    for link, answer in zip(ALL_LINKS.tolist(), ORACLE.ask(ALL_LINKS), strict=True):
        document, anaphor, antecedent = POOL.locate(link)
        entity = entities[document.text.label]
        assert answer == (entity[anaphor] == entity[antecedent])


def test_gum_has_the_known_pool(data):
    oracle = Oracle.from_key(read_corpus(data / "gum" / "train"))
    assert oracle.link_count == 1_811_210
    assert round(100 * oracle.coreferent_count / oracle.link_count, 1) == 2.7


@given(arrays(np.uint8, st.tuples(st.integers(0, 20), st.integers(1, 40))))
def test_distinct_rows_also_of_rows_too_wide_for_one_number(rows):
    distinct, numbers = _distinct_rows(rows)
    assert (distinct[numbers] == rows).all()
    assert len(distinct) == len(set(map(bytes, rows)))


def test_the_npool_of_a_worked_example():
    # The last a reaches back over c and b; the second b over one a; c has no antecedent.
    oracle = Oracle.from_key(lettered("x", "babca"))
    assert oracle.gold_npool.sum(axis=1).tolist() == [0, 0, 2, 0, 3]


def test_vote_entropy():
    votes = np.arange(10)[:, None] < np.array([0, 1, 3, 5, 7, 10])
    entropies = vote_entropy(votes).tolist()
    assert entropies == pytest.approx([0, 0.4689956, 0.8812909, 1, 0.8812909, 0])
    assert entropies[2] == entropies[4]


def test_members_see_different_two_thirds_of_the_labels():
    seen = []

    class Spy(DummyClassifier):
        def fit(self, rows, labels):
            seen.append(frozenset(rows[:, 0].tolist()))
            return super().fit(rows, labels)

    rows = np.arange(100, dtype=np.float32)[:, None]
    Committee(Spy(), rows, np.arange(100) % 2 == 0, 10, np.random.default_rng(0))
    assert len(set(seen)) == 10
    assert {len(subset) for subset in seen} == {66}


@given(st.lists(st.integers(0, 3), max_size=12), st.integers(1, 14), st.integers(0, 9))
def test_highest_is_the_top_of_a_sort(values, count, seed):
    places = highest(np.array(values, dtype=float), count, np.random.default_rng(seed)).tolist()
    assert [values[place] for place in places] == sorted(values, reverse=True)[:count]
    assert len(set(places)) == len(places)


def test_ties_are_broken_evenly():
    firsts = Counter(highest(np.ones(4), 1, np.random.default_rng(n))[0] for n in range(400))
    assert all(70 < firsts[place] < 130 for place in range(4))


@pytest.mark.parametrize("seed", range(3))
def test_link_selection_takes_the_most_disputed_links_of_the_npool(seed):
    known = knowing(seed=seed)
    npool, entropy = naive_bootstrap(known)
    offered = {link for links in npool.values() for link in links} - set(known.links.tolist())
    chosen = select_links(known, 60).links.tolist()
    assert set(chosen) <= offered
    best = sorted((entropy[link] for link in offered), reverse=True)[:60]
    assert [entropy[link] for link in chosen] == pytest.approx(best)
    assert best[0] > 0


@pytest.mark.parametrize("seed", range(3))
def test_neighborhood_selection_takes_whole_neighborhoods_by_mean_entropy(seed):
    known = knowing(seed=seed)
    npool, entropy = naive_bootstrap(known)
    labelled = set(known.links.tolist())
    new = {anaphor: [x for x in links if x not in labelled] for anaphor, links in npool.items()}
    utility = {a: fmean(entropy[link] for link in npool[a]) for a in npool if new[a]}
    choice = select_neighborhoods(known, 60)
    chosen = by_anaphor(choice.links.tolist())
    assert chosen == {anaphor: new[anaphor] for anaphor in chosen}
    best = sorted(utility.values(), reverse=True)[: len(chosen)]
    assert [utility[anaphor] for anaphor in chosen] == pytest.approx(best)
    first, *_, last = chosen
    assert len(choice.links) - len(chosen[last]) < 60 <= len(choice.links)
    assert choice.first_neighborhood.tolist() == npool[first]


def test_without_a_predicted_link_the_fallback_takes_links_left_of_random_mentions():
    known = knowing(DummyClassifier(strategy="constant", constant=False))
    assert len(select_links(known, 50).links) == len(select_neighborhoods(known, 50).links) == 0
    taken = ALL_LINKS[~np.isin(ALL_LINKS, known.links)][:300]
    chosen = fall_back(known, 50, taken).links.tolist()
    free = set(ALL_LINKS.tolist()) - set(known.links.tolist()) - set(taken.tolist())
    groups = list(by_anaphor(chosen).items())
    assert len(chosen) == 50
    assert groups != sorted(groups)
    for anaphor, links in groups[:-1]:
        assert links == [x for x in range(100 * anaphor, 100 * anaphor + 10) if x in free]


def test_the_gold_npool_baseline_draws_from_it_alone():
    known = knowing()
    npool = naive_npool(dict(zip(ALL_LINKS.tolist(), ORACLE.ask(ALL_LINKS), strict=True)))
    offered = {link for links in npool.values() for link in links} - set(known.links.tolist())
    chosen = select_from_gold_npool(replace(known, oracle=ORACLE), 10**6)
    assert set(chosen.links.tolist()) == offered


def test_uncertainty_sampling_takes_the_links_nearest_to_a_half():
    known = knowing()

    def margins(links):
        return np.abs(known.model.probabilities(POOL.features(links)) - 0.5)

    best = np.sort(margins(np.setdiff1d(ALL_LINKS, known.links)))[:40]
    assert margins(select_uncertain(known, 40).links) == pytest.approx(best)


def test_antecedent_sampling_prefers_the_doubtful_among_each_mentions_best_link():
    known = knowing("forest")
    scores = known.model.probabilities(POOL.features(ALL_LINKS)).tolist()
    probability = dict(zip(ALL_LINKS.tolist(), scores, strict=True))
    best = {max(links, key=probability.get) for links in by_anaphor(ALL_LINKS.tolist()).values()}
    offered = best - set(known.links.tolist())
    choice = select_best_antecedents(known, 30)
    chosen = choice.links.tolist()
    assert len(set(chosen) & offered) == 30

    labelled_rows = Counter(map(bytes, POOL.features(known.links)))

    def weight(link):
        p = probability[link]
        q = 0.6 * p / (0.6 * p + 0.4 * (1 - p))
        return (4 * q * (1 - q)) ** 3 / (1 + labelled_rows[bytes(POOL.features(link))]) ** 0.5

    assert choice.utilities.tolist() == pytest.approx(list(map(weight, chosen)))
    assert fmean(map(weight, chosen)) > 1.3 * fmean(map(weight, offered))
