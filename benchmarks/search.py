"""The search's processor time, beside the time to score the same systems once."""

import json
import time
from functools import partial

from benchmarks.inputs import GUM_SYSTEMS
from corefviz.api.sources import load
from corefviz.ensemble.collaborate import merge_partitions, trace_merges
from corefviz.ensemble.settings import MergeSettings
from corefviz.metrics.scores import score_corpus
from corefviz.model import make_partition
from tests.data import DATA


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def longest_novel():
    for file in sorted((DATA / "books").glob("*.jsonl")):
        books = map(json.loads, file.read_text("utf-8").splitlines())
        book = max(books, key=lambda book: sum(map(len, book["sentences"])))
        owners = {tuple(span): n for n, spans in enumerate(book["clusters"]) for span in spans}
        yield make_partition(
            {tuple(span) for span in spans if owners[tuple(span)] == n}
            for n, spans in enumerate(book["clusters"])
        )


def report(title, documents, merge, **settings):
    pairs = [(systems[0], system) for systems in documents for system in systems]
    scoring = min(seconds(lambda: score_corpus(pairs)) for _ in range(3))
    merging = seconds(lambda: [merge(systems, MergeSettings(**settings)) for systems in documents])
    print(f"{title}, {settings}: {merging:.2f} s, {merging / scoring:.0f} times the scoring")


def with_trace(systems, settings):
    return trace_merges(systems, "abc", settings)


if __name__ == "__main__":
    gum = [document.systems for document in load(GUM_SYSTEMS[:3]).documents]
    for votes in ("cached", "fresh", "continuous"):
        report("GUM test with traces", gum, with_trace, votes=votes)
    novel = [list(longest_novel())]
    for metric in ("mela", "bcub"):
        report("The longest novel", novel, partial(merge_partitions, thresholds=[0]), metric=metric)
