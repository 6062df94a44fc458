"""The text around a question, with the entities that the systems and the ensemble have there."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Set

from corefviz.annotation.answers import Question
from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus, plain
from corefviz.app.review.messages import Excerpt, ExcerptLine
from corefviz.app.ui.answering.quotes import quote
from corefviz.figures.theme import PALETTE
from corefviz.model import Document, Span, in_reading_order

_WORDS_BEFORE, _WORDS_AFTER, _WORDS_AROUND_A_CANDIDATE = 70, 15, 8
_MOST_TO_FINISH_A_SENTENCE = 50


def excerpt_of(
    corpus: ReviewedCorpus, struck: Set[Span], question: Question, reach: int
) -> Excerpt:
    """`struck` may be newer than `corpus`. `reach` multiplies the words around the span."""
    outputs, reviewed = corpus.committee.outputs[question.document], corpus[question.document]
    text, (first, last) = outputs.document.text, question.mention
    wanted = [(first - reach * _WORDS_BEFORE, last + reach * _WORDS_AFTER)]
    wanted += [(start - _WORDS_AROUND_A_CANDIDATE, end) for start, end in question.offered]
    stretches = _joined(_in_sentences(text, *each) for each in wanted)
    tokens = [token for stretch in stretches for token in stretch]
    local = {token: place for place, token in enumerate(tokens)}

    def within(spans: list[Span]) -> set[Span]:
        return {
            span
            for own in stretches
            for span in plain(
                spans[bisect_left(spans, (own.start, 0)) : bisect_left(spans, (own.stop, 0))]
            )
            if span[1] < own.stop
        }

    found, entity_of = within(outputs.spans), reviewed.entity_of
    boxed = within(outputs.mentions).union(found & entity_of.keys()) - struck
    boxed |= {question.mention, *question.offered}
    spans = [*in_reading_order(boxed), *in_reading_order(found - boxed)]
    numbers = {span: number for number, span in enumerate(spans)}
    entities = [entity_of.get(span, -1) for span in spans[: len(boxed)]]
    lines = _lines(text, stretches)
    rivals = _rivals(question.mention, found - struck, outputs.variants)
    return Excerpt(
        words=tuple(text.words[token] for token in tokens),
        spaced=text.spaced and tuple(text.spaced[token] for token in tokens),
        sentence_starts=tuple(local[start] for start in lines),
        mentions=[(local[start], local[end]) for start, end in spans],
        found_count=len(boxed),
        groups=[[own.get(span, -1) for span in spans] for own in outputs.entity_of],
        variants=[
            (number, numbers[kept])
            for span, number in numbers.items()
            if (kept := outputs.variants.get(span)) in numbers
        ],
        palette=PALETTE,
        spans=spans,
        entities=entities,
        sizes=[0 if entity < 0 else len(reviewed.entities[entity]) for entity in entities],
        lines=list(lines.values()),
        asked=[numbers[span] for span in (question.mention, *question.offered)],
        rivals=[numbers[span] for span in in_reading_order(rivals)],
        quotes=[quote(text, span) for span in question.offered],
        is_whole=len(tokens) == len(text.words),
    )


def _rivals(own: Span, found: Set[Span], variants: Mapping[Span, Span]) -> list[Span]:
    """The spans that share an end with it, or that the ensemble takes for the same mention."""
    kept = variants.get(own, own)
    return [
        span
        for span in found - {own}
        if span[0] == own[0] or span[1] == own[1] or variants.get(span, span) == kept
    ]


def _in_sentences(text: Document, first: int, last: int) -> range:
    bounds, most = (*text.sentence_starts, len(text.words)), _MOST_TO_FINISH_A_SENTENCE
    first, stop = max(0, first), min(len(text.words), last + 1)
    start = max(bounds[bisect_right(bounds, first) - 1], first - most)
    return range(start, min(bounds[bisect_left(bounds, stop)], stop + most))


def _joined(stretches: Iterable[range]) -> list[range]:
    joined: list[range] = []
    for stretch in sorted(stretches, key=lambda each: each.start):
        if joined and stretch.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(joined[-1].stop, stretch.stop))
        else:
            joined.append(stretch)
    return joined


def _lines(text: Document, stretches: list[range]) -> dict[int, ExcerptLine]:
    """By their first tokens."""
    lines, reached, starts, speakers = {}, 0, text.sentence_starts, text.layers.speakers
    for stretch in stretches:
        inner = starts[bisect_right(starts, stretch.start) : bisect_left(starts, stretch.stop)]
        for start in (stretch.start, *inner):
            gap = stretch.start - reached if start == stretch.start else 0
            lines[start] = ExcerptLine(gap, speakers[start] if speakers else "")
        reached = stretch.stop
    return lines
