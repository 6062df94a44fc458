"""The number, gender and animacy of nouns and names."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from corefviz.resolvers.english import nouns
from corefviz.resolvers.english.function_words import TITLES
from corefviz.resolvers.english.pronouns import UNKNOWN, Agreement, Animacy, Gender, Number
from corefviz.resolvers.english.word_classes import WordClass, looks_plural

_PERSON_ENDINGS = ("ist", "ian", "man", "men", "keeper", "maker")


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


def noun_agreement(previous: str, head: str, is_name: bool, people: Mapping[str, int]) -> Agreement:
    if is_name and head not in nouns.TIME_NOUNS:
        if head in people:
            # A title or a given name tells apart two people who share a surname.
            gender = _gender_of_name(previous) or people[head]
            return Agreement(3, Number.SINGULAR, gender, Animacy.PERSON)
        return Agreement(3, UNKNOWN if looks_plural(head) else Number.SINGULAR, UNKNOWN, UNKNOWN)
    if head in nouns.GROUP_NOUNS:
        return Agreement(3, UNKNOWN, UNKNOWN, Animacy.THING)
    is_plural = looks_plural(head)
    singular = head.removesuffix("s") if is_plural else head
    gender = _noun_gender(singular)
    animacy: int = Animacy.THING
    if gender or singular in nouns.PERSON_NOUNS or singular.endswith(_PERSON_ENDINGS):
        animacy = Animacy.PERSON
    elif singular in nouns.ANIMAL_NOUNS:
        animacy = UNKNOWN
    return Agreement(3, Number.PLURAL if is_plural else Number.SINGULAR, gender, animacy)


def _noun_gender(noun: str) -> int:
    if noun in nouns.FEMALE_NOUNS or noun.endswith("woman"):
        return Gender.FEMALE
    return Gender.MALE if noun in nouns.MALE_NOUNS or noun.endswith("man") else UNKNOWN


def _gender_of_name(first_word: str) -> int:
    if first_word in nouns.MALE_NAMES:
        return Gender.MALE
    return Gender.FEMALE if first_word in nouns.FEMALE_NAMES else _noun_gender(first_word)
