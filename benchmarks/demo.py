"""The scores of the demo's opening resolvers. With --fit, their weights are written first."""

import gzip
import json
import sys

import corefviz
from corefviz.datasets.demo import demo_texts
from corefviz.formats.files.saving import write_text
from corefviz.resolvers.peers import WEIGHTS_FILE, Peers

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


def ship(peers):
    weights = {
        "spans": peers.spans.weights,
        "brackets": peers.brackets.weights,
        "mentions": peers.mentions.weights.round(6).tolist(),
        "entities": peers.entities.weights,
    }
    write_text(WEIGHTS_FILE, gzip.compress(json.dumps(weights).encode(), mtime=0))


def report(title, key, systems):
    result = corefviz.compare(key, systems)
    print(title, (100 * result.methods["mela"]).round(1).to_string(), result.conclusion, sep="\n")


if __name__ == "__main__":
    train, test = demo_texts("train"), demo_texts("test")
    if "--fit" in sys.argv:
        ship(Peers.fit(train))
    report("The training texts, cross-validated", train, cross_validated(train))
    report("The test texts", test, Peers.shipped().run(test))
