"""The scores of the demo's opening resolvers. With --fit, their weights are written first."""

import sys

import corefviz
from corefviz.datasets.demo import demo_texts
from corefviz.resolvers.peers import Peers

FOLDS = 8


def cross_validated(train):
    def part(fold, is_held_out):
        chosen = [d for n, d in enumerate(train) if (n % FOLDS == fold) == is_held_out]
        return corefviz.Corpus("part", chosen)

    folds = [Peers.fit(part(fold, False)).run(part(fold, True)) for fold in range(FOLDS)]
    return [
        corefviz.Corpus(parts[0].name, [document for each in parts for document in each])
        for parts in zip(*folds, strict=True)
    ]


def report(title, key, systems):
    result = corefviz.compare(key, systems)
    print(title, (100 * result.methods["mela"]).round(1).to_string(), result.conclusion, sep="\n")


if __name__ == "__main__":
    train, test = demo_texts("train"), demo_texts("test")
    if "--fit" in sys.argv:
        Peers.fit(train).ship()
    report("The training texts, cross-validated", train, cross_validated(train))
    report("The test texts", test, Peers.shipped().run(test))
