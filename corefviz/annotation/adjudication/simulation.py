"""An adjudication in which the key decides. It is asked just what a person would be."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from corefviz.annotation.adjudication.adjudicator import AdjudicatedCorpus, Annotated
from corefviz.annotation.adjudication.disputes import Decision, Dispute
from corefviz.annotation.adjudication.settlement import Settlement
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer
from corefviz.annotation.review.reviewed_corpus import plain
from corefviz.metrics.mention_matching import key_on
from corefviz.model import CorefError, Partition, Span, check_count, entity_numbers


def decisions_by(
    keys: Mapping[str, Partition], corpus: AdjudicatedCorpus, most: int
) -> list[Answer]:
    check_count("the number of answers", most, 0)
    if keys.keys().isdisjoint(corpus.documents):
        raise CorefError("a simulated adjudication needs a key, which gives the answers")
    answers: list[Answer] = []
    for label, annotated in corpus.documents.items():
        if label in keys:
            answers += _decisions(label, annotated, keys[label], most - len(answers))
    return answers


def _decisions(label: str, annotated: Annotated, key: Partition, most: int) -> list[Answer]:
    """The key takes an entity for what most of its mentions are, as a reader does.

    It ticks the candidates whose entity is the span's, and points out the nearest other such.
    """
    key = key_on(key, annotated.spans)
    numbers, answers = entity_numbers(key), list[Answer]()
    settlement = Settlement(AnswerLog().about(label))

    def antecedents(span: Span, candidates: Sequence[Span]) -> tuple[Span, ...]:
        number, entity = numbers[span], key[numbers[span]]

        def fits(other: Span) -> bool:
            own = [numbers[each] for each in settlement.places_with(other) if each in numbers]
            return 2 * own.count(number) > len(own)

        ticked = list(filter(fits, candidates))
        earlier = [
            s for s in plain(entity[: bisect_left(entity, span)]) if s in settlement.mentions
        ]
        others = {settlement.entity_of(each): each for each in earlier}
        for each in ticked:
            others.pop(settlement.entity_of(each), None)
        return (*sorted(filter(fits, others.values()))[-1:], *ticked) or tuple(earlier[-1:])

    def decide(dispute: Dispute) -> Decision | None:
        if len(answers) >= most:
            return None
        span = next((span for span in dispute.place.spans if span in numbers), None)
        decision = Decision(span, antecedents(span, dispute.candidates) if span else ())
        answers.append(dispute.answer(label, decision))
        return decision

    settlement.through(annotated.places, decide)
    return answers
