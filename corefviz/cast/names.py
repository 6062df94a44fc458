"""What to call an entity: its commonest proper name, or else its best description."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from corefviz.cast.languages import CONJUNCTIONS, PARTICLES, POSSESSIVE_MARKS, folded
from corefviz.cast.vocabulary import Vocabulary, is_word, title_of
from corefviz.model import ZERO, Document, Entity, Shaped, Span, is_wordless
from corefviz.model.nodes import words_in
from corefviz.model.spacing import spaces_before

Kind = Literal["name", "pronoun", "other"]

_REMEMBERED_ENTITIES = 2**14
_MOST_WORDS_READ = 16
_MOST_WORDS_SHOWN = 6
_MOST_MODIFIERS = 3
"""Before a name, as in "my dear little Jane"."""
_STRAY = 20
"""A name gives way to a description that is so many times as common."""
_BRACKETS = {"(": ")", "[": "]", "“": "”", '"': '"', "‘": "’"}


class Alias(NamedTuple):
    text: str
    count: int  # type: ignore[assignment]


class Naming(NamedTuple):
    name: str
    """If the file has no words, "#" and the number of the entity's first token."""
    aliases: tuple[Alias, ...]
    """Its other proper names and then its descriptions, the commonest first. No pronouns."""
    mention: Span
    """The first that has the name, or that best stands for the entity."""
    source: Kind | Literal["given", "number"]


class Reading(NamedTuple):
    kind: Kind
    text: str
    """The proper name in it, or else its first few words. Empty if it has none."""


