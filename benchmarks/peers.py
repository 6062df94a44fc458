"""Our processor time beside a peer's, for the same work on one core."""

import numpy as np
from scorch import scores as scorch
from skactiveml.classifier import SklearnClassifier
from skactiveml.pool import QueryByCommittee
from threadpoolctl import threadpool_limits

import corefviz
from benchmarks import papers_search
from benchmarks.inputs import GUM_KEY, GUM_SYSTEMS, mention_count
from benchmarks.timing import report, seconds, side_by_side
from corefviz.active.oracle import Oracle
from corefviz.active.pool import Pool
from corefviz.active.strategies import select_links
from corefviz.active.strategy import SHARE_OF_LABELS, LabelledPool
from corefviz.api.sources import load
from corefviz.ensemble.methods.paper import merge_partitions, trace_merges
from corefviz.ensemble.settings import MergeSettings
from corefviz.metrics.scores import score_corpus
from corefviz.resolvers.linkers.pair_model import make_classifier
from tests.data import DATA
from tests.resolvers.sklearn_trees import twin

METRICS = {
    "muc": scorch.muc,
    "bcub": scorch.b_cubed,
    "ceafm": scorch.ceaf_m,
    "ceafe": scorch.ceaf_e,
    "blanc": scorch.blanc,
}
LABELS, BATCH, MEMBERS = 10_000, 500, 10


def scorching(pairs):
    sets = [[list(map(set, side)) for side in pair] for pair in pairs]
    return lambda: [metric(*pair) for pair in sets for metric in METRICS.values()]


def scoring(gum):
    systems = [gum.scored_pairs(k) for k in range(len(gum.system_names))]
    times = side_by_side(
        lambda: [score_corpus(pairs, "keep", list(METRICS)) for pairs in systems],
        scorching([pair for pairs in systems for pair in pairs]),
    )
    report("Five metrics, four systems", *times, "scorch")


def merging(gum):
    def merge():
        return [
            trace_merges(d.systems[:3], "abc", MergeSettings(method="paper")).outcome()
            for d in gum.documents
        ]

    times = side_by_side(merge, scorching([p for k in range(3) for p in gum.scored_pairs(k)]))
    report("Merging three systems, with traces", *times, "scorch scoring them once")


def one_document(gum):
    systems = min((d.systems[:3] for d in gum.documents), key=lambda s: abs(mention_count(s) - 100))
    settings, results = MergeSettings(method="paper", lone="keep", nested="keep"), []

    def merge():
        results.append(merge_partitions(systems, settings, [0])[0].entities)

    theirs = seconds(lambda: results.append(papers_search.search(systems)))
    # Their one long run is an average over the machine's moods, so ours must be one too.
    ours = np.mean([seconds(merge) for _ in range(100)])
    assert len(set(results)) == 1
    report(f"One document of {mention_count(systems)} mentions", ours, theirs, "the paper's way")


def committee():
    train = corefviz.read(DATA / "gum" / "train")
    pool, oracle, dice = Pool(train), Oracle.from_key(train), np.random.default_rng(0)
    links = np.flatnonzero(pool.is_link)
    places = dice.choice(len(links), LABELS, replace=False)
    answers = oracle.ask(links[places])
    features, labels = pool.features(links), np.full(len(links), np.nan)
    labels[places] = answers

    def ours():
        select_links(LabelledPool(pool, links[places], answers, "tree", MEMBERS, (0,)), BATCH)

    def theirs():
        members = []
        for seed in range(MEMBERS):
            seen = dice.choice(places, round(SHARE_OF_LABELS * LABELS), replace=False)
            tree = SklearnClassifier(twin(make_classifier("tree", seed, len(seen))), classes=[0, 1])
            members.append(tree.fit(features[seen], labels[seen]))
        strategy = QueryByCommittee(method="vote_entropy", random_state=0)
        # One link against our 500: it would search all links again for each, in 7 GB.
        strategy.query(features, labels, members, fit_ensemble=False, batch_size=1)

    report("A committee round", *side_by_side(ours, theirs, rounds=2), "scikit-activeml")


if __name__ == "__main__":
    with threadpool_limits(1):
        gum = load(GUM_SYSTEMS, GUM_KEY)
        for benchmark in (scoring, merging, one_document):
            benchmark(gum)
        committee()
