"""Mentions and answers in their words. Tokens count through the document."""

from collections.abc import Iterable

from corefviz.annotation.answers import Answer, Author, EditKind, Kind
from corefviz.model import Corpus, Document, Shaped, Span
from corefviz.web.messages import Message

_WORDS_AROUND_A_QUOTE = 5


class Tokens(Message):
    start: int
    words: tuple[str, ...]
    spaced: tuple[bool, ...] | None


class Quote(Tokens):
    """A mention, with a few words on either side."""

    span: Span
    source: str = ""
    """Its document, in a joined text."""


class QuotedAnswer(Message):
    number: int
    kind: Kind | EditKind
    mention: Quote
    chosen: list[Quote]
    """The antecedents, the span that is not a mention, or the other span of an edit."""
    others: list[Quote]
    """Those rejected or skipped."""
    is_new: bool
    """In a contradiction, the one that has not been saved."""
    size: int
    """How many mentions an edit is about."""
    text: str
    """The name or the comment."""
    author: str
    """The name of a program or of an adjudicator."""
    is_decision: bool


def quoted_answers(
    texts: Corpus, answers: Iterable[tuple[int, Answer]], new: int = 0
) -> list[QuotedAnswer]:
    return [quoted_answer(texts[a.question.document], n, a, n == new) for n, a in answers]


def quoted_answer(
    text: Document, number: int, answer: Answer, is_new: bool = False
) -> QuotedAnswer:
    others = answer.question.offered if answer.kind == "skip" else answer.rejected
    author = answer.author or Author()
    return QuotedAnswer(
        number,
        answer.kind,
        quote(text, answer.mention),
        [quote(text, span) for span in (answer.chosen, *answer.also) if span],
        [quote(text, span) for span in others],
        is_new,
        answer.edit.size if answer.edit else 1,
        answer.text,
        author.name if author.is_program or author.adjudicates else "",
        author.adjudicates,
    )


def quote(text: Document, span: Span) -> Quote:
    if isinstance(span, Shaped):
        return Quote(span[0], (text.text(span),), None, (span[0], span[0]))
    own = text.source_tokens(text.source_at(span[0]))
    start, stop = span[0] - _WORDS_AROUND_A_QUOTE, span[1] + 1 + _WORDS_AROUND_A_QUOTE
    words = words_of(text, max(own.start, start), max(min(own.stop, stop), span[1] + 1))
    return Quote(*words, span, text.source_name(span[0]))


def words_of(
    text: Document, start: int, stop: int
) -> tuple[int, tuple[str, ...], tuple[bool, ...] | None]:
    return start, text.words[start:stop], text.spaced and text.spaced[start:stop]
