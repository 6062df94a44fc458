"""Which words of a text are proper nouns, by its tags or else by how the text writes them."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import pairwise

from corefviz.cast.languages import TITLES, UNKNOWN, folded, language_of
from corefviz.model import Document

_PROPER_TAGS = frozenset({"PROPN", "NNP", "NNPS", "NE", "NR"})
_PRONOUN_TAGS = frozenset({"PRON", "PRP", "PRP$", "PPER", "PPOSAT", "PRF", "PN"})
_COUNTRY = "US"
"""Far more often than it is a pronoun in capitals."""
_LONGEST_GUESSED_PRONOUN = 3
_SHORT_TEXT = 1000
_MOST_DETERMINED, _MOST_DETERMINED_FIRST_NAME = 0.4, 0.6
"""Of a name's occurrences, the share that may follow a determiner."""


def is_word(token: str) -> bool:
    """Punctuation is none, nor is a placeholder such as ___."""
    return any(map(str.isalnum, token))


def title_of(word: str) -> str:
    """Empty if it is no title."""
    return title if (title := folded(word).rstrip(".")) in TITLES else ""


class Vocabulary:
    def __init__(self, text: Document) -> None:
        self.words, self._starts = text.words, frozenset(text.sentence_starts)
        self._written = Counter(text.words)
        self._counts = Counter[str]()
        for word, count in self._written.items():
            self._counts[folded(word)] += count
        self.language = language_of(self._counts)
        layers = text.layers.universal_tags, text.layers.tags
        self.tags = next((tags for tags in layers if not _PROPER_TAGS.isdisjoint(tags)), ())
        """Only of a set that we can read."""
        self._has_capitals = any(word.istitle() for word in self._written)

    def is_pronoun(self, token: int) -> bool:
        word = self.words[token]
        if self.tags and self.tags[token] in _PROPER_TAGS | _PRONOUN_TAGS:
            return self.tags[token] in _PRONOUN_TAGS
        if self.language is not UNKNOWN:
            return folded(word).rstrip(".") in self.language.pronouns and word != _COUNTRY
        is_tiny = len(word) <= _LONGEST_GUESSED_PRONOUN
        return is_tiny and word.lower().islower() and word.lower() in self._written

    def is_proper(self, token: int, goes_on: bool = False) -> bool:
        """`goes_on` if a proper noun follows it, as one does "New" in "New York"."""
        word = self.words[token]
        if title_of(word) and (word[0].isupper() or not self._has_capitals):
            return True
        if self.tags and self.tags[token] in _PROPER_TAGS:
            return True
        if self.tags and self.tags[token] and not goes_on:
            return False
        if folded(word).rstrip(".") in self.language.small_words:
            return word == _COUNTRY or (goes_on and word.endswith("."))
        if "--" in word or "—" in word:
            return False
        if not self._has_capitals and not word.isupper():
            return bool(self.language.articles) and word.isalpha() and self._is_used_as_name(word)
        if not word[:1].isupper():
            return False
        lower = self._written[word.lower()]
        if self.language.capitalises_nouns:
            is_first_name = goes_on and self.is_bare(word, _MOST_DETERMINED_FIRST_NAME)
            return not lower and (is_first_name or self._is_used_as_name(word))
        if not (self.is_opening(token) or word.isupper()):
            return True
        inside = self._inside_sentences[word.capitalize()]
        return inside >= lower or (goes_on and inside > 0)

    def is_known_as_name(self, word: str) -> bool:
        """Of a word that `is_proper` somewhere: whether more tells so than a sentence's capital."""
        is_doubtful = self._has_capitals and not self.tags and word.istitle()
        return not is_doubtful or self._inside_sentences[word] > 0 or word.upper() in self._written

    def _is_used_as_name(self, word: str) -> bool:
        """Where capitals tell nothing. In a long text, one use without an article may be chance."""
        is_repeated = self._counts[folded(word)] > 1 or len(self.words) < _SHORT_TEXT
        return is_repeated and self.is_bare(word)

    def is_bare(self, word: str, most: float = _MOST_DETERMINED) -> bool:
        """Whether it mostly goes without a determiner, as the name of a person does."""
        return self._determined[folded(word)] <= most * self._counts[folded(word)]

    def is_opening(self, token: int) -> bool:
        """Whether any word would have a capital there."""
        return token in self._starts or _ends_sentence(self.words[token - 1])

    def has_idle_capital(self, token: int) -> bool:
        """Whether the word has one only since it opens a sentence."""
        word = self.words[token]
        is_common = word.lower() in self._written or folded(word) in self.language.small_words
        return is_common and word != "I" and self.is_opening(token) and not self.is_proper(token)

    def usual_spelling(self, word: str) -> str:
        """Of a word of a heading or a speaker's tag. An acronym has no other."""
        if not word.isupper() or word in ("I", _COUNTRY):
            return word
        if folded(word) in self.language.small_words:
            return word.lower()
        spelling = max(word.capitalize(), word.lower(), key=self._written.__getitem__)
        return word.capitalize() if self._written[spelling] else word

    @cached_property
    def _pairs(self) -> Counter[tuple[str, str]]:
        """Of each word that may be a name, with the word before it."""
        pairs = pairwise(self.words)
        if not self._has_capitals:
            return Counter(pairs)
        capitalised = {word for word in self._written if word[:1].isupper()}
        return Counter(pair for pair in pairs if pair[1] in capitalised)

    @cached_property
    def _inside_sentences(self) -> Counter[str]:
        counts = Counter[str]()
        for (before, word), count in self._pairs.items():
            counts[word] += count * (not _ends_sentence(before))
        for token in self._starts - {0, len(self.words)}:
            counts[self.words[token]] -= not _ends_sentence(self.words[token - 1])
        return counts

    @cached_property
    def _determined(self) -> dict[str, float]:
        counts, language = defaultdict[str, float](float), self.language
        for (before, word), count in self._pairs.items():
            # In German an adjective may stand between, though a verb may end alike.
            is_adjective = language.capitalises_nouns and _is_german_adjective(before)
            weight = folded(before) in language.determiners or is_adjective / 2
            counts[folded(word)] += count * weight
        return counts


def _ends_sentence(word: str) -> bool:
    return not (word[-1:].isalnum() or word in (",", ";") or title_of(word))


def _is_german_adjective(word: str) -> bool:
    return word.islower() and word.endswith(("e", "em", "en", "er", "es")) and word[-2:] != "te"
