"""A review in which the key answers. It reaches the ensemble through those answers alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from corefviz.formats.alignment import Alignment
from corefviz.labelling.answers import Answer, Question, StoreEntry
from corefviz.labelling.ledger import Ledger
from corefviz.model import CorefError, Partition, Singletons, Span, check_count, entity_numbers
from corefviz.review.reviewer import Asking, Reviewer

_SMALLEST_ROUND, _ANSWERS_PER_ROUND = 10, 15
"""A round has ten questions, or one for every fifteen answers so far."""


@dataclass(frozen=True)
class ReviewRound:
    answers: int
    """So far."""
    asked: tuple[tuple[Asking, Answer], ...]
    entities: Mapping[str, Partition]


def simulate(
    alignment: Alignment,
    budget: int,
    strategy: str,
    singletons: Singletons = "keep",
    seed: int = 0,
    error_rate: float = 0,
) -> Iterator[ReviewRound]:
    """The first round has no answers. It ends early if nothing is left to ask."""
    check_count("the number of answers", budget, 0)
    check_count("seed", seed, 0)
    keys = {d.labels[0]: entity_numbers(d.key) for d in alignment.documents if d.key is not None}
    if not any(d.key is not None and any(d.present) for d in alignment.documents):
        raise CorefError("a simulated review needs a key, which gives the answers")
    keyless = tuple(replace(document, key=None) for document in alignment.documents)
    reviewer, ledger = Reviewer(replace(alignment, documents=keyless), singletons), Ledger()
    random, slips = map(np.random.default_rng, ([seed, 0], [seed, 1]))
    count = 0
    yield ReviewRound(count, (), reviewer.entities(ledger))
    while count < budget:
        size = min(max(_SMALLEST_ROUND, count // _ANSWERS_PER_ROUND), budget - count)
        questions = reviewer.questions(ledger, strategy, random)
        asked = []
        for asking in islice((each for each in questions if each.question.document in keys), size):
            answer = answer_from(keys[asking.question.document], asking.question)
            if slips.random() < error_rate:
                answer = _wrong(answer, slips)
            proposed = ledger.adding([StoreEntry("", answer)])
            if proposed.contradiction:
                # A person would be shown the conflict; the simulation lets the matter drop.
                answer = Answer(asking.question, "skip")
                proposed = ledger.adding([StoreEntry("", answer)])
            ledger = proposed
            asked.append((asking, answer))
        if not asked:
            return
        count += len(asked)
        reviewer.retrain(ledger)
        yield ReviewRound(count, tuple(asked), reviewer.entities(ledger))


def answer_from(key: Mapping[Span, int], question: Question) -> Answer:
    if question.mention not in key:
        return Answer(question, "not a mention", question.mention)
    return _linking(question, {s for s in question.offered if key.get(s) == key[question.mention]})


def _linking(question: Question, coreferent: set[Span]) -> Answer:
    yes = [span for span in question.offered if span in coreferent]
    no = tuple(span for span in question.offered if span not in coreferent)
    return Answer(question, "links", next(iter(yes), None), no, tuple(yes[1:]))


def _wrong(answer: Answer, random: np.random.Generator) -> Answer:
    """One of the other answers that a single key gives."""
    question = answer.question
    single = [_linking(question, {span}) for span in question.offered]
    possible = [answer_from({}, question), _linking(question, set()), *single]
    others = [other for other in possible if other != answer]
    return others[random.integers(len(others))]
