"""Simulated reviews in which one system follows the key's scheme, and the others do not.

No such key is at hand, so each is made from a corpus's key or from the systems' own outputs.
"""

import warnings
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np

import corefviz
from benchmarks.families import GUM_NAMES, aligned, read_gum
from benchmarks.imitations import inexact_copy, partition_of
from benchmarks.inputs import BOOKS
from corefviz.annotation.review.curves import Scorer
from corefviz.annotation.review.reviewed_corpus import ReviewedSystems
from corefviz.annotation.review.simulation import simulate
from corefviz.api.sources import load_ensemble
from corefviz.model import entity_numbers, make_partition
from tests.data import DATA

BUDGET, SEEDS = 100, range(3)


def large(partition, fewest):
    return tuple(entity for entity in partition if len(entity) >= fewest)


def corrupted(document, random):
    """The finetuned system's entities with errors at random, and a few more from `maverick`."""
    _, finetuned, maverick = document.systems
    kept = [entity for entity in finetuned if len(entity) >= 10 or random.random() < 0.5]
    groups, sizes = {}, np.array([len(entity) for entity in kept])
    for number, entity in enumerate(kept):
        others = random.choice(len(kept), len(entity), p=sizes / sizes.sum()).tolist()
        for span, other, luck in zip(entity, others, random.random(len(entity)), strict=True):
            if luck > 0.05:
                groups[span] = other if luck < 0.2 else number
    found = entity_numbers(finetuned)
    lacked = large(([span for span in e if span not in found] for e in maverick), 10)
    for number in random.permutation(len(lacked))[:4].tolist():
        groups |= dict.fromkeys(lacked[number], len(kept) + number)
    return partition_of(groups)


def characters(document, random):
    """BookNLP's most named characters, with the mentions that the finetuned system adds.

    Three times in ten, any mention but a name goes with the last character in its finetuned entity.
    """
    booknlp, finetuned, _ = document.systems
    words, found = document.text.words, entity_numbers(finetuned)

    def is_name(span):
        return words[span[1]].istitle() and len(words[span[1]]) > 3

    names = Counter({n: sum(map(is_name, entity)) for n, entity in enumerate(booknlp)})
    cast = [number for number, _ in names.most_common(len(finetuned) // 2 + 8)]
    groups = {s: n for n in cast for s in booknlp[n] if s in found or random.random() < 0.7}
    for entity in finetuned:
        last = None
        for span in entity:
            if span in groups and (is_name(span) or random.random() < 0.7):
                last = groups[span]
            elif last is not None and random.random() < 0.9:
                groups[span] = last
    return partition_of(groups)


@cache
def novels():
    alignment = load_ensemble(BOOKS, None)
    return alignment, ReviewedSystems(alignment)


@cache
def gum():
    alignment = aligned("gum/dev")
    return alignment, ReviewedSystems(alignment)


def rekeyed(source, make_key):
    def proxy(random):
        alignment, reviewed = source()
        documents = tuple(replace(d, key=make_key(d, random)) for d in alignment.documents)
        return replace(alignment, documents=documents), reviewed

    return proxy


def cut_down(key, systems, fewest):
    """The key and the first system keep only their large entities."""
    key, first = (
        corefviz.Corpus(c.name, [d.with_entities(large(d.entities, fewest)) for d in c])
        for c in (key, systems[0])
    )
    alignment = load_ensemble([first, *systems[1:]], key)
    return alignment, ReviewedSystems(alignment)


@cache
def gum_cut_down():
    return cut_down(read_gum("dev", "key"), [read_gum("dev", name) for name in GUM_NAMES], 5)


def litbank_cut_down(random):
    key = corefviz.Corpus("key", list(corefviz.read(DATA / "litbank"))[::10])
    systems = [
        corefviz.Corpus(
            n, [d.with_entities(inexact_copy(d.entities, 0.1, 0.1, random)) for d in key]
        )
        for n in "abc"
    ]
    return cut_down(key, systems, 10)


def like_corefgraph(document, random):
    return make_partition(large(inexact_copy(document.systems[3], 0.12, 0.12, random), 2))


PROXIES = {
    "Novels, random errors": rekeyed(novels, corrupted),
    "Novels, named characters": rekeyed(novels, characters),
    "LitBank, large entities": litbank_cut_down,
    "GUM, large entities": lambda _: gum_cut_down(),
    "GUM, no singletons": rekeyed(gum, lambda document, _: large(document.key, 2)),
    "GUM, corefgraph's scheme": rekeyed(gum, like_corefgraph),
}


def measure(proxy, singletons, seed, error_rate=0):
    """MELA of the best system, and of the ensemble before and after."""
    alignment, reviewed = proxy(np.random.default_rng(seed))
    scorer = Scorer(alignment, singletons)
    first, *_, last = simulate(
        alignment, BUDGET, "disagreement", singletons, seed, error_rate, reviewed
    )
    best = max(own["mela"] for own in scorer.systems(reviewed.names).values())
    return 100 * np.array([best, *(scorer.scores(r.entities)["mela"] for r in (first, last))])


if __name__ == "__main__":
    warnings.simplefilter("ignore", corefviz.CorefWarning)
    print(f"Mean MELA of the best system, at 0 answers and at {BUDGET}; the least gain of any seed")
    for name, proxy in PROXIES.items():
        for singletons, error_rate in (("keep", 0), ("keep", 0.1)):
            runs = np.array([measure(proxy, singletons, seed, error_rate) for seed in SEEDS])
            means = " ".join(f"{score:.1f}" for score in runs.mean(axis=0))
            least = (runs[:, 2] - runs[:, 0]).min()
            print(f"{means} {least:+.1f}  {name}; {singletons}; {error_rate:.0%} wrong", flush=True)
