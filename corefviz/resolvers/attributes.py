"""What can be told of each mention from the words around it, as one array an attribute."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Document, Span
from corefviz.resolvers.english import nouns
from corefviz.resolvers.english.pronouns import UNKNOWN, Agreement, Number
from corefviz.resolvers.english.word_classes import WordClass
from corefviz.resolvers.speakers import NARRATOR, NOBODY, Dialogue, find_dialogue
from corefviz.resolvers.syntax import Syntax

Integers = NDArray[np.int32]

NO_WORD = -1
_MOST_CONTENT_WORDS = 4


@dataclass(frozen=True)
class Mentions:
    """Row n of every array describes `spans[n]`. A phrase precedes the phrases inside it."""

    spans: tuple[Span, ...]
    start: Integers
    end: Integers
    sentence: Integers
    clause: Integers
    kind: Integers
    role: Integers
    is_nested: Integers
    is_time: Integers
    before_comma: Integers
    before_punctuation: Integers
    text: Integers
    """Equal for equal strings, and for the forms of one pronoun."""
    head: Integers
    content_words: Integers
    """The words up to the head, numbered like `head` and padded with NO_WORD."""
    person: Integers
    number: Integers
    gender: Integers
    animacy: Integers
    speaker: Integers
    """The voice that says the mention."""
    participant: Integers
    """The voice that the mention refers to, or NOBODY."""

    def __len__(self) -> int:
        return len(self.spans)


def describe_mentions(document: Document, spans: Iterable[Span]) -> Mentions:
    """Reads the document's words and sentences, and never its entities."""
    ordered = tuple(sorted(spans, key=lambda span: (span[0], -span[1])))
    syntax = Syntax(document)
    strings = _StringNumbers(syntax)
    dialogue = find_dialogue(document, ordered)
    start, end = _integers(ordered).reshape(-1, 2).T
    heads = [syntax.head(span) for span in ordered]
    agreements = [syntax.agreement(span, head) for span, head in zip(ordered, heads, strict=True)]
    person, number, gender, animacy = _integers(agreements).reshape(-1, 4).T
    described = list(zip(ordered, heads, agreements, strict=True))
    participant = _integers(
        _participant(span, agreement, syntax, dialogue) for span, _, agreement in described
    )
    furthest_end = np.maximum.accumulate(np.concatenate(([-1], end)))[:-1]
    return Mentions(
        spans=ordered,
        start=start,
        end=end,
        sentence=_integers(np.searchsorted(document.sentence_starts, start, side="right")),
        clause=_integers(syntax.clauses())[start],
        kind=_integers(syntax.kind(*mention) for mention in described),
        role=_integers(syntax.role(span) for span in ordered),
        is_nested=_integers(end <= furthest_end),
        is_time=_integers(syntax.words[at].removesuffix("s") in nouns.TIME_NOUNS for at in heads),
        before_comma=_integers(syntax.word(last + 1) == "," for _, last in ordered),
        before_punctuation=_integers(
            syntax.word_class(last + 1) is WordClass.PUNCTUATION for _, last in ordered
        ),
        text=_integers(strings.number(span) for span in ordered),
        head=_integers(strings.number((head, head)) for head in heads),
        content_words=_integers(
            strings.content_words(span[0], head) for span, head, _ in described
        ).reshape(-1, _MOST_CONTENT_WORDS),
        person=person,
        number=number,
        gender=_shared_by_participant(gender, participant),
        animacy=animacy,
        speaker=_integers(dialogue.speaker)[start],
        participant=participant,
    )


def _integers(values: Iterable[object]) -> Integers:
    return np.array(list(values), dtype=np.int32)


def _participant(span: Span, agreement: Agreement, syntax: Syntax, dialogue: Dialogue) -> int:
    if span in dialogue.named_voices:
        return dialogue.named_voices[span]
    if agreement.person == 1 and agreement.number == Number.SINGULAR:
        return dialogue.speaker[span[0]]
    if agreement.person == 2 or syntax.is_address(span, dialogue.speaker[span[0]] != NARRATOR):
        return dialogue.addressee[span[0]]
    return NOBODY


def _shared_by_participant(gender: Integers, participant: Integers) -> Integers:
    """The "I" of a quotation has the gender of the "she" who said it."""
    pairs = list(zip(participant.tolist(), gender.tolist(), strict=True))
    known = {voice: value for voice, value in pairs if voice != NOBODY and value != UNKNOWN}
    return _integers(value or known.get(voice, UNKNOWN) for voice, value in pairs)


class _StringNumbers:
    """Strings as integers, so that numpy can compare them."""

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._numbers: dict[str | Span, int] = {}

    def number(self, span: Span) -> int:
        # Where a file has no words, no two strings are known to match.
        return self._numbers.setdefault(self._syntax.string(span) or span, len(self._numbers))

    def content_words(self, start: int, head: int) -> list[int]:
        numbers = [self.number((at, at)) for at in self._syntax.content_words(start, head)]
        return (numbers + [NO_WORD] * _MOST_CONTENT_WORDS)[:_MOST_CONTENT_WORDS]
