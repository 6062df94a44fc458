"""The files that the benchmarks run on."""

from corefviz.model import make_partition
from tests.data import DATA

GUM = DATA / "gum-systems" / "test"
GUM_KEY = GUM / "key.conll"
GUM_SYSTEMS = [
    GUM / f"{name}.conll" for name in ("xrenner-onto", "cort-multigraph", "corefgraph", "xrenner")
]
BOOKS = sorted((DATA / "books").glob("*.jsonl"))


def first_tokens(systems, count):
    return [make_partition([m for m in e if m[1] < count] for e in system) for system in systems]


def mention_count(systems):
    return len({span for system in systems for entity in system for span in entity})
