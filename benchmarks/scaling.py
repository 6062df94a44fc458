"""How `merge` grows with ten times the documents or mentions, as a whole command."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import corefviz
from benchmarks import shapes
from benchmarks.commands import run
from benchmarks.inputs import BOOKS, GUM_SYSTEMS, first_tokens, mention_count
from benchmarks.timing import childrens_time
from corefviz.api.sources import load


def merging(corpora, *flags):
    """The processor's seconds and the megabytes."""
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.jsonl") for number in range(len(corpora))]
        for corpus, path in zip(corpora, paths, strict=True):
            corefviz.write(corpus, path)
        command = ["-m", "corefviz", "merge", *paths, "-o", Path(folder, "all.jsonl"), *flags]
        return run(*command, clock=childrens_time)


def as_corpora(systems, words=None):
    length = 1 + max(span[1] for system in systems for entity in system for span in entity)
    words = words[:length] if words else [f"word{n % 997}" for n in range(length)]
    return [corefviz.Corpus("", [corefviz.Document("text", words, own)]) for own in systems]


def growth(title, small, large, methods=("paper", "auto"), flags=()):
    for method in methods:
        (short, light), (long, heavy) = (
            merging(own, "--method", method, *flags) for own in (small, large)
        )
        time = f"{short:.1f} to {long:.1f} s, {long / short:.1f} times"
        memory = f"{light:.0f} to {heavy:.0f} MB, {heavy / light:.1f} times"
        print(f"{title}, {method}: {time}; {memory}", flush=True)


def more_documents():
    systems = load(GUM_SYSTEMS[:3]).corpora

    def copies(count):
        documents = ([replace(d, part=n) for n in range(count) for d in own] for own in systems)
        return list(map(partial(corefviz.Corpus, ""), documents))

    growth("12 to 120 documents", copies(1), copies(10))


def made_up_shapes():
    for shape, count in (
        (shapes.noisy_copies, 1000),
        (shapes.noisy_copies, 2500),
        (shapes.all_or_nothing, 2000),
        (shapes.unrelated, 300),
    ):
        title = f"{shape.__name__}, {count:,} to {10 * count:,} mentions"
        growth(title, as_corpora(shape(count)), as_corpora(shape(10 * count)))
    small, large = (as_corpora(shapes.noisy_copies(count)) for count in (2500, 25_000))
    growth("noisy_copies to 25,000 by CEAF-e", small, large, ["paper"], ["--metric", "ceafe"])


def a_novel():
    novel = max(load(BOOKS).documents, key=lambda document: len(document.text.words))
    words = novel.text.words
    tenth = first_tokens(novel.systems, len(words) // 10)
    title = f"A novel, {mention_count(tenth):,} to {mention_count(novel.systems):,} mentions"
    growth(title, as_corpora(tenth, words), as_corpora(novel.systems, words))
    spans = sorted({span for system in novel.systems for entity in system for span in entity})
    chapter = as_corpora(first_tokens(novel.systems, spans[10_000][0]), words)
    for name, corpora in (
        ("the novel", chapter),
        ("noisy_copies", as_corpora(shapes.noisy_copies(10_000))),
    ):
        for votes in ("fresh", "continuous"):
            seconds, megabytes = merging(corpora, "--method", "paper", "--votes", votes)
            print(
                f"10,000 mentions of {name}, {votes}: {seconds:.1f} s, {megabytes:.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    more_documents()
    made_up_shapes()
    a_novel()
