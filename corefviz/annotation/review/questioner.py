"""A person reviewing an ensemble."""

from dataclasses import dataclass
from itertools import islice

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Question
from corefviz.annotation.questioning import Questioning
from corefviz.annotation.review.accuracy import Accuracy, accuracies
from corefviz.annotation.review.changes import Change, changes, large_entities_first
from corefviz.annotation.review.questions import Probe, questions, still_open
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus, ReviewedSystems
from corefviz.annotation.store import Store
from corefviz.model import Singletons, Span

SEED = 0
"""The same in every sitting, so that the random sample grows on."""
_QUESTIONS_IN_LINE = 60
"""Enough for the time that retraining takes on a novel."""


@dataclass(frozen=True)
class Effect:
    """What the latest entries of the store have done."""

    entries: int
    elsewhere: list[Change]
    """To mentions that they do not name."""
    trust_before: list[tuple[float, float]]


class ReviewSession(Questioning):
    def __init__(
        self, committee: ReviewedSystems, store: Store, strategy: str, singletons: Singletons
    ) -> None:
        super().__init__(store)
        self.committee = committee
        self.strategy, self.singletons = strategy, singletons
        self.corpus = ReviewedCorpus(committee, self.ledger)
        """As of the last retraining, like the next two."""
        self.effect: Effect | None = None
        self.accuracies: list[Accuracy] = []
        self.probes: dict[tuple[str, Span], Probe] = {}
        """By document and span."""

    def _questions(self, ledger: AnswerLog) -> list[Question]:
        before = corpus = self.corpus
        effect = self.effect
        if ledger is not before.ledger:
            corpus = ReviewedCorpus(self.committee, ledger)
            effect = self._effect(before, corpus)
        wanted = questions(corpus, self.strategy, self.singletons, SEED)
        found = []
        for asking in islice(wanted, _QUESTIONS_IN_LINE):
            found.append(question := asking.question)
            if asking.probe:
                self.probes[question.document, question.mention] = asking.probe
        # Now, so that showing a question has nothing left to compute.
        for label, outputs in self.committee.outputs.items():
            _ = corpus[label].entity_of, outputs.entity_with_variants, outputs.spans
        judged = accuracies(self.committee, ledger, self.singletons, SEED)
        self.corpus, self.effect, self.accuracies = corpus, effect, judged
        return found

    def _effect(self, before: ReviewedCorpus, after: ReviewedCorpus) -> Effect:
        old, new = before.ledger, after.ledger
        named = {
            (answer.question.document, span)
            for answer in set(old.answers.values()).symmetric_difference(new.answers.values())
            for span in (answer.question.mention, answer.mention, *answer.confirmed)
        }
        was, now = before.entities(self.singletons), after.entities(self.singletons)
        found = [each for each in changes(was, now) if (each.document, each.mention) not in named]
        # Those in the document that the person has just read are the easiest to check.
        documents = {document for document, _ in named}
        found.sort(key=lambda change: change.document not in documents)
        elsewhere = large_entities_first(found, was, now, lambda k: after[k].candidates.spans.words)
        return Effect(len(new.entries) - len(old.entries), elsewhere, before.trust)

    def _still_open(self, question: Question) -> Question | None:
        is_reviewed = question.document in self.committee.outputs
        return still_open(self.ledger.about(question.document), question) if is_reviewed else None

    def _batch(self, entries: int) -> int:
        return 1
