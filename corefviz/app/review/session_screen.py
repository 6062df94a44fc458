"""What the Review tab shows of its session."""

from corefviz.annotation.answers import Question
from corefviz.annotation.review.questions import Probe
from corefviz.app.editing.live_review import LiveReview
from corefviz.app.review.excerpt import excerpt_of
from corefviz.app.review.messages import Effects, QuotedChange, ReviewSessionScreen, SystemRating
from corefviz.app.ui.answering.quotes import quote

_CHANGES_SHOWN = 30
_HINTS: dict[Probe, str] = {
    "entities": "Want only the main entities, and not this? Press X.",
    "singletons": "Want no singletons? Press X.",
}


def session_screen(live: LiveReview) -> ReviewSessionScreen:
    question = live.session.question
    return ReviewSessionScreen(
        **live.shared_fields(),
        documents=len(live.questioner.systems.outputs),
        is_temporary=live.is_temporary,
        strategy=live.questioner.strategy,
        format=live.format,
        title=live.scope.collection.title,
        systems=live.scope.lettered,
        version=live.version,
        excerpt=excerpt_of(live, question, 1) if question else None,
        hint=_hint(live, question) if question else "",
        scheme=_scheme(live),
        effects=_effects(live),
        ratings=_ratings(live),
    )


def _hint(live: LiveReview, question: Question) -> str:
    probe = live.questioner.probes.get((question.document, question.mention))
    return _HINTS[probe] if probe else ""


def _scheme(live: LiveReview) -> str:
    model = live.questioner.corpus.model
    if model.lead is not None:
        lead = live.scope.lettered[model.lead].letter
        return f"You seem to want only some entities, so the ensemble now follows {lead}."
    return "You seem to want no singletons, so they are left out." * (model.smallest_entity > 1)


def _effects(live: LiveReview) -> Effects | None:
    texts = live.session.store.texts
    if not (effect := live.questioner.effect):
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
    is_stale = live.questioner.corpus.log is not live.session.log
    count = sum(change.count for change in effect.elsewhere)
    return Effects(effect.entries, is_stale, count, changes)


def _ratings(live: LiveReview) -> list[SystemRating]:
    effect, trust = live.questioner.effect, live.questioner.corpus.trust
    before = effect.trust_before if effect else trust
    return [
        SystemRating(now, earlier, own.judged, own.share, own.interval)
        for now, earlier, own in zip(trust, before, live.questioner.accuracies, strict=False)
    ]
