"""The files that the benchmarks run on."""

from tests.data import DATA

GUM = DATA / "gum-systems" / "test"
GUM_KEY = GUM / "key.conll"
GUM_SYSTEMS = [
    GUM / f"{name}.conll" for name in ("xrenner-onto", "cort-multigraph", "corefgraph", "xrenner")
]
