"""Each word's class: from a file's tags, or guessed from word lists, endings and neighbours."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

from corefviz.model import Document
from corefviz.resolvers.english import function_words as closed
from corefviz.resolvers.english import plain, word_set
from corefviz.resolvers.english.content_words import (
    ADJECTIVE_ENDINGS,
    ADJECTIVES,
    BASE_VERBS,
    IRREGULAR_PAST,
    IRREGULAR_PLURALS,
    TIME_NOUNS,
    WEATHER_VERBS,
)
from corefviz.resolvers.english.function_words import COPULAS, POSSESSIVE_MARKS
from corefviz.resolvers.english.pronouns import (
    INDEFINITE_PRONOUNS,
    PRONOUNS,
    SUBJECT_PRONOUNS,
    UNKNOWN,
    Number,
)

_BEFORE_VERBS = SUBJECT_PRONOUNS | closed.MODALS | word_set("who which")
_OBJECT_STARTS = word_set("the a an me us him her it them my our your his its their")
_BEFORE_NOUNS = word_set("my our your his its their")
_NOUNS_IN_LY = word_set("family assembly supply belly jelly lily ally rally butterfly")
_NUMBERS: Mapping[str, int] = {
    **dict.fromkeys(("NN", "NNP", "Number=Sing"), Number.SINGULAR),
    **dict.fromkeys(("NNS", "NNPS", "Number=Plur", "Number=Ptan"), Number.PLURAL),
}
_LONGEST_UNIFORM_LAYER = 5
_RAISING_VERBS = word_set("seems seemed appears appeared turns turned")
_CLAUSE_MARKERS = word_set("to that whether")


class WordClass(Enum):
    PRONOUN = auto()
    DETERMINER = auto()
    NUMERAL = auto()
    ADJECTIVE = auto()
    NOUN = auto()
    NAME = auto()
    POSSESSIVE_MARK = auto()
    PREPOSITION = auto()
    CONJUNCTION = auto()
    VERB = auto()
    ADVERB = auto()
    PUNCTUATION = auto()


NOUNS = frozenset({WordClass.NOUN, WordClass.NAME})
MODIFIERS = frozenset({WordClass.NUMERAL, WordClass.ADJECTIVE})
CONTENT = NOUNS | MODIFIERS

# A word in two lists takes the later class.
_LISTED = {
    word: word_class
    for words, word_class in (
        (ADJECTIVES, WordClass.ADJECTIVE),
        (closed.ADVERBS, WordClass.ADVERB),
        (closed.CONJUNCTIONS, WordClass.CONJUNCTION),
        (closed.PREPOSITIONS, WordClass.PREPOSITION),
        (closed.DETERMINERS, WordClass.DETERMINER),
        (closed.NUMERALS, WordClass.NUMERAL),
        (closed.FINITE_HELPERS, WordClass.VERB),
        (PRONOUNS.keys() | INDEFINITE_PRONOUNS, WordClass.PRONOUN),
    )
    for word in words
}
_BEFORE_CLAUSES = NOUNS | {WordClass.VERB, WordClass.ADJECTIVE}
_INSIDE_PHRASE = MODIFIERS | {WordClass.DETERMINER, WordClass.POSSESSIVE_MARK}


def looks_plural(word: str) -> bool:
    return word in IRREGULAR_PLURALS or (
        word.endswith("s") and not word.endswith(("ss", "us", "is", "'s", "news"))
    )


def singular(word: str) -> str:
    if not looks_plural(word):
        return word
    if word.endswith(("sses", "shes", "ches", "xes")):
        return word[:-2]
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")


def guess_word_classes(document: Document) -> list[WordClass]:
    words = [plain(word) for word in document.words]
    openers = _sentence_openers(document)
    # A capital proves a name only where no sentence begins.
    names = {
        word for at, word in enumerate(document.words) if word[:1].isupper() and at not in openers
    }
    classes: list[WordClass] = []
    for at, written in enumerate(document.words):
        following = document.words[at + 1] if at + 1 < len(words) else ""
        if at in openers:
            word_class = _opener_class(written, following, names)
        elif (written[:1].isupper() and words[at] not in PRONOUNS) or (
            written in closed.NAME_PARTICLES and following[:1].isupper()
        ):
            word_class = WordClass.NAME
        else:
            previous = (words[at - 1], classes[-1]) if classes else ("", WordClass.PUNCTUATION)
            word_class = _class_in_context(words[at], *previous, plain(following))
        classes.append(word_class)
    return _with_adjectives_as_heads(words, classes)


def _sentence_openers(document: Document) -> set[int]:
    after_marks = (at + 1 for at, word in enumerate(document.words) if word in ("“", '"', "(", ":"))
    return {*document.sentence_starts, *after_marks}


def _opener_class(written: str, following: str, names: set[str]) -> WordClass:
    word = plain(written)
    word_class = _class_in_context(word, "", WordClass.PUNCTUATION, plain(following))
    if word in _LISTED or word_class is WordClass.ADVERB or not written[:1].isupper():
        return word_class
    if written in names or word in closed.TITLES or following in names - {"I"}:
        return WordClass.VERB if word in BASE_VERBS and written not in names else WordClass.NAME
    is_bare_singular = word_class is WordClass.NOUN and not looks_plural(word)
    return WordClass.NAME if is_bare_singular else word_class


def _class_in_context(word: str, previous: str, before: WordClass, following: str) -> WordClass:
    if word in closed.POSSESSIVE_MARKS:
        return WordClass.POSSESSIVE_MARK if before in NOUNS else WordClass.VERB
    if word == "that" and (following in _OBJECT_STARTS or before in _BEFORE_CLAUSES):
        return WordClass.CONJUNCTION
    if word in _LISTED:
        return _LISTED[word]
    if not word[:1].isalnum():
        return WordClass.PUNCTUATION
    if word[0].isdigit() or word.rpartition("-")[2] in closed.NUMERALS:
        return WordClass.NUMERAL
    if word.endswith("ly") and word not in _NOUNS_IN_LY and word not in BASE_VERBS:
        return WordClass.ADVERB
    if word.endswith(ADJECTIVE_ENDINGS):
        return WordClass.ADJECTIVE
    if previous in _BEFORE_NOUNS or before in _INSIDE_PHRASE:
        return WordClass.ADJECTIVE if _is_regular_past(word) else WordClass.NOUN
    return WordClass.VERB if _is_verb(word, previous, before, following) else WordClass.NOUN


def _is_regular_past(word: str) -> bool:
    is_long = len(word) > 4 and not word.endswith("eed")
    return word.endswith("ed") and (is_long or word[:-1] in BASE_VERBS)


def _is_verb(word: str, previous: str, before: WordClass, following: str) -> bool:
    if word in TIME_NOUNS:
        return False
    if previous in _BEFORE_VERBS or word in IRREGULAR_PAST or _is_regular_past(word):
        return True
    if len(word) > 5 and word.endswith("ing"):
        return True
    if before is WordClass.PREPOSITION:
        return previous == "to" and (word in BASE_VERBS or not looks_plural(word))
    if following in closed.FINITE_HELPERS or following == "of" or previous == "her":
        return False
    takes_object = following in _OBJECT_STARTS
    is_third_person = word.endswith("s") and not BASE_VERBS.isdisjoint(
        (word[:-1], word[:-2], word[:-3] + "y")
    )
    if before in NOUNS:
        # A verb agrees with the noun before it; the end of a compound need not.
        if looks_plural(previous):
            return word in BASE_VERBS or takes_object
        return is_third_person or takes_object
    return word in BASE_VERBS or is_third_person or takes_object or previous in ("it", "you")


def _with_adjectives_as_heads(words: Sequence[str], classes: list[WordClass]) -> list[WordClass]:
    """An article needs a noun, so in "the flat is cold" the listed adjective is one."""
    for at in range(1, len(classes)):
        ends_phrase = at + 1 == len(classes) or classes[at + 1] not in CONTENT
        is_modifier = classes[at] in (WordClass.ADJECTIVE, WordClass.ADVERB)
        if is_modifier and words[at - 1] in ("the", "a", "an"):
            classes[at] = WordClass.NOUN if ends_phrase else WordClass.ADJECTIVE
    return classes


_TAGS_BY_CLASS = {
    WordClass.PRONOUN: "PRON PRP PRP$ EX",
    WordClass.DETERMINER: "DET DT PDT",
    WordClass.NUMERAL: "NUM CD",
    WordClass.ADJECTIVE: "ADJ JJ JJR JJS",
    WordClass.NOUN: "NOUN NN NNS",
    WordClass.NAME: "PROPN NNP NNPS",
    WordClass.POSSESSIVE_MARK: "POS",
    WordClass.PREPOSITION: "ADP IN TO RP",
    WordClass.CONJUNCTION: "CCONJ SCONJ CC WDT WP WP$ WRB",
    WordClass.VERB: "VERB AUX MD VB VBD VBG VBN VBP VBZ",
    WordClass.ADVERB: "ADV INTJ RB RBR RBS UH",
    WordClass.PUNCTUATION: "PUNCT . , : `` '' -LRB- -RRB- HYPH",
}
_CLASSES = {tag: word_class for word_class, tags in _TAGS_BY_CLASS.items() for tag in tags.split()}


def informative(layer: Sequence[str], length: int) -> Sequence[str]:
    """The layer, or blanks if it is absent or one placeholder fills it."""
    is_placeholder = length > _LONGEST_UNIFORM_LAYER and len(set(layer)) == 1
    return [""] * length if len(layer) != length or is_placeholder else layer


def read_word_classes(document: Document) -> list[WordClass]:
    layers, classes = document.layers, guess_word_classes(document)
    tags = (informative(layer, len(classes)) for layer in (layers.universal_tags, layers.tags))
    for at, (word, universal, tag) in enumerate(zip(document.words, *tags, strict=True)):
        if universal == "PART" and word.replace("’", "'") in POSSESSIVE_MARKS:
            classes[at] = WordClass.POSSESSIVE_MARK
        else:
            classes[at] = _CLASSES.get(universal) or _CLASSES.get(tag, classes[at])
    return classes


def read_numbers(document: Document) -> list[int]:
    """Each token's grammatical number, or UNKNOWN where the file does not tell."""
    length, layers = len(document.words), document.layers
    morphology, tags = informative(layers.morphology, length), informative(layers.tags, length)
    return [
        next((_NUMBERS[mark] for mark in (*traits.split("|"), tag) if mark in _NUMBERS), UNKNOWN)
        for traits, tag in zip(morphology, tags, strict=True)
    ]


def is_pleonastic(at: int, words: Sequence[str], classes: Sequence[WordClass]) -> bool:
    """As in "it rained", "it seems that" and "it is hard to say"."""
    ahead = words[at + 1 : at + 6]
    if not WEATHER_VERBS.isdisjoint(ahead[:3]):
        return True
    if not ahead or ahead[0] not in COPULAS | _RAISING_VERBS | {"'s"}:
        return False
    if ahead[0] in _RAISING_VERBS:
        return "that" in ahead[:3]
    return any(
        word in _CLAUSE_MARKERS and classes[at + offset] is WordClass.ADJECTIVE
        for offset, word in enumerate(ahead)
    )
