"""What to call an entity: its commonest proper name, or else its best description."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from corefviz.cast.languages import CONJUNCTIONS, PARTICLES, POSSESSIVE_MARKS, Language, folded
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


class _Tally:
    """How often an entity is called what, with the best of each kind."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.counts: dict[Reading, tuple[int, Span]] = {}
        """With the first mention of each."""
        self._best: dict[Kind, tuple[tuple[float, ...], Reading]] = {}
        self._most_described = 0

    def add(self, reading: Reading, count: int, first: Span) -> None:
        if not reading.text:
            return
        before, earlier = self.counts.get(reading, (0, first))
        count, first = self.counts[reading] = before + count, min(first, earlier)
        rank = (*self._rank(reading, count), -first[0], -first[1])
        if reading.kind not in self._best or rank > self._best[reading.kind][0]:
            self._best[reading.kind] = rank, reading
        if reading.kind == "other":
            self._most_described = max(self._most_described, count)

    @property
    def best(self) -> Reading | None:
        own = {kind: reading for kind, (_, reading) in self._best.items()}
        if "name" in own and self._most_described > _STRAY * self.counts[own["name"]][0]:
            del own["name"]
        return own.get("name") or own.get("other") or own.get("pronoun")

    def _rank(self, reading: Reading, count: int) -> tuple[float, float]:
        """Better "the ferryman" than "his friend", "sir" or half a sentence."""
        kind, text = reading
        if kind != "other":
            return (count, " " in text) if kind == "name" else (text != ZERO, count)
        word, language = folded(text).split()[0], self.language
        opening = 2 if word in language.articles else 0.7 if word in language.pronouns else 1
        return count * opening * (0.6 if text.endswith("…") else 1), count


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

    def read(self, span: Span) -> Reading:
        if span not in self._readings:
            self._readings[span] = self._read(span)
        return self._readings[span]

    def of(self, entity: Iterable[Span], given: str = "") -> Naming:
        """`given` wins, and after it the name that the file gives to most of the mentions."""
        return self._remembered_naming(tuple(entity), given)

    def growing(self, merges: Iterable[tuple[Span, Span]], given: Mapping[Span, str]) -> list[str]:
        """The name of the entity that each merge makes, or "" while it has only pronouns.

        An entity is known by its first mention, and the left one comes first.
        """
        tallies, names = dict[Span, _Tally](), []

        def tally(span: Span) -> _Tally:
            own = _Tally(self.vocabulary.language)
            own.add(self.read(span), 1, span)
            if name := given.get(span):
                own.add(Reading("name", name), len(self.text.words), span)
            return own

        for pair in merges:
            parts = (tallies.pop(span) if span in tallies else tally(span) for span in pair)
            smaller, larger = sorted(parts, key=lambda own: len(own.counts))
            for reading, (count, first) in smaller.counts.items():
                larger.add(reading, count, first)
            tallies[pair[0]], best = larger, larger.best
            names.append(best.text if best and best.kind != "pronoun" else "")
        return names

    def _naming(self, entity: Entity, given: str) -> Naming:
        spans = sorted(entity)
        given = given or self.text.given_name(spans) or ""
        readings = [self._readings.get(span) or self.read(span) for span in spans]
        firsts = dict(zip(reversed(readings), reversed(spans), strict=True))
        counts, tally = Counter(readings).most_common(), _Tally(self.vocabulary.language)
        for reading, count in counts:
            tally.add(reading, count, firsts[reading])
        if not (best := tally.best):
            return Naming(given or f"#{spans[0][0]}", (), spans[0], "given" if given else "number")
        name = given or best.text
        aliases = tuple(
            Alias(reading.text, count)
            for kind in ("name", "other")
            for reading, count in counts
            if reading.kind == kind and reading.text not in ("", name)
        )
        return Naming(name, aliases, firsts[best], "given" if given else best.kind)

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
