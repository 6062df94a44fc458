"""The learned ensemble on gum-systems: fitted on dev, and scored on test."""

import random
import warnings
from functools import cache
from itertools import combinations

import corefviz
from corefviz.model import make_partition
from tests.data import DATA

NAMES = ("xrenner", "xrenner-onto", "cort-multigraph", "corefgraph")


@cache
def read(split, name):
    return corefviz.read(DATA / "gum-systems" / split / f"{name}.conll")


def both_splits():
    return [corefviz.Corpus(name, [*read("dev", name), *read("test", name)]) for name in NAMES]


def mela(systems, singletons):
    scores = corefviz.score(read("test", "key"), systems, singletons=singletons)
    return 100 * scores["f1"].unstack()["mela"]


def learned(systems, singletons):
    merged = corefviz.merge(
        systems, key=read("dev", "key"), method="learned", singletons=singletons
    )
    return mela(merged, singletons).item()


def regrouped(systems, label_of):
    """A system with all the others' mentions."""
    documents = []
    for copies in zip(*systems, strict=True):
        spans, entities = sorted({span for copy in copies for span in copy.mentions}), {}
        for span in spans:
            entities.setdefault(label_of(span, len(spans)), []).append(span)
        documents.append(copies[0].with_entities(make_partition(entities.values())))
    return corefviz.Corpus("added", documents)


def report(systems, singletons):
    singles = mela(systems, singletons)
    print(f"\nSingletons: {singletons}")
    for size in (2, 3, 4):
        for subset in combinations(systems, size):
            names = [system.name for system in subset]
            score, best = learned(subset, singletons), singles[names].max()
            print(f"{score:.2f}  {score - best:+.2f} on the best of {', '.join(names)}")
    dice = random.Random(0)
    for name, added in {
        "a random system": [regrouped(systems, lambda _, count: dice.randrange(count // 4))],
        "an all-singleton system": [regrouped(systems, lambda span, _: span)],
        "three copies of the worst": [systems[NAMES.index(singles.idxmin())]] * 3,
    }.items():
        print(f"{learned([*systems, *added], singletons) - score:+.2f} from {name}")


if __name__ == "__main__":
    warnings.simplefilter("ignore", corefviz.CorefWarning)
    for policy in ("keep", "drop"):
        report(both_splits(), policy)
