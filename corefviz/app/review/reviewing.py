"""A review session on screen."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.answers import Answer, Question
from corefviz.annotation.review.curves import AnswersCurve, Scorer
from corefviz.annotation.review.points import ReviewPoint
from corefviz.annotation.review.questioner import ReviewQuestioner, review_session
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
    SystemRating,
)
from corefviz.app.scratch import scratch_folder
from corefviz.app.selection import Scope
from corefviz.app.ui.answering.answering import ExportedText, LiveSession
from corefviz.app.ui.answering.quotes import quote
from corefviz.formats.alignment import Alignment
from corefviz.formats.files.writing import choose_format, file_name, format_corpus
from corefviz.formats.registry import ONE_FILE_LABELS
from corefviz.model import check_choice, summarise

_CHANGES_SHOWN = 30
_HINTS: dict[Probe, str] = {
    "entities": "Want only the main entities, and not this? Press X.",
    "singletons": "Want no singletons? Press X.",
}


class Reviewing(LiveSession[ReviewQuestioner]):
    def __init__(self, scope: Scope, choice: ReviewChoice, carried: Sequence[Answer]) -> None:
        """An empty store takes the answers that were `carried` here, as by a saved state."""
        alignment = scope.collection.alignment
        store = review_store(alignment, choice.store or _temporary_store(alignment, carried))
        super().__init__(review_session(store, scope.systems, choice.strategy, scope.singletons))
        self.scope, self._is_temporary = scope, not choice.store
        for answer in () if self.session.log.entries else carried:
            self.session.answer("", answer)
        self.points: list[ReviewPoint] = []
        self._curve = AnswersCurve(scope.systems, Scorer(alignment, scope.singletons))
        self._drawn: ReviewedCorpus | None = None
        self._format = choose_format(as_corpus(alignment, {}), "")

    def screen(self) -> ReviewSessionScreen:
        question = self.session.question
        return ReviewSessionScreen(
            **self._shared_fields(),
            documents=len(self.questioner.systems.outputs),
            is_temporary=self._is_temporary,
            strategy=self.questioner.strategy,
            format=self._format,
            title=self.scope.collection.title,
            systems=self.scope.lettered,
            excerpt=self.excerpt(question, 1) if question else None,
            hint=self._hint(question) if question else "",
            scheme=self._scheme(),
            effects=self._effects(),
            ratings=self._ratings(),
        )

    def excerpt(self, question: Question, reach: int) -> Excerpt:
        non_mentions = self.session.log.about(question.document).non_mentions
        return excerpt_of(self.questioner.corpus, non_mentions, question, reach)

    def exported(self, log: AnswerLog, format_name: str, warnings: Sequence[str]) -> ExportedText:
        check_choice("format", format_name, tuple(ONE_FILE_LABELS))
        alignment, name = self.scope.collection.alignment, file_name("reviewed", format_name)
        entities = ReviewedCorpus(self.questioner.systems, log).entities(self.scope.singletons)
        merged = as_corpus(alignment, entities, log)
        text, _, notes = format_corpus(alignment.as_written(merged, format_name), format_name, name)
        return ExportedText(name, text, (*warnings, *summarise(notes)))

    def _hint(self, question: Question) -> str:
        probe = self.questioner.probes.get((question.document, question.mention))
        return _HINTS[probe] if probe else ""

    def _scheme(self) -> str:
        model = self.questioner.corpus.model
        if model.lead is not None:
            lead = self.scope.lettered[model.lead].letter
            return f"You seem to want only some entities, so the ensemble now follows {lead}."
        return "You seem to want no singletons, so they are left out." * (model.smallest_entity > 1)

    def _extend_curves(self) -> bool:
        corpus = self.questioner.corpus
        if corpus is self._drawn:
            return False
        if not self._curve.advance(corpus.log.given):
            self.points, self._drawn = self._curve.up_to(corpus), corpus
        return True

    def _effects(self) -> Effects | None:
        texts = self.session.store.texts
        if not (effect := self.questioner.effect):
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
        is_stale = self.questioner.corpus.log is not self.session.log
        count = sum(change.count for change in effect.elsewhere)
        return Effects(effect.entries, is_stale, count, changes)

    def _ratings(self) -> list[SystemRating]:
        effect, trust = self.questioner.effect, self.questioner.corpus.trust
        before = effect.trust_before if effect else trust
        return [
            SystemRating(now, earlier, own.judged, own.share, own.interval)
            for now, earlier, own in zip(trust, before, self.questioner.accuracies, strict=False)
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
