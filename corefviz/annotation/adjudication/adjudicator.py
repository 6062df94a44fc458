"""A corpus under adjudication, and the questioner that asks its disputes in order."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice

from corefviz.annotation.adjudication.disputes import Decision, Dispute, Place, places_of
from corefviz.annotation.adjudication.settlement import Settlement
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Edit, Question
from corefviz.annotation.constraints import Constraints
from corefviz.formats.alignment import AlignedDocument
from corefviz.metrics.agreement import annotations
from corefviz.model import Partition, Singletons, Span, apply_singleton_policy, entity_numbers

_QUESTIONS_IN_LINE = 200


class Annotated:
    """One document with its annotators' work. It keeps the last of each result."""

    def __init__(self, document: AlignedDocument, singletons: Singletons) -> None:
        self.document, self._singletons = document, singletons
        self.annotators = [k for k, is_present in enumerate(document.present) if is_present]
        self._open: tuple[Constraints, Settlement] | None = None
        self._result: tuple[Constraints, Partition] | None = None

    @cached_property
    def annotations(self) -> list[Partition]:
        every = annotations(self.document, self.annotators).values()
        return [apply_singleton_policy(own, self._singletons) for own in every]

    @cached_property
    def places(self) -> list[Place]:
        return places_of(self.annotations)

    @cached_property
    def place_of(self) -> dict[Span, Place]:
        return {span: place for place in self.places for span in place.spans}

    @cached_property
    def entity_of(self) -> list[dict[Span, int]]:
        """By system, also for those that lack the document."""
        own = dict(zip(self.annotators, map(entity_numbers, self.annotations), strict=True))
        return [own.get(k, {}) for k in range(len(self.document.present))]

    @cached_property
    def spans(self) -> list[Span]:
        return sorted(self.place_of)

    @cached_property
    def variants(self) -> dict[Span, Span]:
        """For each rival boundary, the one that most have."""
        return {span: place.spans[0] for place in self.places for span in place.spans[1:]}

    def settlement(self, known: Constraints) -> Settlement:
        """With the disputes left open."""
        if not (last := self._open) or last[0] is not known:
            last = self._open = known, Settlement(known).through(self.places, lambda _: None)
        return last[1]

    def entities(self, known: Constraints) -> Partition:
        """The majority has the disputes that are open."""
        if not (last := self._result) or last[0] is not known:
            settled = Settlement(known).through(self.places)
            last = self._result = known, settled.entities
        return last[1]

    def by_majority(self, label: str, known: Constraints) -> Answer | None:
        """One entry for all the disputes that are neither decided nor flagged."""
        made: list[tuple[Span, Decision]] = []

        def decide(dispute: Dispute) -> Decision | None:
            if dispute.span in known.flagged:
                return None
            made.append((dispute.span, dispute.majority()))
            return made[-1][1]

        Settlement(known).through(self.places, decide)
        links = ((own.span, other) for _, own in made if own.span for other in own.antecedents)
        edit = Edit(
            len(made),
            mentions=tuple(own.span for _, own in made if own.span),
            non_mentions=tuple(span for span, own in made if span != own.span),
            links=tuple(
                (one, other, True) for one, other in links if known.corefer(one, other) is not False
            ),
        )
        return Answer(Question(label, made[0][0], ()), "majority", edit=edit) if made else None


class AdjudicatedCorpus:
    def __init__(self, documents: Mapping[str, Annotated], log: AnswerLog) -> None:
        self.documents, self.log = documents, log

    @classmethod
    def of(
        cls, documents: Iterable[AlignedDocument], log: AnswerLog, singletons: Singletons
    ) -> "AdjudicatedCorpus":
        return cls(
            {d.labels[0]: Annotated(d, singletons) for d in documents if any(d.present)}, log
        )

    def after(self, log: AnswerLog) -> "AdjudicatedCorpus":
        return AdjudicatedCorpus(self.documents, log)

    @property
    def labels(self) -> Collection[str]:
        return self.documents.keys()

    def resolved(self, label: str, known: Constraints) -> Partition:
        return self.documents[label].entities(known)

    def found(self, label: str) -> Collection[Span]:
        return self.documents[label].place_of

    def outputs(self, label: str) -> Annotated:
        return self.documents[label]

    def aligned(self, label: str) -> AlignedDocument:
        return self.documents[label].document

    def entities(self, singletons: Singletons) -> Mapping[str, Partition]:
        """By label, in the order of the documents."""
        own = ((label, self.resolved(label, self.log.about(label))) for label in self.documents)
        return {label: apply_singleton_policy(entities, singletons) for label, entities in own}

    def open_disputes(self, label: str, log: AnswerLog) -> dict[Span, Dispute]:
        """The flagged ones too."""
        return self.documents[label].settlement(log.about(label)).open

    def counts(self, log: AnswerLog) -> dict[str, tuple[int, int]]:
        """By document: the disputes that are left at most, and the flagged ones beside them."""
        counts = {}
        for label in self.documents:
            disputes = self.open_disputes(label, log)
            flagged = len(disputes.keys() & log.about(label).flagged.keys())
            counts[label] = len(disputes) - flagged, flagged
        return counts

    def records(self, label: str, log: AnswerLog) -> list[float]:
        """How often each of this document's annotators has been right, in all documents."""
        sided, judged = Counter[int](), Counter[int]()
        for name in log.constraints.keys() & self.documents.keys():
            own = self.documents[name]
            settlement = own.settlement(log.about(name))
            for place, annotator in enumerate(own.annotators):
                sided[annotator] += settlement.sided[place]
                judged[annotator] += settlement.judged
        return [(sided[k] + 1) / (judged[k] + 2) for k in self.documents[label].annotators]


class Adjudicator:
    def __init__(self, corpus: AdjudicatedCorpus) -> None:
        self.corpus = corpus
        self.first = ""
        """The document to begin with. Those before it come last."""
        self.revisited: Span | None = None
        """A dispute of that document which comes first, even if it is flagged."""
        self.at_hand: Dispute | None = None
        """That of the session's question, which stays though another adjudicator may settle it."""

    def questions(self, log: AnswerLog) -> list[Question]:
        self.learn(log)
        return list(islice(self._in_order(log), _QUESTIONS_IN_LINE))

    def _in_order(self, log: AnswerLog) -> Iterator[Question]:
        labels = list(self.corpus.documents)
        start = labels.index(self.first) if self.first in labels else 0
        if self.revisited and (
            again := self.corpus.open_disputes(self.first, log).get(self.revisited)
        ):
            yield again.question(self.first)
        for label in labels[start:] + labels[:start]:
            disputes, flagged = self.corpus.open_disputes(label, log), log.about(label).flagged
            yield from (own.question(label) for s, own in disputes.items() if s not in flagged)

    def learn(self, log: AnswerLog, labels: Iterable[str] = ()) -> bool:
        if is_new := log is not self.corpus.log:
            self.corpus = self.corpus.after(log)
        return is_new

    def still_open(self, known: Constraints, question: Question) -> Question | None:
        """With the candidates that the decisions since have made."""
        label, span = question.document, question.mention
        is_put_off = span in known.flagged and (label, span) != (self.first, self.revisited)
        if label not in self.corpus.documents or is_put_off:
            return None
        dispute = self.corpus.documents[label].settlement(known).open.get(span)
        self.at_hand = dispute or self.at_hand
        return dispute and dispute.question(label)

    def batch_size(self, entries: int) -> int:
        return 1
