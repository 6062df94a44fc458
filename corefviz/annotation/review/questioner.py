"""Review's questioner: it refits the ensemble to the answers, and asks where that is unsure."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Question
from corefviz.annotation.constraints import Constraints
from corefviz.annotation.review.accuracy import Accuracy, accuracies
from corefviz.annotation.review.changes import Change, changes, large_entities_first
from corefviz.annotation.review.questions import Probe, questions, still_open
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus
from corefviz.model import Singletons, Span

_SEED = 0
"""The same in every sitting, so that the random sample grows on."""
_QUESTIONS_IN_LINE = 60
"""Enough for the time that retraining takes on a novel."""


@dataclass(frozen=True)
class Effect:
    """What the latest entries of the store have done."""

    entries: int
    elsewhere: list[Change]
    """The changes to mentions that they do not name."""
    trust_before: list[tuple[float, float]]


class ReviewQuestioner:
    def __init__(self, corpus: ReviewedCorpus, strategy: str, singletons: Singletons) -> None:
        self.systems, self.strategy, self.singletons = corpus.systems, strategy, singletons
        self.corpus = corpus
        """As of the last retraining, like the next two."""
        self.effect: Effect | None = None
        self.accuracies: list[Accuracy] = []
        self.probes: dict[tuple[str, Span], Probe] = {}
        """By document and span."""

    def questions(self, log: AnswerLog) -> list[Question]:
        before = corpus = self.corpus
        effect = self.effect
        if log is not before.log:
            corpus = ReviewedCorpus(self.systems, log)
            effect = self._effect(before, corpus)
        wanted = questions(corpus, self.strategy, self.singletons, _SEED)
        found = []
        for chosen in islice(wanted, _QUESTIONS_IN_LINE):
            found.append(question := chosen.question)
            if chosen.probe:
                self.probes[question.document, question.mention] = chosen.probe
        # Now, so that showing a question has nothing left to compute.
        for label, outputs in self.systems.outputs.items():
            _ = corpus[label].entity_of, outputs.entity_with_variants, outputs.spans
        judged = accuracies(self.systems, log, self.singletons, _SEED)
        self.corpus, self.effect, self.accuracies = corpus, effect, judged
        return found

    def learn(self, log: AnswerLog, labels: Iterable[str] = ()) -> bool:
        """Without choosing questions. These documents are resolved now, and others on demand."""
        if is_new := log is not self.corpus.log:
            corpus = ReviewedCorpus(self.systems, log)
            for label in labels:
                _ = corpus[label].entities
            self.corpus = corpus
        return is_new

    def _effect(self, before: ReviewedCorpus, after: ReviewedCorpus) -> Effect:
        old, new = before.log, after.log
        differing = old.answers.keys() ^ new.answers.keys()
        named = {
            (answer.question.document, span)
            for answer in map((old.answers | new.answers).__getitem__, differing)
            for span in (answer.question.mention, answer.mention, *answer.confirmed)
        }
        for label in {document for document, _ in named}:
            placed = (each for log in (old, new) for each in log.about(label).placed)
            named.update((label, span) for span in placed)
        was, now = before.entities(self.singletons), after.entities(self.singletons)
        found = [each for each in changes(was, now) if (each.document, each.mention) not in named]
        # Those in the document that the person has just read are the easiest to check.
        documents = {document for document, _ in named}
        found.sort(key=lambda change: change.document not in documents)
        elsewhere = large_entities_first(found, was, now, lambda k: after[k].candidates.spans.words)
        return Effect(len(new.entries) - len(old.entries), elsewhere, before.trust)

    def still_open(self, known: Constraints, question: Question) -> Question | None:
        is_reviewed = question.document in self.systems.outputs
        return still_open(known, question) if is_reviewed else None

    def batch_size(self, entries: int) -> int:
        return 1
