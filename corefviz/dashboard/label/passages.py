"""A labelling session, as static/label_types.js describes it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import asdict
from itertools import islice
from typing import Any

from corefviz.labelling.answers import Answer, Question
from corefviz.labelling.session import Session
from corefviz.model import Corpus, Document, Span, in_reading_order

_WORDS_BEFORE, _WORDS_AFTER = 300, 80
_MOST_TO_FINISH_A_SENTENCE = 60
_WORDS_AROUND_A_QUOTE = 5
_RECENT_ANSWERS = 40


def tell_session(session: Session) -> dict[str, Any]:
    with session.lock:
        ledger, question, is_finished = session.ledger, session.question, session.is_finished
    assignment, given = session.assignment, len(ledger.given)
    recent = islice(reversed(ledger.answers.items()), _RECENT_ANSWERS)
    return {
        "texts": assignment.texts.origin,
        "documents": len(assignment.texts),
        "store": str(assignment.store.absolute()),
        "key": assignment.key and assignment.key.origin,
        "strategy": assignment.strategy,
        "notes": assignment.notes,
        "question": question and asdict(question),
        "passage": question and tell_passage(session, question),
        "isFinished": is_finished,
        "given": given,
        "skipped": len(ledger.answers) - given,
        "inferred": sum(known.inferred_count for known in ledger.inferences.values()),
        "recent": tell_answers(assignment.texts, recent),
    }


def tell_passage(session: Session, question: Question, before: int | None = None) -> dict[str, Any]:
    """It begins well ahead of the token `before`, or else of the furthest mention on offer."""
    text = session.assignment.texts[question.document]
    asked = (question.mention, *question.offered)
    first = min(span[0] for span in asked) if before is None else before
    first = max(0, first - _WORDS_BEFORE)
    last = min(len(text.words), max(span[1] for span in asked) + _WORDS_AFTER)
    bounds = (*text.sentence_starts, len(text.words))
    start = max(bounds[bisect_right(bounds, first) - 1], first - _MOST_TO_FINISH_A_SENTENCE)
    stop = min(bounds[bisect_left(bounds, last)], last + _MOST_TO_FINISH_A_SENTENCE)
    struck = session.ledger.about(question.document).struck
    spans = in_reading_order(span for span in text.mentions if start <= span[0] < stop)
    starts = [start, *(at for at in text.sentence_starts if start < at < stop)]
    return _words(text, start, stop) | {
        "sentenceStarts": starts,
        "speakers": text.layers.speakers and [text.layers.speakers[at] for at in starts],
        "earlier": [span for span in spans[: spans.index(question.mention)] if span not in struck],
    }


def tell_answers(texts: Corpus, answers: Iterable[tuple[int, Answer]]) -> list[dict[str, Any]]:
    told = []
    for number, answer in answers:
        question = answer.question
        text = texts[question.document]
        others = question.offered if answer.kind == "skip" else answer.rejected
        told.append(
            {
                "number": number,
                "kind": answer.kind,
                "mention": _quote(text, question.mention),
                "chosen": answer.chosen and _quote(text, answer.chosen),
                "others": [_quote(text, span) for span in others],
            }
        )
    return told


def _quote(text: Document, span: Span) -> dict[str, Any]:
    start = max(0, span[0] - _WORDS_AROUND_A_QUOTE)
    return _words(text, start, span[1] + 1 + _WORDS_AROUND_A_QUOTE) | {"span": span}


def _words(text: Document, start: int, stop: int) -> dict[str, Any]:
    spaced = text.spaced and text.spaced[start:stop]
    return {"start": start, "words": text.words[start:stop], "spaced": spaced}
