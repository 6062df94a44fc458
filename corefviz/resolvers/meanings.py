"""What sort of thing each mention is of, from its own words and from other uses of a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corefviz.model import Span
from corefviz.resolvers.english.categories import CATEGORIES, PLACE_PREPOSITIONS, Category
from corefviz.resolvers.english.nouns import TIME_NOUNS
from corefviz.resolvers.english.pronouns import UNKNOWN, Animacy, Number, PronounFeatures
from corefviz.resolvers.english.verbs import SPEECH_VERBS
from corefviz.resolvers.syntax import Kind, Role, Syntax

_YEAR = re.compile(r"(1\d|20)\d\ds?")
_AFTER_PEOPLE = SPEECH_VERBS | {"who"}
_PRONOUN_REACH_IN_TOKENS = 40


class Phrase(NamedTuple):
    span: Span
    head: int
    kind: Kind
    role: Role
    agreement: PronounFeatures
    category: Category


def describe_phrase(syntax: Syntax, span: Span) -> Phrase:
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
    return Phrase(span, head, kind, syntax.role(span), agreement, category)


def share_across_names(syntax: Syntax, phrases: Sequence[Phrase]) -> list[Phrase]:
    """What some uses of a name suggest, as "in Athens" and "Lee lost her key" do, holds for all."""
    clues: dict[str, list[tuple[Category, int]]] = defaultdict(list)
    for name, category, gender in _clues(syntax, phrases):
        clues[syntax.words[name.head]].append((category, gender))
    return [
        _with_clues(phrase, clues.get(syntax.words[phrase.head], []))
        if _is_open_name(phrase)
        else phrase
        for phrase in phrases
    ]


def _is_open_name(phrase: Phrase) -> bool:
    return (
        phrase.kind == Kind.NAME
        and phrase.category <= Category.PERSON
        and phrase.agreement.gender == UNKNOWN
        and phrase.agreement.number != Number.PLURAL
    )


def _clues(syntax: Syntax, phrases: Sequence[Phrase]) -> Iterator[tuple[Phrase, Category, int]]:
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


def _with_clues(phrase: Phrase, clues: Sequence[tuple[Category, int]]) -> Phrase:
    if not clues:
        return phrase
    category = phrase.category or Counter(found for found, _ in clues).most_common(1)[0][0]
    agreement = phrase.agreement
    if category == Category.PLACE:
        return phrase._replace(
            category=category, agreement=agreement._replace(animacy=Animacy.THING)
        )
    genders = Counter(gender for _, gender in clues if gender != UNKNOWN)
    for gender, count in genders.most_common(1):
        if count > 2 * (genders.total() - count):
            agreement = PronounFeatures(3, Number.SINGULAR, gender, Animacy.PERSON)
    return phrase._replace(category=category, agreement=agreement)
