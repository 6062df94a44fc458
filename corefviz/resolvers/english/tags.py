"""Word classes and number as a file's tags give them, and guessed where they do not."""

from collections.abc import Mapping, Sequence

from corefviz.model import Document
from corefviz.resolvers.english.function_words import POSSESSIVE_MARKS
from corefviz.resolvers.english.pronouns import UNKNOWN, Number
from corefviz.resolvers.english.word_classes import WordClass, guess_word_classes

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
_NUMBERS: Mapping[str, int] = {
    **dict.fromkeys(("NN", "NNP", "Number=Sing"), Number.SINGULAR),
    **dict.fromkeys(("NNS", "NNPS", "Number=Plur", "Number=Ptan"), Number.PLURAL),
}
_LONGEST_UNIFORM_LAYER = 5


def informative(layer: Sequence[str], length: int) -> Sequence[str]:
    """The layer, or blanks if it is absent or one placeholder fills it."""
    is_placeholder = length > _LONGEST_UNIFORM_LAYER and len(set(layer)) == 1
    return [""] * length if len(layer) != length or is_placeholder else layer


def read_word_classes(document: Document) -> list[WordClass]:
    length, layers = len(document.words), document.layers
    tagged = zip(
        informative(layers.universal_tags, length), informative(layers.tags, length), strict=True
    )
    return [
        WordClass.POSSESSIVE_MARK
        if universal == "PART" and word.replace("’", "'") in POSSESSIVE_MARKS
        else _CLASSES.get(universal) or _CLASSES.get(tag, guess)
        for word, (universal, tag), guess in zip(
            document.words, tagged, guess_word_classes(document), strict=True
        )
    ]


def read_numbers(document: Document) -> list[int]:
    """Each token's grammatical number, or UNKNOWN where the file does not tell."""
    length, layers = len(document.words), document.layers
    return [
        next((_NUMBERS[mark] for mark in (*traits.split("|"), tag) if mark in _NUMBERS), UNKNOWN)
        for traits, tag in zip(
            informative(layers.morphology, length), informative(layers.tags, length), strict=True
        )
    ]
