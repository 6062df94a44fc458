"""Pronouns, and the categories in which they agree with their antecedents."""

from enum import IntEnum
from typing import NamedTuple

from corefviz.resolvers.english import word_set

UNKNOWN = 0
"""The value of a gender, number or animacy that agrees with any other."""


class Gender(IntEnum):
    MALE = 1
    FEMALE = 2


class Number(IntEnum):
    SINGULAR = 1
    PLURAL = 2


class Animacy(IntEnum):
    PERSON = 1
    THING = 2


class PronounFeatures(NamedTuple):
    person: int
    number: int
    gender: int
    animacy: int


_PARADIGMS = {
    "i me my mine myself": PronounFeatures(1, Number.SINGULAR, UNKNOWN, Animacy.PERSON),
    "we us our ours ourselves": PronounFeatures(1, Number.PLURAL, UNKNOWN, Animacy.PERSON),
    "you your yours yourself yourselves thou thee thy thine thyself ye": PronounFeatures(
        2, UNKNOWN, UNKNOWN, Animacy.PERSON
    ),
    "he him his himself": PronounFeatures(3, Number.SINGULAR, Gender.MALE, Animacy.PERSON),
    "she her hers herself": PronounFeatures(3, Number.SINGULAR, Gender.FEMALE, Animacy.PERSON),
    "it its itself": PronounFeatures(3, Number.SINGULAR, UNKNOWN, Animacy.THING),
    "they them their theirs themselves 'em": PronounFeatures(3, Number.PLURAL, UNKNOWN, UNKNOWN),
}
PRONOUNS = {form: agreement for forms, agreement in _PARADIGMS.items() for form in forms.split()}
PARADIGM_OF = {form: forms for forms in _PARADIGMS for form in forms.split()}

SUBJECT_PRONOUNS = word_set("i we he she they")
POSSESSIVES = word_set("my our your thy his her its their")
REFLEXIVES = frozenset(form for form in PRONOUNS if form.endswith(("self", "selves")))
RECIPROCALS = frozenset({("each", "other"), ("one", "another")})
INDEFINITE_PRONOUNS = frozenset(
    start + end for start in ("some", "any", "every", "no") for end in ("body", "one", "thing")
)
