"""How often a review's interval holds a system's accuracy over all spans, on GUM's dev set."""

import warnings

import numpy as np

import corefviz
from benchmarks.review_schemes import gum
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Question, StoreEntry
from corefviz.annotation.review.accuracy import accuracies
from corefviz.annotation.review.points import DEFAULT_STRATEGY
from corefviz.annotation.review.questions import proposals
from corefviz.annotation.review.simulation import answer_from, keys_of, simulate
from corefviz.model import entity_numbers

SHOWN, SEEDS = (50, 100, 200), range(50)


def log_of(answers):
    return AnswerLog([StoreEntry("", answer) for answer in answers])


def truths(alignment, reviewed, singletons):
    """The same measure, once every span has been asked about."""
    keys = {label: entity_numbers(key) for label, key in keys_of(alignment).items()}
    log = log_of(
        answer_from(keys[label], Question(label, span, tuple(proposals(outputs, span))))
        for label, outputs in reviewed.outputs.items()
        for span in outputs.mentions
    )
    return [each.share for each in accuracies(reviewed, log, singletons, 0)]


def trials(alignment, reviewed, singletons):
    """By seed, number of answers and system: covered, the error, the width and the sample size."""
    true = truths(alignment, reviewed, singletons)

    def trial(accuracy, truth):
        low, high = accuracy.interval
        return low <= truth <= high, accuracy.share - truth, high - low, accuracy.judged

    for seed in SEEDS:
        run = simulate(alignment, SHOWN[-1], DEFAULT_STRATEGY, singletons, seed, 0, reviewed)
        answers = [answer for each in run for _, answer in each.asked]
        found = (accuracies(reviewed, log_of(answers[:n]), singletons, seed) for n in SHOWN)
        yield [list(map(trial, own, true)) for own in found]


if __name__ == "__main__":
    warnings.simplefilter("ignore", corefviz.CorefWarning)
    for policy in ("keep", "drop"):
        means = np.mean(list(trials(*gum(), policy)), axis=(0, 2))
        for count, (covered, bias, width, judged) in zip(SHOWN, means, strict=True):
            print(
                f"{policy}, {count} answers: {covered:.1%} covered; bias {bias:+.1%}; "
                f"width {width:.0%}; {judged:.0f} spans judged",
                flush=True,
            )
