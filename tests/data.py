"""Where the tests and the benchmarks find real corpora."""

import os
from pathlib import Path

DATA = Path(os.environ.get("COREFVIZ_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
