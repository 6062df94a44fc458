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
    random, dev = np.random.default_rng(0), read("dev", "key").documents
    for size in (1, 2, 4, 8):
        keys = ([dev[n] for n in random.permutation(len(dev))[:size]] for _ in range(DRAWS))
        scores = [learned(both_splits(), singletons, corefviz.Corpus("key", key)) for key in keys]
        print(f"{fmean(scores):.2f} (worst {min(scores):.2f}) learned from {size} dev documents")
    print(f"{learned(both_splits(), singletons):.2f} learned from all {len(dev)}")


if __name__ == "__main__":
    warnings.simplefilter("ignore", corefviz.CorefWarning)
    [split] = sys.argv[1:] or ["test"]
    for policy in ("keep", "drop"):
        print(f"\nSingletons: {policy}")
        report_auto(policy, split)
        if split == "test":
            report_learned(policy)
