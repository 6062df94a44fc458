"""Guesses at a mention's head, kind and grammatical role, made without a parser."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import accumulate

from corefviz.model import Document, Span
from corefviz.resolvers.english import function_words as closed
from corefviz.resolvers.english import plain, word_set
from corefviz.resolvers.english.agreement import noun_agreement, personal_names
from corefviz.resolvers.english.pronouns import (
    INDEFINITE_PRONOUNS,
    PARADIGM_OF,
    POSSESSIVES,
    PRONOUNS,
    RECIPROCALS,
    REFLEXIVES,
    SUBJECT_PRONOUNS,
    UNKNOWN,
    Number,
    PronounFeatures,
)
from corefviz.resolvers.english.word_classes import (
    CONTENT,
    NOUNS,
    WordClass,
    informative,
    is_pleonastic,
    read_numbers,
    read_word_classes,
    singular,
)

_AFTER_HEAD = frozenset(WordClass) - CONTENT - {WordClass.POSSESSIVE_MARK, WordClass.VERB}
_INSIDE_NAMES = word_set('- . & / " “ ”')
_CLAUSE_OPENERS = SUBJECT_PRONOUNS | word_set("it you there to if how what when whether why")
_CORE_CLASSES = CONTENT | {WordClass.VERB}
_NEVER_CORE = closed.TITLES | closed.FINITE_HELPERS | {"'s"}
_RELATIVES = word_set("who whom whose which that with")
_BEFORE_ADDRESSES = closed.QUOTATION_MARKS | {",", ":"}
_POINTERS = closed.DEMONSTRATIVES | {"there", "here", "then"}


class Kind(IntEnum):
    """Pronouns come first, then noun phrases from the most to the least often anaphoric."""

    I_OR_YOU = 0
    WE = 1
    HE_OR_SHE = 2
    IT = 3
    THEY = 4
    THIS_OR_THERE = 5
    NAME = 6
    DEMONSTRATIVE = 7
    DEFINITE = 8
    POSSESSED = 9
    BARE = 10
    BARE_PLURAL = 11
    INDEFINITE = 12
    QUANTITY = 13
    CLAUSE = 14


class Role(IntEnum):
    SUBJECT = 0
    POSSESSOR = 1
    OBJECT = 2
    AFTER_PREPOSITION = 3
    OTHER = 4
    PREDICATE = 5
    REFLEXIVE = 6
    MODIFIER = 7
    """As "Paris" in "the Paris office"."""
    DUMMY = 8
    """As "it" in "it is hard to say"."""


class Syntax:
    """A document's words and their classes, to be asked about spans."""

    def __init__(self, document: Document) -> None:
        self.words = [plain(word) for word in document.words]
        self.written = document.words
        self._classes = read_word_classes(document)
        self._numbers = read_numbers(document)
        self._lemmas = informative(document.layers.lemmas, len(self.words))
        self._sentence_starts = frozenset(document.sentence_starts)
        self._people = personal_names(self.words, self._classes)

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def word_class(self, at: int) -> WordClass:
        return self._classes[at] if 0 <= at < len(self.words) else WordClass.PUNCTUATION

    def clauses_of(self, spans: Sequence[Span]) -> list[int]:
        """A number for each span, equal for those in one clause."""
        breaks = (WordClass.PUNCTUATION, WordClass.CONJUNCTION)
        clauses = list(
            accumulate(
                int(word_class in breaks or word in SUBJECT_PRONOUNS or word == "to")
                for word, word_class in zip(self.words, self._classes, strict=True)
            )
        )
        return [clauses[start] for start, _ in spans]

    def lemma(self, at: int) -> str:
        lemma = self._lemmas[at]
        return plain(lemma) if lemma[:1].isalnum() else singular(self.words[at])

    def head(self, span: Span) -> int:
        """The last noun before anything that could modify it from the right."""
        head = None
        start, end = self._without_possessive_mark(span)
        for at in range(start, end + 1):
            word, word_class = self.words[at], self._classes[at]
            if word_class in NOUNS or word in INDEFINITE_PRONOUNS:
                head = at
            elif head is None:
                if word in ("of", "who") and at > start:
                    return at - 1
            elif word_class in _AFTER_HEAD and word not in _INSIDE_NAMES:
                break
        return end if head is None else head

    def is_clause(self, span: Span, head: int) -> bool:
        """Whether the mention is of something said or done, as "she left" is."""
        start, end = span
        if start == end:
            return self._classes[start] is WordClass.VERB and self.word(start - 1) != "to"
        if self.words[start] in _CLAUSE_OPENERS and self.words[start + 1] not in ("who", "all"):
            return end - start > 1
        opening = self.words[start : min(head + 2, end + 1)]
        return not closed.FINITE_HELPERS.isdisjoint(opening[1:]) and head < end

    def relative_start(self, span: Span, head: int) -> int:
        """Where a pronoun may begin to mean the whole, as in "a man who loves his dog"."""
        after_head = range(head + 1, span[1])
        return next((at for at in after_head if self.words[at] in _RELATIVES), span[1])

    def is_coordination(self, span: Span, head: int) -> bool:
        # An "and" further from the head more likely joins two of its modifiers.
        return "and" in (*self._words_of(span)[:2], *self.words[head + 1 : min(head + 3, span[1])])

    def agreement(self, span: Span, head: int) -> PronounFeatures:
        words = self._words_of(span)
        if len(words) == 1 and words[0] in PRONOUNS:
            return PRONOUNS[words[0]]
        if words in RECIPROCALS:
            return PRONOUNS["themselves"]
        if self.is_clause(span, head):
            return PRONOUNS["it"]
        if len(words) == 1 and words[0] in _POINTERS:
            return PRONOUNS["they" if words[0] in ("these", "those") else "it"]
        agreement = noun_agreement(
            self.word(head - 1),
            self.words[head],
            self._classes[head] is WordClass.NAME,
            self._people,
            self._numbers[head],
        )
        if self.is_coordination(span, head):
            return agreement._replace(number=Number.PLURAL, gender=UNKNOWN)
        return agreement

    def kind(self, span: Span, head: int, agreement: PronounFeatures) -> Kind:
        words = self._words_of(span)
        if agreement.person < 3:
            return Kind.WE if agreement.number == Number.PLURAL else Kind.I_OR_YOU
        if words in RECIPROCALS or (len(words) == 1 and words[0] in PRONOUNS):
            if agreement.number == Number.PLURAL:
                return Kind.THEY
            return Kind.IT if agreement.gender == UNKNOWN else Kind.HE_OR_SHE
        first = words[0]
        if len(words) == 1 and first in _POINTERS:
            return Kind.THIS_OR_THERE
        if self.is_clause(span, head):
            return Kind.CLAUSE
        if first in ("a", "an") and len(words) > 1:
            return Kind.INDEFINITE
        if self._classes[head] is WordClass.NAME:
            return Kind.NAME
        if first in POSSESSIVES or WordClass.POSSESSIVE_MARK in self._classes[span[0] : head]:
            return Kind.POSSESSED
        if first in closed.DEMONSTRATIVES and self.words[head] != first:
            return Kind.DEMONSTRATIVE
        if "the" in words[:2] and first != "of":
            return Kind.DEFINITE
        if first in closed.DETERMINERS or first in INDEFINITE_PRONOUNS:
            return Kind.QUANTITY
        if self._classes[span[0]] is WordClass.NUMERAL:
            return Kind.QUANTITY
        return Kind.BARE_PLURAL if agreement.number == Number.PLURAL else Kind.BARE

    def role(self, span: Span) -> Role:
        start, end = span
        last = self.words[end]
        if last in REFLEXIVES or self._words_of(span) in RECIPROCALS:
            return Role.REFLEXIVE
        if last in closed.POSSESSIVE_MARKS or (
            last in POSSESSIVES and (last != "her" or self.word_class(end + 1) in CONTENT)
        ):
            return Role.POSSESSOR
        if last == "it" and is_pleonastic(end, self.words, self._classes):
            return Role.DUMMY
        if last in SUBJECT_PRONOUNS:
            return Role.SUBJECT
        if self._classes[end] in NOUNS and self.word_class(end + 1) in NOUNS:
            return Role.MODIFIER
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
        return is_spoken and (
            self.word(start - 1) in _BEFORE_ADDRESSES or start in self._sentence_starts
        )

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

    def core(self, span: Span) -> list[int]:
        """The tokens that tell one thing from another: no articles, titles or marks."""
        return [
            at
            for at in range(span[0], span[1] + 1)
            if self._classes[at] in _CORE_CLASSES and self.words[at] not in _NEVER_CORE
        ]

    def _words_of(self, span: Span) -> tuple[str, ...]:
        return tuple(self.words[span[0] : span[1] + 1])

    def _without_possessive_mark(self, span: Span) -> Span:
        start, end = span
        return start, end - (start < end and self.words[end] in closed.POSSESSIVE_MARKS)
