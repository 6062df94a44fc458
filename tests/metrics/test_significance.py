import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from corefviz.metrics.mistakes import find_mistakes
from corefviz.metrics.scores import count_document, score_counts
from corefviz.metrics.significance import (
    RESAMPLES,
    bootstrap_interval,
    fewest_documents,
    holm,
    randomisation_test,
)
from corefviz.model import make_partition
from tests.partitions import letters, partitions


def gain(ours, theirs):
    return score_counts(ours, "mela").f1 - score_counts(theirs, "mela").f1


def noisy_counts(documents, noise, seed):
    """A system that moves each mention to a random entity with this probability."""
    draw, counts = random.Random(seed), []
    for size in range(12, 12 + documents):
        truth = [k % 4 for k in range(size)]
        guess = [draw.randrange(6) if draw.random() < noise else label for label in truth]
        sides = (
            make_partition([(k, k) for k in range(size) if labels[k] == e] for e in range(6))
            for labels in (truth, guess)
        )
        counts.append(count_document(*sides, metrics=["mela"]))
    return counts


@settings(max_examples=40)
@given(st.lists(partitions(3, 3), min_size=1, max_size=5), st.sampled_from(["keep", "drop"]))
def test_the_exact_test_equals_rescoring_every_swap(documents, singletons):
    pairs = [
        [count_document(key, r, singletons, ["mela"]) for r in both] for key, *both in documents
    ]
    gaps = [
        abs(gain(*zip(*(pair[::way] for pair, way in zip(pairs, ways, strict=True)), strict=True)))
        for ways in product((1, -1), repeat=len(pairs))
    ]
    expected = sum(gap >= gaps[0] - 1e-12 for gap in gaps) / len(gaps)
    assert randomisation_test(*zip(*pairs, strict=True)) == expected


def test_sampled_tests_agree_with_scipy():
    ours, theirs = noisy_counts(16, 0.3, 1), noisy_counts(16, 0.3, 3)
    both, places = ours + theirs, (np.arange(16), np.arange(16, 32))

    def statistic(left, right):
        return gain([both[int(k)] for k in left], [both[int(k)] for k in right])

    options = {"n_resamples": 2000, "random_state": 0, "vectorized": False}
    swapped = stats.permutation_test(places, statistic, permutation_type="samples", **options)
    drawn = stats.bootstrap(places, statistic, paired=True, method="percentile", **options)
    assert 0.02 < swapped.pvalue < 0.9
    assert randomisation_test(ours, theirs) == pytest.approx(swapped.pvalue, abs=0.04)
    assert bootstrap_interval(ours, theirs) == pytest.approx(drawn.confidence_interval, abs=0.006)


@pytest.mark.parametrize("documents", [1, 5, 30])
def test_identical_systems_give_p_of_one(documents):
    counts = noisy_counts(documents, 0.3, 1)
    assert randomisation_test(counts, counts) == 1
    assert bootstrap_interval(counts, counts) == (0, 0)


@pytest.mark.parametrize(("documents", "least"), [(6, 2 / 64), (40, 1 / (RESAMPLES + 1))])
def test_p_is_never_zero(documents, least):
    assert randomisation_test(noisy_counts(documents, 0, 1), noisy_counts(documents, 1, 1)) == least


@pytest.mark.parametrize("test", [bootstrap_interval, randomisation_test])
def test_the_seed_fixes_the_result(test):
    ours, theirs = noisy_counts(20, 0.3, 1), noisy_counts(20, 0.33, 2)
    assert test(ours, theirs, 1) == test(ours, theirs, 1) != test(ours, theirs, 2)


def test_holm_steps_down_and_never_falls():
    assert holm([0.04, 0.01, 0.03, 0.005]) == pytest.approx([0.06, 0.03, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]


@pytest.mark.parametrize("tests", range(1, 8))
def test_the_fewest_documents_can_just_reach_significance(tests):
    best_p = tests * 2 / 2 ** fewest_documents(tests, 0.05)
    assert best_p < 0.05 <= 2 * best_p


@pytest.mark.parametrize(
    ("singletons", "missed", "spurious", "split"),
    [("keep", ["g", "h"], ["x", "y"], ["ab c", "d e"]), ("drop", ["e", "g"], ["f", "x"], ["ab c"])],
)
def test_mistakes_follow_the_singleton_policy(singletons, missed, spurious, split):
    found = find_mistakes(letters("abc deg f h"), letters("abx cdf e y"), singletons)
    conflated = ["c d f" if singletons == "keep" else "c d"]
    expected = [missed, spurious, split, conflated]
    assert list(found.values()) == [list(map(letters, each)) for each in expected]
