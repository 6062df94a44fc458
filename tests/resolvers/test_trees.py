import pickle
from concurrent.futures import ThreadPoolExecutor
from zlib import crc32

import numpy as np
import pytest

from corefviz.active.oracle import Oracle
from corefviz.active.pool import Pool
from corefviz.datasets.demo import demo_texts
from corefviz.resolvers.features.rows import FEATURE_LEVELS
from corefviz.resolvers.linkers.pair_model import make_classifier
from tests.resolvers.sklearn_trees import twin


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
    rng = np.random.RandomState(0)  # Its numbers are the same in every version of numpy.
    rows = rng.rand(3000, 7) * [1, 2, 2, 3, 1, FEATURE_LEVELS, 2]
    return np.floor(rows).astype(np.float32), rng.rand(len(rows)) < 0.3


@pytest.mark.parametrize(("learner", "checksum"), [("tree", 3838357096), ("forest", 2139719383)])
def test_a_seed_gives_the_same_trees_in_every_release(learner, checksum, noisy_links):
    rows, labels = noisy_links
    shares = [
        make_classifier(learner, count, count)
        .fit(rows[:count], labels[:count])
        .probabilities_by_tree(rows[:200])
        for count in (2, 9, 64, 300, 2500)
    ]
    assert crc32(np.array(shares, "<f8").tobytes()) == checksum


@pytest.mark.parametrize("learner", ["tree", "forest"])
@pytest.mark.parametrize("count", [300, 2500])
def test_they_are_as_accurate_as_scikit_learns(learner, count, real_links):
    rows, labels = real_links
    seen, unseen = np.split(np.random.default_rng(0).permutation(len(rows)), [count])
    ours = make_classifier(learner, 0, count).fit(rows[seen], labels[seen])
    theirs = twin(ours).fit(rows[seen], labels[seen])
    shares = ours.probabilities(rows[unseen])
    our_error, their_error = (
        np.mean((own - labels[unseen]) ** 2)
        for own in (shares, theirs.predict_proba(rows[unseen])[:, 1])
    )
    assert our_error < 1.1 * their_error < labels[unseen].var()
    assert shares == pytest.approx(ours.probabilities_by_tree(rows[unseen]).mean(axis=0))


def test_threads_and_copies_give_the_same(noisy_links):
    rows, labels = noisy_links

    def predicted(seed):
        forest = make_classifier("forest", seed, len(rows)).fit(rows, labels)
        return pickle.loads(pickle.dumps(forest)).probabilities(rows).tolist()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(predicted, range(8))) == list(map(predicted, range(8)))
