"""Questions and answers in their words. Tokens count through the document."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from corefviz.dashboard.ui.messages import Message
from corefviz.labelling.answers import Answer, Kind, Question
from corefviz.labelling.session import Session
from corefviz.model import Corpus, Document, Span, in_reading_order

_WORDS_BEFORE, _WORDS_AFTER = 300, 80
_MOST_TO_FINISH_A_SENTENCE = 60
_WORDS_AROUND_A_QUOTE = 5


class Wording(Message):
    start: int
    words: tuple[str, ...]
    spaced: tuple[bool, ...] | None


class Quote(Wording):
    """A mention, with a few words on either side."""

    span: Span


class Passage(Wording):
    sentence_starts: list[int]
    speakers: list[str]
    earlier: list[Span]
    """Its mentions before the one asked about, in reading order."""


class QuotedAnswer(Message):
    number: int
    kind: Kind
    mention: Quote
    chosen: Quote | None
    """The antecedent, or the span that is not a mention."""
    others: list[Quote]
    """Those rejected or skipped."""
    is_new: bool
    """In a contradiction, the one that has not been saved."""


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
        *_words(text, start, stop),
        starts,
        [text.layers.speakers[at] for at in starts if text.layers.speakers],
        [span for span in spans[: spans.index(question.mention)] if span not in struck],
    )


def quoted_answers(
    texts: Corpus, answers: Iterable[tuple[int, Answer]], new: int = 0
) -> list[QuotedAnswer]:
    def quoted(number: int, answer: Answer) -> QuotedAnswer:
        question = answer.question
        text = texts[question.document]
        others = question.offered if answer.kind == "skip" else answer.rejected
        return QuotedAnswer(
            number,
            answer.kind,
            _quote(text, question.mention),
            answer.chosen and _quote(text, answer.chosen),
            [_quote(text, span) for span in others],
            number == new,
        )

    return [quoted(*each) for each in answers]


def _quote(text: Document, span: Span) -> Quote:
    start = max(0, span[0] - _WORDS_AROUND_A_QUOTE)
    return Quote(*_words(text, start, span[1] + 1 + _WORDS_AROUND_A_QUOTE), span)


def _words(
    text: Document, start: int, stop: int
) -> tuple[int, tuple[str, ...], tuple[bool, ...] | None]:
    return start, text.words[start:stop], text.spaced and text.spaced[start:stop]