class Names:
    """Of one text. It is cheap to make, and reads each span once."""

    def __init__(self, text: Document) -> None:
        self.text = text
        self._readings: dict[Span, Reading] = {}
        self._by_wording: dict[object, Reading] = {}
        self._remembered_naming = lru_cache(_REMEMBERED_ENTITIES)(self._naming)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.text)

    def kind(self, span: Span) -> Kind:
        return self.read(span).kind

    def proper_name(self, span: Span) -> str:
        """Empty if it is no name. "Elizabeth 's" and "dear Elizabeth" have the same."""
        kind, text = self.read(span)
        return text if kind == "name" else ""

    def read(self, span: Span) -> Reading:
        if span not in self._readings:
            self._readings[span] = self._read(span)
        return self._readings[span]

    def of(self, entity: Iterable[Span], given: str = "") -> Naming:
        """`given` wins, and after it the name that the file gives to most of the mentions."""
        return self._remembered_naming(tuple(entity), given)

    def _naming(self, entity: Entity, given: str) -> Naming:
        spans = sorted(entity)
        given = given or self.text.given_name(spans) or ""
        readings = [self._readings.get(span) or self.read(span) for span in spans]
        counts = Counter(readings)
        names, others, pronouns = (
            [Alias(reading.text, n) for reading, n in counts.most_common() if reading.kind == kind]
            for kind in ("name", "other", "pronoun")
        )
        others = [alias for alias in others if alias.text]
        if names and not (others and others[0].count > _STRAY * names[0].count):
            best = Reading("name", max(names, key=lambda a: (a.count, " " in a.text)).text)
        elif others:
            best = Reading("other", max(others, key=self._aptness).text)
        elif pronouns:
            best = Reading("pronoun", max(pronouns, key=lambda a: (a.text != ZERO, a.count)).text)
        else:
            return Naming(given or f"#{spans[0][0]}", (), spans[0], "given" if given else "number")
        name = given or best.text
        aliases = tuple(alias for alias in (*names, *others) if alias.text != name)
        return Naming(name, aliases, spans[readings.index(best)], "given" if given else best.kind)

    def _aptness(self, description: Alias) -> float:
        """Better "the ferryman" than "his friend", "sir" or half a sentence."""
        words, language = folded(description.text).split(), self.vocabulary.language
        opening = (
            2 if words[0] in language.articles else 0.7 if words[0] in language.pronouns else 1
        )
        return description.count * opening * (0.6 if description.text.endswith("…") else 1)

    def _read(self, span: Span) -> Reading:
        if is_wordless(span):
            return Reading("pronoun", ZERO)
        if isinstance(span, Shaped):
            return self._read_tokens([token for piece in span.pieces for token in words_in(piece)])
        first, stop = span[0], min(span[1] + 1, span[0] + _MOST_WORDS_READ)
        vocabulary = self.vocabulary
        wording = (
            self.text.words[first:stop],
            vocabulary.tags[first:stop],
            vocabulary.is_opening(first),
        )
        if wording not in self._by_wording:
            self._by_wording[wording] = self._read_tokens(range(first, stop))
        return self._by_wording[wording]

    def _read_tokens(self, all_tokens: Sequence[int]) -> Reading:
        tokens = self._trimmed(all_tokens)
        if len(tokens) == 1 and self.vocabulary.is_pronoun(tokens[0]):
            word = self.text.words[tokens[0]].rstrip(".")
            return Reading("pronoun", word if word == "I" else folded(word))
        if name := self._name_in(tokens):
            return Reading("name", self._written(name))
        shown = self._trimmed(tokens[:_MOST_WORDS_SHOWN])
        text = self._written(shown)
        if shown and self.vocabulary.has_idle_capital(shown[0]):
            text = text[0].lower() + text[1:]
        return Reading("other", text + "…" * (bool(text) and len(tokens) > _MOST_WORDS_SHOWN))

    def _trimmed(self, tokens: Sequence[int]) -> Sequence[int]:
        """Without punctuation at its ends, or a possessive mark. A bracket keeps its partner."""
        words = self.text.words
        kept = [
            place
            for place, token in enumerate(tokens)
            if is_word(words[token]) and folded(words[token]) not in POSSESSIVE_MARKS
        ]
        if not kept:
            return ()
        first, stop = kept[0], kept[-1] + 1
        inner = [words[token] for token in tokens[first:stop]]
        awaited = {_BRACKETS[word] for word in inner if word in _BRACKETS}
        return tokens[first : stop + (stop < len(tokens) and words[tokens[stop]] in awaited)]

    def _name_in(self, tokens: Sequence[int]) -> Sequence[int]:
        """The name of what the phrase refers to: none in "Jane's aunt" or "an aunt of Jane"."""
        vocabulary, language = self.vocabulary, self.vocabulary.language
        words = [folded(self.text.words[token]) for token in tokens]
        proper = [False] * (len(tokens) + 1)
        for place in reversed(range(len(tokens))):
            proper[place] = vocabulary.is_proper(tokens[place], proper[place + 1])
        if True not in proper[: _MOST_MODIFIERS + 1]:
            return ()
        first = last = proper.index(True)
        before = words[:first]
        if any(word in language.linking_words or not is_word(word) for word in before):
            return ()
        for place in range(first + 1, len(tokens)):
            word = words[place]
            if proper[place] or (word.isdigit() and place == last + 1):
                last = place
            elif not (word in PARTICLES or word in CONJUNCTIONS or word in (".", "-", ",")) or (
                word == "," and not proper[place + 1]
            ):
                break
        after = words[last + 1 :]
        if after and after[0] not in (",", "(", "who", "himself", "herself", *language.articles):
            return ()
        name = tokens[first : last + 1]
        if all(title_of(word) or not is_word(word) for word in words[first : last + 1]):
            return ()
        # "A Brahman" and "our Leader" describe, while "my Jane" and "the Thames" name.
        is_determined = before and before[0] in language.determiners - language.articles
        return () if is_determined and not vocabulary.is_bare(words[first]) else name

    def _written(self, tokens: Sequence[int]) -> str:
        words = [self.vocabulary.usual_spelling(self.text.words[token]) for token in tokens]
        own = self.text.spaced
        spaced = [own[token] for token in tokens] if own else spaces_before(words)
        text = "".join(" " * space + word for space, word in zip(spaced, words, strict=True))
        return " ".join(text.removesuffix("'s").removesuffix("’s").split())
