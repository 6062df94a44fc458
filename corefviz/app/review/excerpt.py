"""The text around a question, with the entities that the systems and the ensemble have there."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Set
from itertools import pairwise

from corefviz.annotation.answers import Question
from corefviz.annotation.review.reviewed_corpus import plain
from corefviz.app.editing.live_review import LiveReview
from corefviz.app.review.messages import Excerpt, ExcerptLine
from corefviz.app.ui.answering.quotes import quote
from corefviz.figures.theme import PALETTE
from corefviz.model import Document, Span, in_reading_order
from corefviz.web.stepper.messages import Shapes

_WORDS_BEFORE, _WORDS_AFTER, _WORDS_AROUND_A_CANDIDATE = 70, 15, 8
_MOST_TO_FINISH_A_SENTENCE = 50


def excerpt_of(live: LiveReview, question: Question, reach: int) -> Excerpt:
    """`reach` multiplies the words around the span."""
    state = live.cast(question.document).lately()
    outputs = live.questioner.corpus.outputs(question.document)
    known = live.session.log.about(question.document)
    non_mentions = known.non_mentions
    text, (first, last) = outputs.document.text, question.mention
    wanted = [(first, first - reach * _WORDS_BEFORE, last + reach * _WORDS_AFTER)]
    wanted += [(start, start - _WORDS_AROUND_A_CANDIDATE, end) for start, end in question.offered]
    passages = _joined(_passage(text, *own, reach) for own in wanted)
    tokens = [token for passage in passages for token in passage]
    local = {token: place for place, token in enumerate(tokens)}

    def within(spans: list[Span]) -> set[Span]:
        return {
            span
            for own in passages
            for span in plain(
                spans[bisect_left(spans, (own.start, 0)) : bisect_left(spans, (own.stop, 0))]
            )
            if span[1] < own.stop
        }

    found, entity_of = within(outputs.spans), state.shown.entity_of
    found |= within(sorted(state.shown.known.confirmed))
    boxed = (within(outputs.spans) - outputs.variants.keys()) | (found & entity_of.keys())
    boxed -= non_mentions
    boxed |= {question.mention, *question.offered}
    spans = [*in_reading_order(boxed), *in_reading_order(found - boxed)]
    numbers = {span: number for number, span in enumerate(spans)}
    entities = [
        None if span in non_mentions else entity_of.get(span) for span in spans[: len(boxed)]
    ]
    present = [entity for entity in dict.fromkeys(entities) if entity is not None]
    places: dict[int | None, int] = {entity: place for place, entity in enumerate(present)}
    lines = _lines(text, passages)
    voters = [k for k, is_present in enumerate(outputs.document.present) if is_present]
    comments = {**known.comments, **state.comments}
    rivals = _rivals(question.mention, found - non_mentions, outputs.variants)
    return Excerpt(
        words=tuple(text.words[token] for token in tokens),
        spaced=text.spaced and tuple(text.spaced[token] for token in tokens),
        sentence_starts=tuple(local[start] for start in lines),
        mentions=[(local[start], local[end]) for start, end in spans],
        found_count=len(boxed),
        groups=[[outputs.entity_of[k].get(span, -1) for span in spans] for k in voters],
        variants=[
            (number, numbers[kept])
            for span, number in numbers.items()
            if (kept := outputs.variants.get(span)) in numbers
        ],
        palette=PALETTE,
        shapes=Shapes(sources=_sources(text, lines)),
        voters=voters,
        spans=spans,
        entities=[places.get(entity, -1) for entity in entities],
        cast=[state.members[entity].choice for entity in present],
        comments={numbers[span]: own for span, own in comments.items() if own and span in numbers},
        lines=list(lines.values()),
        asked=[numbers[span] for span in (question.mention, *question.offered)],
        rivals=[numbers[span] for span in in_reading_order(rivals)],
        quotes=[quote(text, span) for span in question.offered],
        is_whole=len(tokens) == len(text.words),
    )


def _passage(text: Document, token: int, first: int, last: int, reach: int) -> range:
    """It stays in the token's document, until the person asks for more."""
    found = text.whole_sentences(first, last + 1, _MOST_TO_FINISH_A_SENTENCE)
    own = text.source_tokens(text.source_at(token)) if reach == 1 else found
    return range(max(found.start, own.start), min(found.stop, own.stop))


def _sources(text: Document, starts: Iterable[int]) -> dict[int, str]:
    """By line, wherever another document begins."""
    names = pairwise(["", *map(text.source_name, starts)])
    return {line: name for line, (before, name) in enumerate(names) if name != before}


def _rivals(own: Span, found: Set[Span], variants: Mapping[Span, Span]) -> list[Span]:
    """The spans that share an end with it, or that the ensemble takes for the same mention."""
    kept = variants.get(own, own)
    return [
        span
        for span in found - {own}
        if span[0] == own[0] or span[1] == own[1] or variants.get(span, span) == kept
    ]


def _joined(passages: Iterable[range]) -> list[range]:
    joined: list[range] = []
    for passage in sorted(passages, key=lambda each: each.start):
        if joined and passage.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(joined[-1].stop, passage.stop))
        else:
            joined.append(passage)
    return joined


def _lines(text: Document, passages: list[range]) -> dict[int, ExcerptLine]:
    """By their first tokens."""
    lines, reached, starts, speakers = {}, 0, text.sentence_starts, text.layers.speakers
    for passage in passages:
        inner = starts[bisect_right(starts, passage.start) : bisect_left(starts, passage.stop)]
        for start in (passage.start, *inner):
            gap = passage.start - reached if start == passage.start else 0
            lines[start] = ExcerptLine(gap, speakers[start] if speakers else "")
        reached = passage.stop
    return lines
