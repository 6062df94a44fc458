"""How often the Entities tab's suggestions and doubts are right, and what taking them gains.

With `--tuning`, on the documents that the constants were set on.
"""

import sys
import warnings
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pandas as pd

import corefviz
from benchmarks.families import aligned
from benchmarks.inputs import BOOKS
from benchmarks.real_sets import CHARACTERS
from corefviz.api.sources import load_ensemble
from corefviz.cast.doubts import doubts
from corefviz.cast.evidence import Evidence
from corefviz.cast.names import Names
from corefviz.cast.suggestions import suggestions
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.settings import MergeSettings
from corefviz.metrics.scores import score_corpus
from corefviz.model import entity_numbers
from tests.cast.accepting import accepted
from tests.data import DATA

SUGGESTIONS_READ = 5
"""In each document."""
FEWEST_MENTIONS = 5
"""Of an entity whose doubts are judged."""


def real_sets(is_tuning):
    def half(documents):
        middle = len(documents) // 2
        return documents[:middle] if is_tuning else documents[middle:]

    yield "GUM", aligned("gum/dev" if is_tuning else "gum/test")
    key = corefviz.Corpus("LitBank", half(corefviz.read(DATA / "litbank").documents))
    yield "LitBank", load_ensemble(corefviz.run_resolvers(key), key)
    for name in ("crowd", "drama"):
        yield name, replace(aligned(name), documents=half(aligned(name).documents))


def starts(alignment):
    """For each system alone, and for the ensemble: texts with their systems, entities and key."""
    ensemble, documents = Ensemble(alignment, MergeSettings()), alignment.documents
    yield "alone", [(d.text, [own], own, d.key) for d in documents for own in d.systems]
    yield "ensemble", [(d.text, d.systems, ensemble.outcome(d).entities, d.key) for d in documents]


def meant(spans, key_numbers):
    """The key's entity that most of them are in."""
    counts = Counter(key_numbers[span] for span in spans if span in key_numbers)
    return counts.most_common(1)[0][0] if counts else None


def is_right(suggestion, entities, key_numbers):
    """None if the key has no mention of one side."""
    numbers = entity_numbers(entities)
    staying = set(entities[numbers[suggestion.pair[0]]]) - set(suggestion.spans)
    one, other = (meant(sorted(side), key_numbers) for side in (staying, suggestion.spans))
    return None if None in (one, other) else (one == other) == (suggestion.kind == "join")


def read_suggestions(evidence, entities, key_numbers, verdicts=None):
    """With `verdicts`, to which it adds, only the right ones are accepted."""
    settled = []
    for _ in range(SUGGESTIONS_READ):
        for first in suggestions(evidence, entities, dismissed=settled)[:1]:
            if verdicts is not None:
                verdicts.append((first, is_right(first, entities, key_numbers)))
            if verdicts is None or verdicts[-1][1]:
                entities = accepted(first, entities)
            settled.append(first.pair)
    return entities


def measure(cases):
    verdicts, firsts, results, wrong = [], [], [], {"doubted": [], "any": []}
    for text, systems, entities, key in cases:
        evidence, numbers, done = Evidence(Names(text), systems), entity_numbers(key), len(verdicts)
        right_ones = read_suggestions(evidence, entities, numbers, verdicts)
        results.append((key, entities, read_suggestions(evidence, entities, numbers), right_ones))
        firsts += verdicts[done : done + 1]
        for entity in (entity for entity in entities if len(entity) >= FEWEST_MENTIONS):
            if (own := meant(entity, numbers)) is not None and (found := doubts(evidence, entity)):
                wrong["doubted"].append(numbers.get(found[0].span) != own)
                wrong["any"].append(sum(numbers.get(s) != own for s in entity) / len(entity))

    def percent(values):
        return 100 * pd.Series(list(values), dtype=float).mean()

    def mela(place):
        return 100 * score_corpus([(r[0], r[place]) for r in results], "keep", ["mela"])["mela"].f1

    return {
        "read": len(verdicts),
        "judged": sum(verdict is not None for _, verdict in verdicts),
        "first right": percent(verdict for _, verdict in firsts),
        "all right": percent(verdict for _, verdict in verdicts),
        "MELA": mela(1),
        "all taken": mela(2),
        "right taken": mela(3),
        "first doubt wrong": percent(wrong["doubted"]),
        "any mention wrong": percent(wrong["any"]),
    }


def fused_characters(documents):
    """Two named characters of one gender are fused in the key. Of the mentions that are no names:
    the share that a split puts right, and the share that moving the names alone would."""
    right = Counter()
    for document in documents:
        names = Names(document.text)
        named = (e for e in document.key if len(e) >= 10 and names.of(e).source == "name")
        gender = Evidence(names, [document.key]).gender
        for one, other in combinations(sorted(named, key=len, reverse=True)[:4], 2):
            if gender(names.of(one).name) != gender(names.of(other).name):
                continue
            both, own = tuple(sorted(one + other)), set(one)
            splits = suggestions(Evidence(names, [(both,)]), (both,))
            for span in (span for span in both if names.kind(span) != "name"):
                stays = names.of(both).mention
                goes_with = next((s.pair[1] for s in splits if span in s.spans), stays)
                right["all"] += 1
                right["split"] += (span in own) == (goes_with in own)
                right["names"] += (span in own) == (stays in own)
    return right["split"] / right["all"], right["names"] / right["all"], right["all"]


def actions_on_the_novel(systems, entities, text):
    """How many must be accepted from the top, until the ten are in ten entities."""
    evidence = Evidence(Names(text), systems)
    named = evidence.by_name(span for entity in entities for span in entity)
    for actions in range(50):
        numbers = entity_numbers(entities)
        if len({meant(named[name], numbers) for name in CHARACTERS}) == len(CHARACTERS):
            return actions
        entities = accepted(suggestions(evidence, entities)[0], entities)
    return None


if __name__ == "__main__":
    warnings.simplefilter("ignore", corefviz.CorefWarning)
    sets = dict(real_sets("--tuning" in sys.argv))
    rows = {
        (name, start): measure(cases)
        for name, alignment in sets.items()
        for start, cases in starts(alignment)
    }
    print(pd.DataFrame(rows).T.round(1).to_string())
    split, names, count = fused_characters(sets["LitBank"].documents)
    print(
        f"Fused characters: {split:.1%} of {count:,} mentions go right; {names:.1%} by names alone"
    )
    books = load_ensemble(BOOKS)
    novel = max(books.documents, key=lambda document: len(document.text.words))
    for name, own in zip(books.system_names, novel.systems, strict=True):
        print(f"{actions_on_the_novel([own], own, novel.text)} suggestions part the ten, in {name}")
