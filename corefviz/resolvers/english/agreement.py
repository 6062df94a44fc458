"""The number, gender and animacy of nouns and names."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from corefviz.resolvers.english import content_words
from corefviz.resolvers.english.categories import CATEGORIES, Category
from corefviz.resolvers.english.content_words import BASE_VERBS
from corefviz.resolvers.english.function_words import TITLES
from corefviz.resolvers.english.pronouns import (
    INDEFINITE_PRONOUNS,
    UNKNOWN,
    Animacy,
    Gender,
    Number,
    PronounFeatures,
)
from corefviz.resolvers.english.word_classes import WordClass, looks_plural, singular

_PERSON_ENDINGS = ("ist", "ian", "man", "men", "keeper", "maker")
_EITHER = INDEFINITE_PRONOUNS | {"one", "other", "those", "many", "some", "all", "both"}


def personal_names(words: Sequence[str], classes: Sequence[WordClass]) -> dict[str, int]:
    """The words that name people, with their genders: "Ms. Ann Lee" tells of "Lee" too."""
    genders: dict[str, int] = {}
    for word_class, run in groupby(zip(words, classes, strict=True), key=lambda pair: pair[1]):
        if word_class is not WordClass.NAME:
            continue
        name = [word for word, _ in run]
        gender = _gender_of_name(name[0])
        if gender or name[0] in TITLES:
            for word in name:
                genders[word] = genders.get(word) or gender
    return genders


def noun_agreement(
    previous: str, head: str, is_name: bool, people: Mapping[str, int], tagged_number: int
) -> PronounFeatures:
    is_plural = tagged_number == Number.PLURAL if tagged_number else looks_plural(head)
    if is_name and head not in content_words.TIME_NOUNS:
        if head in people:
            # A title or a given name tells apart two people who share a surname.
            gender = _gender_of_name(previous) or people[head]
            return PronounFeatures(3, Number.SINGULAR, gender, Animacy.PERSON)
        if head in CATEGORIES:
            number = UNKNOWN if CATEGORIES[head] == Category.ORGANISATION else Number.SINGULAR
            return PronounFeatures(3, number, UNKNOWN, Animacy.THING)
        return PronounFeatures(3, UNKNOWN if is_plural else Number.SINGULAR, UNKNOWN, UNKNOWN)
    if head in content_words.GROUP_NOUNS:
        return PronounFeatures(3, UNKNOWN, UNKNOWN, Animacy.THING)
    noun = singular(head) if is_plural else head
    gender = _noun_gender(noun)
    animacy: int = Animacy.THING
    if gender or noun in content_words.PERSON_NOUNS or noun.endswith(_PERSON_ENDINGS):
        animacy = Animacy.PERSON
    elif noun in content_words.ANIMAL_NOUNS or noun in _EITHER or _is_doer(noun):
        animacy = UNKNOWN
    return PronounFeatures(3, Number.PLURAL if is_plural else Number.SINGULAR, gender, animacy)


def _is_doer(noun: str) -> bool:
    """A "reader" or a "mixer" may be a person; a "saucer" is none."""
    stems = (noun[:-1], noun[:-2], noun[:-3])
    return noun.endswith("tor") or (noun.endswith("er") and not BASE_VERBS.isdisjoint(stems))


def _noun_gender(noun: str) -> int:
    if noun in content_words.FEMALE_NOUNS or noun.endswith("woman"):
        return Gender.FEMALE
    return Gender.MALE if noun in content_words.MALE_NOUNS or noun.endswith("man") else UNKNOWN


def _gender_of_name(first_word: str) -> int:
    if first_word in content_words.MALE_NAMES:
        return Gender.MALE
    return Gender.FEMALE if first_word in content_words.FEMALE_NAMES else _noun_gender(first_word)
