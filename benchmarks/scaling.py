"""How merging grows with ten times the documents, and with a document ten times as long."""

import tracemalloc
from dataclasses import replace

import corefviz
from benchmarks.inputs import BOOKS, GUM_SYSTEMS, first_tokens, mention_count
from benchmarks.timing import side_by_side
from corefviz.api.sources import load
from corefviz.ensemble.collaborate import merge_partitions
from corefviz.ensemble.settings import MergeSettings


def peak_megabytes(work):
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def times(small, large):
    """The small one runs ten times over, as a short run can dodge a slow spell of the machine."""
    tenfold, whole = side_by_side(lambda: [small() is None for _ in range(10)], large, rounds=3)
    return tenfold / 10, whole


def report(title, small, large, unit):
    print(f"{title}: {small:.2f} to {large:.2f} {unit}, {large / small:.1f} times", flush=True)


def more_documents():
    systems = load(GUM_SYSTEMS[:3]).corpora

    def merging(copies):
        corpora = [
            corefviz.Corpus(s.name, [replace(d, part=n) for n in range(copies) for d in s])
            for s in systems
        ]
        return lambda: corefviz.merge(corpora)

    report("Ten times the documents", *times(merging(1), merging(10)), "s")


def longer_document():
    novel = max(load(BOOKS).documents, key=lambda document: len(document.text.words))
    prefix = first_tokens(novel.systems, len(novel.text.words) // 10)
    title = f"From {mention_count(prefix):,} mentions to {mention_count(novel.systems):,}"

    def merging(systems):
        return lambda: merge_partitions(systems, MergeSettings(), [0])

    both = merging(prefix), merging(novel.systems)
    report(title, *times(*both), "s")
    report(title, *map(peak_megabytes, both), "MB")


if __name__ == "__main__":
    more_documents()
    longer_document()
