"""A review in which the key answers. It reaches the ensemble through those answers alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Question, StoreEntry
from corefviz.annotation.review.questions import ChosenQuestion, questions
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus, ReviewedSystems
from corefviz.formats.alignment import Alignment
from corefviz.metrics.mention_matching import key_on
from corefviz.model import CorefError, Partition, Singletons, Span, check_count, entity_numbers

_SMALLEST_ROUND, _ANSWERS_PER_ROUND = 10, 15


@dataclass(frozen=True)
class ReviewRound:
    answers: int
    """So far."""
    asked: tuple[tuple[ChosenQuestion, Answer], ...]
    entities: Mapping[str, Partition]


def round_size(answers: int) -> int:
    """Ten questions, or one for every fifteen answers so far."""
    return max(_SMALLEST_ROUND, answers // _ANSWERS_PER_ROUND)


def keys_of(alignment: Alignment) -> dict[str, Partition]:
    return {d.labels[0]: d.key for d in alignment.documents if d.key is not None}


def simulate(
    alignment: Alignment,
    budget: int,
    strategy: str,
    singletons: Singletons = "keep",
    seed: int = 0,
    error_rate: float = 0,
    systems: ReviewedSystems | None = None,
) -> Iterator[ReviewRound]:
    """The first round has no answers. It ends early if nothing is left to ask."""
    check_count("the number of answers", budget, 0)
    check_count("seed", seed, 0)
    systems = systems or ReviewedSystems(alignment)
    keys = {
        label: entity_numbers(key_on(key, systems.outputs[label].spans))
        for label, key in keys_of(alignment).items()
        if label in systems.outputs
    }
    if not keys:
        raise CorefError("a simulated review needs a key, which gives the answers")
    log, rng, count = AnswerLog(), np.random.default_rng([seed, 1]), 0
    corpus = ReviewedCorpus(systems, log)
    yield ReviewRound(count, (), corpus.entities(singletons))
    while count < budget:
        wanted = questions(corpus, strategy, singletons, seed)
        answerable = (each for each in wanted if each.question.document in keys)
        asked = []
        for chosen in islice(answerable, min(round_size(count), budget - count)):
            answer = answer_from(keys[chosen.question.document], chosen.question)
            if rng.random() < error_rate:
                answer = _wrong(answer, rng)
            proposed = log.adding([StoreEntry("", answer)])
            if proposed.contradiction:
                # A person would be shown the conflict; the simulation lets the matter drop.
                answer = Answer(chosen.question, "skip")
                proposed = log.adding([StoreEntry("", answer)])
            log = proposed
            asked.append((chosen, answer))
        if not asked:
            return
        count += len(asked)
        corpus = ReviewedCorpus(systems, log)
        yield ReviewRound(count, tuple(asked), corpus.entities(singletons))


def answer_from(key: Mapping[Span, int], question: Question) -> Answer:
    if question.mention not in key:
        return Answer(question, "not a mention", question.mention)
    return question.linking([s for s in question.offered if key.get(s) == key[question.mention]])


def _wrong(answer: Answer, random: np.random.Generator) -> Answer:
    """One of the other answers that a single key gives."""
    question = answer.question
    single = [question.linking([span]) for span in question.offered]
    possible = [answer_from({}, question), question.linking([]), *single]
    others = [other for other in possible if other != answer]
    return others[random.integers(len(others))]
