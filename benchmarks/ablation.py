"""What each constant of the reliability model is worth, and how choosing them carries over.

Each is tried at other values, the first of which switches its rule off. GUM is its dev split here.
Then each family is scored with the values that are best on the other four. Give `prior` or
`labels` for one of the two halves.
"""

import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import combinations, islice
from math import inf
from statistics import fmean

import numpy as np
import pandas as pd

import corefviz
from benchmarks import review_schemes
from benchmarks.families import FAMILIES, aligned, mean_of_families, mela
from benchmarks.inputs import BOOKS
from benchmarks.real_sets import main_characters
from corefviz.annotation.review.reviewed_corpus import ReviewedSystems
from corefviz.annotation.review.simulation import simulate
from corefviz.api.sources import load_ensemble
from corefviz.ensemble.methods.learned import Learned
from corefviz.ensemble.settings import MergeSettings
from corefviz.experiments.intruders import Intruder, with_intruders
from corefviz.jobs.garbage import collect_seldom
from corefviz.reliability.hyperparameters import DEFAULTS

PRIOR = {
    "copy_mentions": [inf],
    "noise_links": [inf],
    "singleton_writer": [1e-9, 0.1, 0.4],
    "mention_vote": [2, 4],
    "shorter_rival_vote": [3, 2.2],
    "rare_singletons": [0, 1.5, 4],
    "length": [0, -0.4],
    "overlooked": [0],
    "mention_cut": [0.5, 0.35, 0.45],
    "rival_boundaries": [False],
    "apart_vote": [3, 2.4],
    "lacking_vote": [0, 2.7, 3.6],
    "same_short_word": [0, 1.25, 2.5],
    "same_words": [0, 1.25, 2.5],
    "other_words": [0, -1],
    "pronoun_chain": [0, 4, 10],
    "other_names": [0, -2],
    "nested": [0, -2],
    "reach": [1, 3, 12],
}
LABELS = {
    "overall_scale": [0, 1],
    "shared_scale": [0, 0.5],
    "system_scale": [0, 0.5],
    "kind_scale": [0, 0.3],
    "vote_scale": [0, 0.3],
    "document_scale": [0, 0.5],
    "context_scale": [0, 0.8],
    "word_scale": [0, 0.8],
    "entity_scale": [0, 3],
    "miss_cost": [1, 3],
    "key_miss_cost": [1, 2.2],
    "answer_vote": [0, 8],
}
SCHEMES = {
    "lead_odds": [inf],
    "singleton_odds": [inf],
    "lead_share": [0.6],
    "fewest_names": [0],
    "entity_scale": [0],
    "other_names": [0],
}
SUBSETS_OF_A_SIZE, SEEDS, ANSWERS = 3, range(2), 100
LEAST_GAIN = 0.05
"""In MELA. For less, a constant stays as it is."""


def in_development(name):
    return name.replace("gum/test", "gum/dev")


