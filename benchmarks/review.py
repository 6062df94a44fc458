"""Simulated reviews of the four GUM systems. Give `dev` to use the dev documents."""

import sys
import time
import warnings

import numpy as np

import corefviz
from benchmarks.families import aligned
from corefviz.annotation.review.simulation import simulate
from corefviz.metrics.scores import score_corpus

BUDGET, SHOWN, SEEDS = 500, (0, 50, 100, 200, 500), range(5)


def mean_curve(alignment, strategy, singletons, error_rate=0, seeds=SEEDS):
    keys = {document.labels[0]: document.key for document in alignment.documents}

    def mela(entities):
        pairs = ((keys[label], own) for label, own in entities.items())
        return 100 * score_corpus(pairs, singletons, ["mela"])["mela"].f1

    runs = (simulate(alignment, BUDGET, strategy, singletons, seed, error_rate) for seed in seeds)
    return np.mean(
        [[(each.answers, mela(each.entities)) for each in run] for run in runs], axis=0
    ).T


def report(alignment, singletons):
    print(f"\nSingletons: {singletons}. MELA after {', '.join(map(str, SHOWN))} answers")
    curves = {}
    for name, *setup in (
        ("disagreement", "disagreement", singletons),
        ("random", "random", singletons),
        ("disagreement, one answer in ten wrong", "disagreement", singletons, 0.1),
    ):
        start = time.process_time()
        answers, scores = curves[name] = mean_curve(alignment, *setup)
        seconds = (time.process_time() - start) / len(SEEDS)
        fall = (np.maximum.accumulate(scores) - scores).max()
        shown = " ".join(f"{score:.1f}" for score in np.interp(SHOWN, answers, scores))
        print(f"{shown}  {name}; largest fall {fall:.2f}; {seconds:.1f} s a run", flush=True)
    answers, scores = curves["disagreement"]
    level = answers[scores >= curves["random"][1][-1]]
    print(f"disagreement equals random's last score after {level[0] if len(level) else 'more'}")


if __name__ == "__main__":
    warnings.simplefilter("ignore", corefviz.CorefWarning)
    [split] = sys.argv[1:] or ["test"]
    for policy in ("keep", "drop"):
        report(aligned(f"gum/{split}"), policy)
