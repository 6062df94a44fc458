"""Entities across documents: ECB+ in each layout, and a large corpus beside a tenth of it."""

import tempfile
import warnings
from pathlib import Path

import corefviz
from benchmarks.commands import run
from benchmarks.timing import childrens_time, report
from tests.data import DATA
from tests.formats import corpus_layouts as layouts

ECB = DATA / "ensembles" / "events-ecbplus"
NOISE = (0.1, 0.2, 0.2, 0.3)


def command(*words):
    return run("-m", "corefviz", *map(str, words), clock=childrens_time)


def ecb_plus(folder):
    """The six systems, each written on the key's rows."""
    rows = corefviz.read(ECB / "original" / "key.conll").documents[0]
    plain = sorted((ECB / "systems").iterdir())
    by_layout = {"one document": plain}
    for name in ("conll", "conll-documents", "mention-map"):
        by_layout[name] = [folder / f"{path.stem}.{name}" for path in plain]
        for path, file in zip(plain, by_layout[name], strict=True):
            own = rows.with_entities(corefviz.read(path).documents[0].entities)
            corefviz.write(corefviz.Corpus("", [own]), file, format=name)
    times = {
        name: min(
            command("merge", *own, "--scope", "corpus", "-o", folder / "out")[0] for _ in range(3)
        )
        for name, own in by_layout.items()
    }
    for name in ("conll-documents", "mention-map"):
        report(f"ECB+ as {name}", times[name], times["conll"], "one block")


def large(folder, layout):
    """Ten documents to a topic, and twenty mentions to a document."""
    measured = []
    for topics in (50, 500):
        files = [folder / name for name in ("key", *"abcd")]
        for seed, (file, noise) in enumerate(zip(files, (0, *NOISE), strict=True)):
            file.write_text(layout(layouts.events(noise, seed, topics, 10, 20)))
        words = "merge", *files[1:], "--key", files[0], "--scope", "corpus", "-o", folder / "out"
        measured.append(command(*words))
    (small, _), (seconds, memory) = measured
    report(f"5,000 documents as {layout.__name__}, in {memory:,.0f} MB", seconds, small, "a tenth")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch:
        ecb_plus(Path(scratch))
        for each in (layouts.blocks, layouts.one_block, layouts.id_map):
            large(Path(scratch), each)
