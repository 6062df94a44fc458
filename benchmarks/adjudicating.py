"""Adjudication of two real teams, with the key in the place of the adjudicator."""

import warnings

from benchmarks.families import aligned
from corefviz.annotation.adjudication.adjudicator import AdjudicatedCorpus
from corefviz.annotation.answer_log import AnswerLog
from corefviz.api.adjudicating import simulated_adjudication

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for name in ("crowd", "drama"):
        corpus = AdjudicatedCorpus.of(aligned(name).documents, AnswerLog(), "keep")
        disputes = sum(left for left, _ in corpus.counts(corpus.log).values())
        first, *_, last = simulated_adjudication(aligned(name), 10 * disputes, "keep").points
        print(
            f"{name}: {disputes:,} disputes. The majority scores {100 * first.scores['mela']:.2f}; "
            f"{last.answers:,} questions give {100 * last.scores['mela']:.2f}."
        )
