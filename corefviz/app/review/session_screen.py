"""What the Review tab shows of its session."""

from corefviz.annotation.adjudication.adjudicator import AdjudicatedCorpus, Adjudicator
from corefviz.annotation.adjudication.disputes import Dispute
from corefviz.annotation.answer_log import AnswerLog
from corefviz.annotation.review.questioner import ReviewQuestioner
from corefviz.annotation.review.questions import Probe
from corefviz.app.editing.live_review import LiveReview
from corefviz.app.review.excerpt import excerpt_of
from corefviz.app.review.messages import (
    Adjudication,
    DisputeShown,
    Effects,
    Flagged,
    Learned,
    Opinion,
    QuotedChange,
    ReviewSessionScreen,
    SystemRating,
)
from corefviz.app.ui.answering.quotes import quote

_CHANGES_SHOWN = 30
_HINTS: dict[Probe, str] = {
    "entities": "Want only the main entities, and not this? Press X.",
    "singletons": "Want no singletons? Press X.",
}


def session_screen(live: LiveReview) -> ReviewSessionScreen:
    question, questioner = live.session.question, live.questioner
    return ReviewSessionScreen(
        **live.shared_fields(),
        documents=live.session.store.texts.source_count,
        is_temporary=live.is_temporary,
        strategy=live.choice.strategy,
        format=live.format,
        title=live.scope.collection.title,
        systems=live.scope.lettered,
        version=live.version,
        excerpt=excerpt_of(live, question, 1) if question else None,
        learned=_learned(live, questioner) if isinstance(questioner, ReviewQuestioner) else None,
        adjudication=_adjudication(live, questioner)
        if isinstance(questioner, Adjudicator)
        else None,
    )


def _learned(live: LiveReview, questioner: ReviewQuestioner) -> Learned:
    question, model = live.session.question, questioner.corpus.model
    probe = question and questioner.probes.get((question.document, question.mention))
    scheme = "You seem to want no singletons, so they are left out." * (model.smallest_entity > 1)
    if model.lead is not None:
        lead = live.scope.lettered[model.lead].letter
        scheme = f"You seem to want only some entities, so the ensemble now follows {lead}."
    hint = _HINTS[probe] if probe else ""
    return Learned(hint, scheme, _effects(live, questioner), _ratings(questioner))


def _effects(live: LiveReview, questioner: ReviewQuestioner) -> Effects | None:
    texts = live.session.store.texts
    if not (effect := questioner.effect):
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
    is_stale = questioner.corpus.log is not live.session.log
    count = sum(change.count for change in effect.elsewhere)
    return Effects(effect.entries, is_stale, count, changes)


def _ratings(questioner: ReviewQuestioner) -> list[SystemRating]:
    effect, trust = questioner.effect, questioner.corpus.trust
    before = effect.trust_before if effect else trust
    return [
        SystemRating(now, earlier, own.judged, own.share, own.interval)
        for now, earlier, own in zip(trust, before, questioner.accuracies, strict=False)
    ]


def _adjudication(live: LiveReview, adjudicator: Adjudicator) -> Adjudication:
    corpus, dispute = adjudicator.corpus, adjudicator.at_hand
    log, question, texts = live.session.log, live.session.question, live.session.store.texts
    left = [(label, count) for label, (count, _) in corpus.counts(log).items()]
    flagged = [
        Flagged(label, quote(texts[label], span), log.about(label).comments.get(span, ""))
        for label in corpus.labels
        for span in sorted(log.about(label).flagged)
        if span in corpus.open_disputes(label, log)
    ]
    shown = _dispute(dispute, question.document, corpus, log) if question and dispute else None
    return Adjudication(live.session.author.name, left, flagged, shown)


def _dispute(
    dispute: Dispute, label: str, corpus: AdjudicatedCorpus, log: AnswerLog
) -> DisputeShown:
    known, records = log.about(label), corpus.records(label, log)
    entity = next(iter(dispute.likeliest_entity(records)), None)
    span = dispute.majority(records).span
    return DisputeShown(
        [Opinion(*own or (None, None)) for own in dispute.opinions],
        Opinion(span, span and entity),
        entity,
        known.comments.get(dispute.span, ""),
        dispute.span in known.flagged,
    )
