"""Guesses at a mention's head, kind and grammatical role, made without a parser."""

from enum import IntEnum
from itertools import accumulate

from corefviz.model import Document, Span
from corefviz.resolvers.english import function_words as closed
from corefviz.resolvers.english.agreement import noun_agreement, personal_names
from corefviz.resolvers.english.pronouns import (
    PARADIGM_OF,
    POSSESSIVES,
    PRONOUNS,
    RECIPROCALS,
    REFLEXIVES,
    SUBJECT_PRONOUNS,
    UNKNOWN,
    Agreement,
    Number,
)
from corefviz.resolvers.english.spelling import plain
from corefviz.resolvers.english.word_classes import CONTENT, NOUNS, WordClass, guess_word_classes

_AFTER_HEAD = frozenset({WordClass.PREPOSITION, WordClass.CONJUNCTION, WordClass.PUNCTUATION})


class Kind(IntEnum):
    """Pronouns come first, then noun phrases from the most to the least often anaphoric."""

    I_OR_YOU = 0
    WE = 1
    HE_OR_SHE = 2
    IT = 3
    THEY = 4
    NAME = 5
    DEFINITE = 6
    POSSESSED = 7
    INDEFINITE = 8


class Role(IntEnum):
    SUBJECT = 0
    POSSESSOR = 1
    OBJECT = 2
    AFTER_PREPOSITION = 3
    OTHER = 4
    PREDICATE = 5
    REFLEXIVE = 6


class Syntax:
    """A document's words and their classes, to be asked about spans."""

    def __init__(self, document: Document) -> None:
        self.words = [plain(word) for word in document.words]
        self._classes = guess_word_classes(document)
        self._sentence_starts = frozenset(document.sentence_starts)
        self._people = personal_names(self.words, self._classes)

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def word_class(self, at: int) -> WordClass:
        return self._classes[at] if 0 <= at < len(self.words) else WordClass.PUNCTUATION

    def clauses(self) -> list[int]:
        """A number for each token, that rises wherever a clause may begin."""
        breaks = (WordClass.PUNCTUATION, WordClass.CONJUNCTION)
        return list(
            accumulate(
                int(word_class in breaks or word in SUBJECT_PRONOUNS or word == "to")
                for word, word_class in zip(self.words, self._classes, strict=True)
            )
        )

    def head(self, span: Span) -> int:
        """The last noun before anything that could modify it from the right."""
        head = None
        for at in range(span[0], span[1] + 1):
            if self._classes[at] in NOUNS:
                head = at
            elif head is not None and self._classes[at] in _AFTER_HEAD:
                break
            elif self.words[at] == "of" and at > span[0]:
                return at - 1
        return self._without_possessive_mark(span)[1] if head is None else head

    def agreement(self, span: Span, head: int) -> Agreement:
        words = self._words_of(span)
        if len(words) == 1 and words[0] in PRONOUNS:
            return PRONOUNS[words[0]]
        if words in RECIPROCALS:
            return PRONOUNS["themselves"]
        # An "and" further from the head more likely joins two of its modifiers.
        is_coordination = "and" in (*words[:2], *self.words[head + 1 : min(head + 3, span[1])])
        agreement = noun_agreement(
            self.word(head - 1),
            self.words[head],
            self._classes[head] is WordClass.NAME,
            self._people,
        )
        return (
            agreement._replace(number=Number.PLURAL, gender=UNKNOWN)
            if is_coordination
            else agreement
        )

    def kind(self, span: Span, head: int, agreement: Agreement) -> Kind:
        words = self._words_of(span)
        if agreement.person < 3:
            return Kind.WE if agreement.number == Number.PLURAL else Kind.I_OR_YOU
        if words in RECIPROCALS or (len(words) == 1 and words[0] in PRONOUNS):
            if agreement.number == Number.PLURAL:
                return Kind.THEY
            return Kind.IT if agreement.gender == UNKNOWN else Kind.HE_OR_SHE
        if self._classes[head] is WordClass.NAME:
            return Kind.NAME
        if words[0] in POSSESSIVES or WordClass.POSSESSIVE_MARK in self._classes[span[0] : head]:
            return Kind.POSSESSED
        is_definite = len(words) > 1 and (words[0] == "the" or words[0] in closed.DEMONSTRATIVES)
        return Kind.DEFINITE if is_definite else Kind.INDEFINITE

    def role(self, span: Span) -> Role:
        start, end = span
        last = self.words[end]
        if last in REFLEXIVES or self._words_of(span) in RECIPROCALS:
            return Role.REFLEXIVE
        if last in closed.POSSESSIVE_MARKS or (
            last in POSSESSIVES and (last != "her" or self.word_class(end + 1) in CONTENT)
        ):
            return Role.POSSESSOR
        if last in SUBJECT_PRONOUNS:
            return Role.SUBJECT
        before = self.word_class(start - 1)
        verb_at = end + 1 + (self.word_class(end + 1) is WordClass.ADVERB)
        before_verb = self.word_class(verb_at) is WordClass.VERB
        if before is WordClass.PREPOSITION:
            opens_clause = before_verb and self.word(start - 1) in closed.CLAUSE_PREPOSITIONS
            return Role.SUBJECT if opens_clause else Role.AFTER_PREPOSITION
        if self.word(start - 1) in closed.COPULAS and last not in PRONOUNS:
            return Role.PREDICATE
        if before_verb or start in self._sentence_starts:
            return Role.SUBJECT
        return Role.OBJECT if before is WordClass.VERB else Role.OTHER

    def is_address(self, span: Span, is_spoken: bool) -> bool:
        """A name set off from what is said, as in "Dear Ann," and "Is it you, Ann?"."""
        start, end = span
        if self._classes[end] is not WordClass.NAME and self.words[end] not in closed.ADDRESSES:
            return False
        if self.word_class(end + 1) is not WordClass.PUNCTUATION:
            return False
        if self.word(start - 1) in closed.GREETINGS:
            return True
        return is_spoken and self.word_class(start - 1) is WordClass.PUNCTUATION

    def string(self, span: Span) -> str:
        """What to compare for a match: no possessive mark, and one string for a pronoun's forms."""
        string = " ".join(self._words_of(self._without_possessive_mark(span))).strip()
        return PARADIGM_OF.get(string, string)

    def content_words(self, start: int, head: int) -> list[int]:
        """The tokens of the head and its modifiers, from the head leftwards."""
        return [
            at
            for at in range(head, start - 1, -1)
            if self._classes[at] in CONTENT and self.words[at] not in closed.TITLES
        ]

    def _words_of(self, span: Span) -> tuple[str, ...]:
        return tuple(self.words[span[0] : span[1] + 1])

    def _without_possessive_mark(self, span: Span) -> Span:
        start, end = span
        return start, end - (start < end and self.words[end] in closed.POSSESSIVE_MARKS)
