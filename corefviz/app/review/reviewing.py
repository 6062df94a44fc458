"""A session on screen, and the job that learns from its answers while the person goes on."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Question
from corefviz.annotation.review.curves import PersonsCurve, Scorer
from corefviz.annotation.review.points import ReviewPoint
from corefviz.annotation.review.questioner import ReviewSession
from corefviz.annotation.review.questions import Probe
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus
from corefviz.annotation.rows import texts_of
from corefviz.api.reviewing import as_corpus, review_store
from corefviz.app.review.excerpt import excerpt_of
from corefviz.app.review.messages import (
    Effects,
    Excerpt,
    QuotedChange,
    ReviewChoice,
    ReviewSessionScreen,
    Standing,
)
from corefviz.app.review.scope import Scope
from corefviz.app.scratch import scratch_folder
from corefviz.app.ui.answering.panel import ExportedText, keep_learning
from corefviz.app.ui.answering.quotes import quote, recent_answers
from corefviz.app.ui.jobs import Job
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.writing import choose_format, file_name, format_corpus
from corefviz.formats.registry import ONE_FILE_LABELS
from corefviz.model import check_choice, summarise

_CHANGES_SHOWN = 30
_HINTS: dict[Probe, str] = {
    "entities": "Want only the main entities, and not this? Press X.",
    "singletons": "Want no singletons? Press X.",
}


class Reviewing:
    def __init__(self, scope: Scope, choice: ReviewChoice, carried: Sequence[Answer]) -> None:
        """An empty store takes the answers that were `carried` here, as by a saved state."""
        alignment = scope.collection.alignment
        store = review_store(alignment, choice.store or _temporary_store(alignment, carried))
        self.scope, self.choice, self.failure = scope, choice, ""
        self.session = ReviewSession(scope.committee, store, choice.strategy, scope.singletons)
        for answer in () if self.session.ledger.entries else carried:
            self.session.answer("", answer)
        self.points: list[ReviewPoint] = []
        self._curve = PersonsCurve(scope.committee, Scorer(alignment, scope.singletons))
        self._drawn: ReviewedCorpus | None = None
        self._format = choose_format(as_corpus(alignment, {}), "")

    def work(self, job: Job[Any]) -> None:
        keep_learning(job, self.session, self._draw_curve)

    def screen(self) -> ReviewSessionScreen:
        session, ledger, question = self.session, self.session.ledger, self.session.question
        return ReviewSessionScreen(
            title=self.scope.collection.title,
            documents=len(session.committee.outputs),
            systems=self.scope.systems,
            store=str(session.store.path.absolute()),
            is_temporary=not self.choice.store,
            strategy=session.strategy,
            format=self._format,
            failure=self.failure,
            question=question,
            excerpt=self.excerpt(question, 1) if question else None,
            hint=self._hint(question) if question else "",
            scheme=self._scheme(),
            is_finished=session.is_finished,
            given=len(ledger.given),
            skipped=len(ledger.distinct) - len(ledger.given),
            recent=recent_answers(session.store.texts, ledger),
            effects=self._effects(),
            standings=self._standings(),
        )

    def excerpt(self, question: Question, reach: int) -> Excerpt:
        struck = self.session.ledger.about(question.document).struck
        return excerpt_of(self.session.corpus, struck, question, reach)

    def exported(
        self, ledger: AnswerLog, format_name: str, warnings: Sequence[str]
    ) -> ExportedText:
        check_choice("format", format_name, tuple(ONE_FILE_LABELS))
        alignment, name = self.scope.collection.alignment, file_name("reviewed", format_name)
        entities = ReviewedCorpus(self.session.committee, ledger).entities(self.scope.singletons)
        merged = as_corpus(alignment, entities)
        text, _, notes = format_corpus(alignment.as_written(merged, format_name), format_name, name)
        return ExportedText(name, text, (*warnings, *summarise(notes)))

    def _hint(self, question: Question) -> str:
        probe = self.session.probes.get((question.document, question.mention))
        return _HINTS[probe] if probe else ""

    def _scheme(self) -> str:
        model = self.session.corpus.model
        if model.lead is not None:
            lead = self.scope.systems[model.lead].letter
            return f"You seem to want only some entities, so the ensemble now follows {lead}."
        return "You seem to want no singletons, so they are left out." * (model.smallest_entity > 1)

    def _draw_curve(self) -> bool:
        corpus = self.session.corpus
        if corpus is self._drawn:
            return False
        if not self._curve.advance(corpus.ledger.given):
            self.points, self._drawn = self._curve.up_to(corpus), corpus
        return True

    def _effects(self) -> Effects | None:
        session, texts = self.session, self.session.store.texts
        if not (effect := session.effect):
            return None
        changes = [
            QuotedChange(
                change.document,
                change.kind,
                quote(texts[change.document], change.mention),
                change.antecedent and quote(texts[change.document], change.antecedent),
                change.count,
            )
            for change in effect.elsewhere[:_CHANGES_SHOWN]
        ]
        is_stale = session.corpus.ledger is not session.ledger
        count = sum(change.count for change in effect.elsewhere)
        return Effects(effect.entries, is_stale, count, changes)

    def _standings(self) -> list[Standing]:
        session, trust = self.session, self.session.corpus.trust
        before = session.effect.trust_before if session.effect else trust
        return [
            Standing(now, earlier, own.judged, own.share, own.interval)
            for now, earlier, own in zip(trust, before, session.accuracies, strict=False)
        ]


def _temporary_store(alignment: Alignment, carried: Sequence[Answer]) -> Path:
    """The same for the same texts, unless it would displace answers that were given elsewhere."""

    def named(*content: object) -> Path:
        digest = hashlib.sha256(repr(content).encode()).hexdigest()
        return scratch_folder() / f"review-{digest[:12]}.sqlite"

    texts = [(text.label, text.words) for text in texts_of(alignment)]
    entries = review_store(alignment, usual := named(texts)).open().entries
    is_foreign = entries and not {entry.answer for entry in entries}.issuperset(carried)
    return named(texts, carried) if is_foreign else usual
