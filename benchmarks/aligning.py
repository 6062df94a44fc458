"""Lining up two tokenisations of a novel, a retyped novel, and files whose tokens are equal."""

import os
import random
import subprocess
import sys
from dataclasses import replace
from functools import partial

from benchmarks.inputs import BOOKS
from benchmarks.timing import side_by_side
from benchmarks.versions import checkouts, in_turns, print_beside
from corefviz.formats.alignment import align
from corefviz.formats.files.corpora import read_corpus
from corefviz.formats.parsing.prose import CharMention, document_from_text, raw_text_of
from corefviz.model import Corpus, Document

EQUAL_TOKENS = """
import sys, time
from corefviz.api.sources import load
start = time.process_time()
load(sys.argv[1:])
print(time.process_time() - start)
"""


def opening(document, length):
    entities = ([span for span in entity if span[1] < length] for entity in document.entities)
    starts = [start for start in document.sentence_starts if start < length]
    return Document(document.name, document.words[:length], entities, starts)


def retyped(document, share):
    """This share of the words outside mentions is dropped or replaced."""
    chance = random.Random(0)
    marked = {token for first, last in document.mentions for token in range(first, last + 1)}
    words = [
        chance.choice(["", "indeed"]) if at not in marked and chance.random() < share else word
        for at, word in enumerate(document.words)
    ]
    return replace(document, words=words)


def retokenised(document):
    raw = raw_text_of(document)
    marked = [
        CharMention(str(number), *raw.char_range(span))
        for number, entity in enumerate(document.entities)
        for span in entity
    ]
    return document_from_text(document.name, raw.text, marked)


def aligning(key, share):
    return partial(
        align, [Corpus("ours", [retokenised(retyped(key, share))])], Corpus("key", [key])
    )


def equal_tokens(folder):
    command = [sys.executable, "-c", EQUAL_TOKENS, *(book.resolve() for book in BOOKS)]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return float(subprocess.check_output(command, cwd=folder, env=environment))


if __name__ == "__main__":
    novel = max(read_corpus(BOOKS[0]), key=lambda document: len(document.words))
    tenth = opening(novel, len(novel.words) // 10)
    print(f"From {len(tenth.words):,} tokens to {len(novel.words):,}")
    for title, share in (("Other tokens", 0), ("And 2% of the words changed", 0.02)):
        whole = aligning(novel, share)
        short, long = side_by_side(aligning(tenth, share), whole, rounds=3)
        print(f"  {title}: {short:.2f} to {long:.2f} s, {long / short:.1f} times")
        [document] = whole().documents
        found = set(document.copies[0].mentions) & {s for entity in document.key for s in entity}
        given = sum(bool(novel.text(span).strip()) for span in novel.mentions)
        print(f"    {len(found):,} of {given:,} mentions are in their place")
    best = {name: min(each) for name, each in in_turns(checkouts(), equal_tokens, 5).items()}
    summaries = {name: f"{seconds:.2f} s" for name, seconds in best.items()}
    print_beside("Reading three systems with equal tokens", summaries, best)
