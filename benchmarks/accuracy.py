"""The methods that weigh the systems, on gum-systems: without a key, and with some of dev's.

Give `dev` to score `auto` on the dev documents instead.
"""

import sys
import warnings
from functools import cache
from itertools import combinations
from statistics import fmean

import numpy as np

import corefviz
from benchmarks.ensembles.imitations import inexact_copy, random_system
from corefviz.api.sources import load_ensemble
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.settings import MergeSettings
from tests.data import DATA

NAMES = ("xrenner", "xrenner-onto", "cort-multigraph", "corefgraph")
DRAWS = 6


@cache
def read(split, name):
    return corefviz.read(DATA / "gum-systems" / split / f"{name}.conll")


def both_splits():
    return [corefviz.Corpus(name, [*read("dev", name), *read("test", name)]) for name in NAMES]


def mela(systems, singletons, split="test"):
    scores = corefviz.score(read(split, "key"), systems, singletons=singletons)
    return 100 * scores["f1"].unstack()["mela"]


def auto(systems, singletons, split="test"):
    merged = corefviz.merge(systems, method="auto", singletons=singletons)
    return mela(merged, singletons, split).item()


def learned(systems, singletons, key=None):
    """Only the test documents are merged."""
    key = key or read("dev", "key")
    alignment = load_ensemble(systems, key)
    ensemble = Ensemble(alignment, MergeSettings(method="learned", singletons=singletons))
    texts = (alignment.find(document.label) for document in read("test", "key"))
    merged = [d.text.with_entities(ensemble.outcome(d).entities) for d in texts]
    return mela(corefviz.Corpus("learned", merged), singletons).item()


def changed(system, name, change):
    return corefviz.Corpus(name, [d.with_entities(change(d)) for d in system])


def intruders(systems, worst):
    random = np.random.default_rng(0)

    def copies(*rates):
        return [
            changed(worst, f"copy {n}", lambda d: inexact_copy(d.entities, *rates, random))
            for n in range(3)
        ]

    def shuffled(document):
        return random_system({m for s in systems for m in s[document.label].mentions}, random)

    return {
        "a random system": [changed(worst, "random", shuffled)],
        "three copies of the worst, with 3% of its mentions dropped": copies(0.03, 0),
        "the same, with 5% dropped and 5% moved": copies(0.05, 0.05),
        "the same, with 10% dropped and 15% moved": copies(0.1, 0.15),
    }


def report_auto(singletons, split):
    systems = [read(split, name) for name in NAMES]
    singles = mela(systems, singletons, split)
    for subset in (subset for size in (2, 3, 4) for subset in combinations(systems, size)):
        names = [system.name for system in subset]
        score, best = auto(subset, singletons, split), singles[names].max()
        print(f"{score:.2f}  {score - best:+.2f} on the best of {', '.join(names)}")
    for name, added in intruders(systems, read(split, singles.idxmin())).items():
        print(f"{auto([*systems, *added], singletons, split) - score:+.2f} from {name}")


def report_learned(singletons):
    """The systems' outputs are on the test documents, and on those of the key or on all of dev."""
    random, dev, whole = np.random.default_rng(0), read("dev", "key").documents, both_splits()

    def without_other_dev(key):
        others = {document.label for document in dev} - {document.label for document in key}
        return [corefviz.Corpus(s.name, [d for d in s if d.label not in others]) for s in whole]

    print(f"{auto(whole, singletons):.2f} auto, beside all of dev")
    for size in (1, 2, 4, 8):
        draws = ([dev[n] for n in random.permutation(len(dev))[:size]] for _ in range(DRAWS))
        keys = [corefviz.Corpus("key", documents) for documents in draws]
        alone = fmean(learned(without_other_dev(key), singletons, key) for key in keys)
        beside = fmean(learned(whole, singletons, key) for key in keys)
        print(f"{alone:.2f} learned from {size} dev documents; {beside:.2f} beside all of dev")
    print(f"{learned(whole, singletons):.2f} learned from all {len(dev)}")


if __name__ == "__main__":
    warnings.simplefilter("ignore", corefviz.CorefWarning)
    [split] = sys.argv[1:] or ["test"]
    for policy in ("keep", "drop"):
        print(f"\nSingletons: {policy}")
        report_auto(policy, split)
        if split == "test":
            report_learned(policy)
