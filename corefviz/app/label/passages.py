"""The text around a question. Tokens count through the document."""

from bisect import bisect_left, bisect_right

from corefviz.annotation.answers import Question
from corefviz.annotation.session import Session
from corefviz.app.ui.answering.quotes import Wording, words_of
from corefviz.model import Span, in_reading_order

_WORDS_BEFORE, _WORDS_AFTER = 300, 80
_MOST_TO_FINISH_A_SENTENCE = 60


class Passage(Wording):
    sentence_starts: list[int]
    speakers: list[str]
    earlier: list[Span]
    """Its mentions before the one asked about, in reading order."""


def passage_of(session: Session, question: Question, before: int | None = None) -> Passage:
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
    return Passage(
        *words_of(text, start, stop),
        starts,
        [text.layers.speakers[at] for at in starts if text.layers.speakers],
        [span for span in spans[: spans.index(question.mention)] if span not in struck],
    )
