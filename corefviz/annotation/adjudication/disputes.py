"""Where one document's annotators differ, and what each of them says there."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from corefviz.annotation.answers import Answer, Question
from corefviz.metrics.agreement import finders_of
from corefviz.metrics.disagreements import rivals_united
from corefviz.model import Partition, Shaped, Span, entity_numbers


class Place(NamedTuple):
    """A span, with the rival boundaries that other annotators have instead."""

    spans: tuple[Span, ...]
    """The one that most have comes first."""
    marked: tuple[Span | None, ...]
    entities: tuple[int | None, ...]
    """These two go by annotator."""


class Opinion(NamedTuple):
    span: Span
    antecedent: Span | None
    """The same mention for all who mean the same entity. None is a new one."""


class Decision(NamedTuple):
    span: Span | None
    """None is no mention."""
    antecedents: tuple[Span, ...] = ()


class Dispute(NamedTuple):
    """They differ on whether it is a mention, on its boundaries, or on its nearest antecedent."""

    place: Place
    opinions: tuple[Opinion | None, ...]
    """By annotator. None is no mention."""
    shared: Span | None = None
    """A candidate that all annotators put it with, even if some have a nearer antecedent."""

    @property
    def span(self) -> Span:
        return self.place.spans[0]

    @property
    def candidates(self) -> tuple[Span, ...]:
        """The nearest first."""
        found = {each.antecedent for each in self.opinions if each and each.antecedent}
        return tuple(sorted(found.union(filter(None, [self.shared])), reverse=True))

    @property
    def can_be_asked(self) -> bool:
        """A store gives a mention by its two ends, which will not do for zeros and gaps."""
        return not any(isinstance(span, Shaped) for span in (*self.place.spans, *self.candidates))

    def question(self, document: str) -> Question:
        return Question(document, self.span, self.candidates)

    def answer(self, document: str, decision: Decision) -> Answer:
        question = self.question(document)
        if decision.span is None:
            return Answer(question, "not a mention", self.span)
        boundary = None if decision.span == self.span else decision.span
        return question.linking(decision.antecedents, boundary).as_decision()

    def majority(self, records: Sequence[float] = ()) -> Decision:
        """First on the mention, and then on its boundaries and entity among those who have it.

        A tie goes to the annotators with the better `records`, or else to a mention and a link.
        """
        support = partial(self._support, records)
        if support(lambda own: own is None) > support(lambda own: own is not None):
            return Decision(None)
        span = max(self.place.spans, key=lambda s: support(lambda own: own and own.span == s))
        return Decision(span, self.likeliest_entity(records))

    def likeliest_entity(self, records: Sequence[float] = ()) -> tuple[Span, ...]:
        def votes(span: Span | None) -> tuple[int, float]:
            return self._support(records, lambda own: own and own.antecedent == span)

        antecedent = self.shared or max((*self.candidates, None), key=votes)
        return (antecedent,) if antecedent else ()

    def _support(
        self, records: Sequence[float], test: Callable[[Opinion | None], object]
    ) -> tuple[int, float]:
        voters = [k for k, opinion in enumerate(self.opinions) if test(opinion)]
        return len(voters), sum(records[k] for k in voters) if records else 0


def places_of(annotations: Sequence[Partition]) -> list[Place]:
    """Those that are agreed on too, in text order."""
    finders, numbers = finders_of(annotations), list(map(entity_numbers, annotations))
    leads, rivals = rivals_united(finders, len(annotations)), defaultdict[Span, list[Span]](list)
    for span in sorted(finders, key=lambda each: (each in leads, each)):
        rivals[leads.get(span, span)].append(span)
    places = []
    for spans in rivals.values():
        marked = tuple(next((span for span in spans if span in own), None) for own in numbers)
        entities = tuple(span and own[span] for span, own in zip(marked, numbers, strict=True))
        places.append(Place(tuple(spans), marked, entities))
    return places
