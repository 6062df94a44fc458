"""Where the tests and the benchmarks find the repository, its samples and real corpora."""

import os
import random
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]
SAMPLES = REPOSITORY / "tests" / "samples"
DATA = Path(os.environ.get("COREFVIZ_TEST_DATA", REPOSITORY.parent / "shared" / "data"))


def shuffled(document):
    """Its mentions in five entities of pure chance."""
    mentions = [span for entity in document.entities for span in entity]
    random.Random(0).shuffle(mentions)
    return document.with_entities([mentions[k::5] for k in range(5)])
