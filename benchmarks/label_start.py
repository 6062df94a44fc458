"""The Label tab's first 300 answers, in which the forest takes over from the rule of thumb.

The argument names the documents to score on: test, which is the default, or dev for tuning.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from corefviz.annotation.label.learner import label_session
from corefviz.annotation.label.progress import LearningProgress
from corefviz.api.labelling import assign
from corefviz.api.sources import join
from corefviz.datasets.demo import demo_texts
from corefviz.model import Corpus
from tests.annotation.oracle import ScriptedOracle
from tests.data import DATA

ANSWERS = 300
SEEDS = range(10)


def splits(is_test):
    """The documents to label, and those to score on."""
    demo = demo_texts("train").documents
    gum = join(DATA / "gum" / "train").documents
    novels = sorted(join(DATA / "litbank"), key=lambda document: document.label)
    if is_test:
        yield "The demo", demo, demo_texts("test")
        yield "GUM", gum[4::8], join(DATA / "gum" / "test")
        yield "LitBank", novels[80:90], novels[90:]
    else:
        yield "The demo", demo[::2], demo[1::2]
        yield "GUM", gum[::8], join(DATA / "gum" / "dev")
        yield "LitBank", novels[:10], novels[10:20]


def curve(train, key, seed):
    """The tab's own: a score at every tenth answer."""
    with TemporaryDirectory() as folder:
        session = label_session(assign(train, Path(folder, "store")), seed)
        ScriptedOracle(train, points_out=seed % 2 == 1).answer(session, ANSWERS)
        progress, answers = LearningProgress(session.questioner, key), session.log.given
        counts = range(0, ANSWERS + 1, 10)
        return [100 * progress.score(session.questioner.model(answers[:n])) for n in counts]


if __name__ == "__main__":
    for name, *parts in splits(sys.argv[1:] != ["dev"]):
        train, key = (Corpus(name, tuple(part)) for part in parts)
        runs = np.array([curve(train, key, seed) for seed in SEEDS])
        means = ", ".join(f"{runs[:, n // 10].mean():.1f} at {n}" for n in (0, 100, ANSWERS))
        below, fall = runs[:, :1] - runs, np.maximum.accumulate(runs, axis=1) - runs
        worst = f"{below.max():.1f} below the rule, and {fall.max():.1f} below its own best"
        print(f"{name}: {means}; a run is at worst {worst}", flush=True)
