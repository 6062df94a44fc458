"""What can be told of each mention from the text around it, as one array an attribute."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Document, Span, in_reading_order
from corefviz.resolvers.english.categories import (
    CATEGORIES,
    PLACE_PREPOSITIONS,
    SYNONYM_SETS,
    Category,
)
from corefviz.resolvers.english.content_words import SPEECH_VERBS, TIME_NOUNS
from corefviz.resolvers.english.pronouns import UNKNOWN, Animacy, Number, PronounFeatures
from corefviz.resolvers.features.constructions import Construction, find_constructions
from corefviz.resolvers.features.dependencies import ParsedSyntax
from corefviz.resolvers.features.speakers import NARRATOR, NOBODY, Dialogue, find_dialogue
from corefviz.resolvers.features.strings import MentionString, describe_string
from corefviz.resolvers.features.syntax import Kind, Role, Syntax

_YEAR = re.compile(r"(1\d|20)\d\ds?")
_AFTER_PEOPLE = SPEECH_VERBS | {"who"}
_PRONOUN_REACH_IN_TOKENS = 40

Integers = NDArray[np.int32]
NO_WORD = -1
_MOST_CONTENT_WORDS = 4
_PRONOUN_FREQUENCY = 4
"""What a pronoun stands for is under discussion, however rare its form."""


class _Phrase(NamedTuple):
    span: Span
    head: int
    kind: Kind
    role: Role
    agreement: PronounFeatures
    category: Category


def _describe_phrase(syntax: Syntax, span: Span) -> _Phrase:
    head = syntax.head(span)
    agreement = syntax.agreement(span, head)
    kind, word = syntax.kind(span, head, agreement), syntax.words[head]
    if kind == Kind.CLAUSE:
        category = Category.EVENT
    elif agreement.animacy == Animacy.PERSON:
        category = Category.PERSON
    elif word.removesuffix("s") in TIME_NOUNS or _YEAR.fullmatch(word):
        category = Category.TIME
    elif word.isdigit():
        category = Category.NUMBER
    elif word in ("here", "there"):
        category = Category.PLACE
    else:
        category = CATEGORIES.get(syntax.lemma(head), Category.NONE)
    return _Phrase(span, head, kind, syntax.role(span), agreement, category)


def _share_across_names(syntax: Syntax, phrases: Sequence[_Phrase]) -> list[_Phrase]:
    """What some uses of a name suggest, as "in Athens" and "Lee lost her key" do, holds for all."""
    clues: dict[str, list[tuple[Category, int]]] = defaultdict(list)
    for name, category, gender in _clues(syntax, phrases):
        clues[syntax.words[name.head]].append((category, gender))
    return [_with_clues(phrase, clues[syntax.words[phrase.head]]) for phrase in phrases]


def _is_open_name(phrase: _Phrase) -> bool:
    return (
        phrase.kind == Kind.NAME
        and phrase.category <= Category.PERSON
        and phrase.agreement.gender == UNKNOWN
        and phrase.agreement.number != Number.PLURAL
    )


def _clues(syntax: Syntax, phrases: Sequence[_Phrase]) -> Iterator[tuple[_Phrase, Category, int]]:
    topic = None
    for phrase in phrases:
        start, end = phrase.span
        if phrase.kind == Kind.HE_OR_SHE and topic is not None:
            is_near = 0 < start - topic.span[1] < _PRONOUN_REACH_IN_TOKENS
            if is_near and phrase.role not in (Role.OBJECT, Role.AFTER_PREPOSITION):
                yield topic, Category.PERSON, phrase.agreement.gender
        if not _is_open_name(phrase):
            if phrase.category == Category.PERSON:
                topic = None
            continue
        if phrase.role == Role.SUBJECT:
            topic = phrase
        is_alone = end == phrase.head and phrase.role == Role.AFTER_PREPOSITION
        if is_alone and syntax.word(start - 1) in PLACE_PREPOSITIONS:
            yield phrase, Category.PLACE, UNKNOWN
        elif syntax.word(end + 1) in _AFTER_PEOPLE:
            yield phrase, Category.PERSON, UNKNOWN


def _with_clues(phrase: _Phrase, clues: Sequence[tuple[Category, int]]) -> _Phrase:
    if not (clues and _is_open_name(phrase)):
        return phrase
    category = phrase.category or Counter(found for found, _ in clues).most_common(1)[0][0]
    agreement = phrase.agreement
    genders = Counter(gender for _, gender in clues if gender != UNKNOWN)
    [(gender, count)] = genders.most_common(1) or [(UNKNOWN, 0)]
    if category == Category.PLACE:
        agreement = agreement._replace(animacy=Animacy.THING)
    elif count > 2 * (genders.total() - count):
        agreement = PronounFeatures(3, Number.SINGULAR, gender, Animacy.PERSON)
    return phrase._replace(category=category, agreement=agreement)


@dataclass(frozen=True)
class MentionAttributes:
    """Row n of every array describes `spans[n]`. A phrase precedes the phrases inside it."""

    spans: tuple[Span, ...]
    start: Integers
    end: Integers
    sentence: Integers
    clause: Integers
    kind: Integers
    role: Integers
    is_nested: Integers
    relative_start: Integers
    """The token after which a pronoun inside the mention may mean all of it."""
    frequency: Integers
    """How many mentions have this head."""
    length: Integers
    """How many words tell what it is."""
    category: Integers
    synonyms: Integers
    """Equal for near synonyms, and 0 if the head has none."""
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
    wording: tuple[MentionString, ...]
    constructions: dict[tuple[int, int], Construction]
    """By the numbers of the later and the earlier mention."""

    def __len__(self) -> int:
        return len(self.spans)


def describe_mentions(document: Document, spans: Iterable[Span]) -> MentionAttributes:
    """Reads the document's words, sentences and layers, and never its entities."""
    ordered = in_reading_order(spans)
    syntax = ParsedSyntax(document)
    numbers: dict[str | Span, int] = {}

    def string_number(span: Span) -> int:
        """Numpy can compare numbers. Where a file has no words, no two strings are equal."""
        return numbers.setdefault(syntax.string(span) or span, len(numbers))

    def content_words(phrase: _Phrase) -> list[int]:
        own = [string_number((at, at)) for at in syntax.content_words(phrase.span[0], phrase.head)]
        return (own + [NO_WORD] * _MOST_CONTENT_WORDS)[:_MOST_CONTENT_WORDS]

    dialogue = find_dialogue(document, ordered)
    start, end = _integers(ordered).reshape(-1, 2).T
    phrases = _share_across_names(syntax, [_describe_phrase(syntax, span) for span in ordered])
    person, number, gender, animacy = _integers(p.agreement for p in phrases).reshape(-1, 4).T
    heads, kinds = [p.head for p in phrases], [p.kind for p in phrases]
    head_numbers = _integers(string_number((head, head)) for head in heads)
    participant = _integers(_participant(p.span, p.agreement, syntax, dialogue) for p in phrases)
    wording = tuple(describe_string(syntax, p.span, p.head, p.kind) for p in phrases)
    is_pronoun = np.less(kinds, Kind.NAME)
    frequency = np.where(is_pronoun, _PRONOUN_FREQUENCY, np.bincount(head_numbers)[head_numbers])
    furthest_end = np.maximum.accumulate(np.concatenate(([-1], end)))[:-1]
    return MentionAttributes(
        spans=ordered,
        start=start,
        end=end,
        sentence=_integers(np.searchsorted(document.sentence_starts, start, side="right")),
        clause=_integers(syntax.clauses_of(ordered)),
        kind=_integers(kinds),
        role=_integers(p.role for p in phrases),
        is_nested=_integers(end <= furthest_end),
        relative_start=_integers(syntax.relative_start(p.span, p.head) for p in phrases),
        frequency=_integers(frequency),
        length=_integers(len(each.words) for each in wording),
        category=_integers(p.category for p in phrases),
        synonyms=_integers(SYNONYM_SETS.get(syntax.lemma(head), 0) for head in heads),
        text=_integers(map(string_number, ordered)),
        head=head_numbers,
        content_words=_integers(map(content_words, phrases)).reshape(-1, _MOST_CONTENT_WORDS),
        person=person,
        number=number,
        gender=_shared_by_participant(gender, participant),
        animacy=animacy,
        speaker=_integers(dialogue.speaker)[start],
        participant=participant,
        wording=wording,
        constructions=find_constructions(syntax, ordered, kinds),
    )


def _integers(values: Iterable[object]) -> Integers:
    return np.array(list(values), dtype=np.int32)


def _participant(span: Span, agreement: PronounFeatures, syntax: Syntax, dialogue: Dialogue) -> int:
    if span in dialogue.named_voices and agreement.animacy != Animacy.THING:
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
