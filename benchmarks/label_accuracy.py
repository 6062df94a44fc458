"""A scripted oracle gives 2,000 answers on GUM's training documents, through the tab's session.

The argument names the documents to score on: test, which is the default, or dev for tuning.
"""

import sys
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory

import corefviz
from corefviz.annotation.label.learner import label_session
from corefviz.annotation.label.progress import LearningProgress
from corefviz.api.labelling import assign
from corefviz.api.sources import join
from tests.annotation.oracle import ScriptedOracle
from tests.data import DATA

ANSWERS = 2000
SEEDS = range(5)


def run(train, key, oracle, seed):
    with TemporaryDirectory() as folder:
        session = label_session(assign(train, Path(folder, "store")), seed)
        oracle.answer(session, ANSWERS)
        model = session.questioner.model(session.log.given)
        return 100 * LearningProgress(session.questioner, key).score(model)


if __name__ == "__main__":
    split = sys.argv[1] if len(sys.argv) > 1 else "test"
    train, key = join(DATA / "gum" / "train"), join(DATA / "gum" / split)
    curves = corefviz.learn(train, key, strategies=["antecedent"], budget=ANSWERS)
    simulated = corefviz.learning_table(curves).loc[("antecedent", ANSWERS, "mean"), "f1"]
    print(f"Simulated, on {split}: {100 * simulated:.2f}", flush=True)
    for name, points_out in (("Yes and no alone", False), ("With “no, it is this one”", True)):
        scores = [run(train, key, ScriptedOracle(train, points_out), seed) for seed in SEEDS]
        each = ", ".join(f"{score:.2f}" for score in scores)
        print(f"{name}, on {split}: {mean(scores):.2f} ± {stdev(scores):.2f} ({each})", flush=True)
