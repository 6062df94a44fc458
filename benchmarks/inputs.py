"""Where the benchmarks find real data."""

import os
from pathlib import Path

DATA = Path(os.environ.get("COREFVIZ_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
GUM = DATA / "gum-systems" / "test"
GUM_KEY = GUM / "key.conll"
GUM_SYSTEMS = [
    GUM / f"{name}.conll" for name in ("xrenner-onto", "cort-multigraph", "corefgraph", "xrenner")
]