@cache
def cases(name):
    """All the systems; a few subsets of two or three; and all with clones or with noise."""
    alignment = aligned(in_development(name))
    everyone = range(len(alignment.system_names))
    subsets = [
        subset
        for size in (2, 3)
        if size < len(everyone)
        for own in [list(combinations(everyone, size))]
        for subset in islice(own, 0, None, max(1, len(own) // SUBSETS_OF_A_SIZE))
    ]
    intruders = [Intruder("clone", number=n) for n in (1, 2)], [Intruder("random")]
    spoilt = [(with_intruders(alignment, own), None) for own in intruders]
    return [(alignment, None)], [(alignment, subset) for subset in subsets], spoilt


def keyless(alignment, systems, h, policies=("keep", "drop")):
    entities = {
        k: o.start.entities for k, o in ReviewedSystems(alignment, systems, h).outputs.items()
    }
    return fmean(mela(alignment, entities, policy) for policy in policies)


def with_no_labels(name, h):
    """The mean of the three kinds of case, each with singletons kept and dropped."""
    return fmean(fmean(keyless(*case, h) for case in kind) for kind in cases(name))


def review_curve(alignment, h):
    reviewed = ReviewedSystems(alignment, hyperparameters=h)
    runs = (simulate(alignment, ANSWERS, "disagreement", seed=s, systems=reviewed) for s in SEEDS)
    return np.mean([[mela(alignment, each.entities) for each in run] for run in runs], axis=0)


def with_labels(name, h):
    """Two thirds the mean of a review's curve, and one third `learned`, cross-fitted."""
    alignment = aligned(in_development(name))
    documents = alignment.documents

    class Varied(Learned):
        hyperparameters = h

    learned = Varied(documents, alignment.system_names, MergeSettings(method="learned"))
    entities = {d.labels[0]: learned.resolution(d).entities for d in documents}
    return (2 * review_curve(alignment, h)[1:].mean() + mela(alignment, entities)) / 3


def by_family(measure, h):
    return {family: fmean(measure(n, h) for n in names) for family, names in FAMILIES.items()}


def on_made_keys(_, h):
    proxies = review_schemes.PROXIES.items()
    return {n: review_curve(made(np.random.default_rng(0))[0], h)[-1] for n, made in proxies}


def characters_apart(h):
    alignment = load_ensemble(BOOKS, None)
    outputs = ReviewedSystems(alignment, hyperparameters=h).outputs.values()
    novel = max(outputs, key=lambda own: len(own.spans))
    return main_characters(novel.document.text.with_entities(novel.start.entities))


def gains(pool, scores, measure, grid):
    """A row for each constant and value: the change in MELA."""
    trials = [(name, value) for name, values in grid.items() for value in values]
    settings = [DEFAULTS, *(replace(DEFAULTS, **{name: value}) for name, value in trials)]
    base, *rows = pool.map(scores, [measure] * len(settings), settings)
    index = pd.MultiIndex.from_tuples([(name, str(value)) for name, value in trials])
    table = pd.DataFrame(rows, index) - pd.Series(base)
    print(table.assign(mean=table.mean(axis=1)).round(2).to_string(), end="\n\n", flush=True)
    return table.set_axis(pd.Index(trials, tupleize_cols=False))


def chosen_without(family, table):
    """Each constant by itself, at the value that gains most on the other families."""
    others = table.drop(columns=family).mean(axis=1).sort_values()
    return {name: value for (name, value), gain in others.items() if gain > LEAST_GAIN}


def leave_one_family_out(table, score):
    scores = {}
    for family, names in FAMILIES.items():
        chosen = chosen_without(family, table)
        scores |= {name: score(aligned(name), replace(DEFAULTS, **chosen)) for name in names}
        print(*(f"{scores[name]:.2f} {name}" for name in names), f"with {chosen}", sep=", ")
    print(f"{mean_of_families(scores):.2f} in the mean of the families\n", flush=True)


if __name__ == "__main__":
    collect_seldom()
    warnings.simplefilter("ignore", corefviz.CorefWarning)
    halves = sys.argv[1:] or ["prior", "labels"]
    with ProcessPoolExecutor() as pool:
        if "prior" in halves:
            table = gains(pool, by_family, with_no_labels, PRIOR)
            print("With no labels, and the constants chosen without the family; singletons kept")
            leave_one_family_out(table, lambda alignment, h: keyless(alignment, None, h, ["keep"]))
            count = characters_apart(replace(DEFAULTS, other_names=0))
            print(f"{count} entities for the ten characters without other_names\n")
        if "labels" in halves:
            table = gains(pool, by_family, with_labels, LABELS)
            print(f"After {ANSWERS} answers, with the constants chosen without the family")
            leave_one_family_out(table, lambda alignment, h: review_curve(alignment, h)[-1])
            gains(pool, on_made_keys, None, SCHEMES)
