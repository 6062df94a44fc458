import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from corefviz.active.oracle import Oracle
from corefviz.active.pool import Pool
from corefviz.datasets.demo import demo_texts
from corefviz.resolvers.features import FEATURE_LEVELS
from corefviz.resolvers.learners import make_classifier
from tests.sklearn_trees import twin


@pytest.fixture(scope="module")
def real_links():
    key = demo_texts("test")
    pool = Pool(key)
    links = np.flatnonzero(pool.is_link[:, :10].ravel())
    links = links // 10 * pool.is_link.shape[1] + links % 10
    return pool.features(links), Oracle.from_key(key).ask(links)


@pytest.fixture(scope="module")
def noisy_links():
    """Many splits tie, and some features are constant."""
    rng = np.random.default_rng(0)
    rows = rng.integers([1, 2, 2, 3, 1, FEATURE_LEVELS, 2], size=(3000, 7))
    return rows.astype(np.float32), rng.random(len(rows)) < 0.3


@pytest.mark.parametrize("learner", ["tree", "forest"])
@pytest.mark.parametrize("source", ["real_links", "noisy_links"])
@pytest.mark.parametrize("count", [2, 9, 64, 300, 2500])
def test_they_are_scikit_learns_to_the_last_bit(learner, source, count, request):
    rows, labels = request.getfixturevalue(source)
    for seed in range(8 if learner == "tree" else 1):
        seen = np.random.default_rng(seed).choice(len(rows), count)
        seen[:2] = labels.argmax(), labels.argmin()
        ours = make_classifier(learner, seed * count, count).fit(rows[seen], labels[seen])
        theirs = twin(ours).fit(rows[seen], labels[seen])
        assert np.array_equal(ours.probabilities(rows), theirs.predict_proba(rows)[:, 1])
        each = [t.predict_proba(rows[:70])[:, 1] for t in getattr(theirs, "estimators_", [theirs])]
        assert np.array_equal(ours.probabilities_by_tree(rows[:70]), each)


def test_threads_and_copies_give_the_same(noisy_links):
    rows, labels = noisy_links

    def predicted(seed):
        forest = make_classifier("forest", seed, len(rows)).fit(rows, labels)
        return pickle.loads(pickle.dumps(forest)).probabilities(rows).tolist()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(predicted, range(8))) == list(map(predicted, range(8)))
