"""Two learned mention finders, which see each word of a sentence and its guessed class."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat

from corefviz.model import Document, Span
from corefviz.resolvers.english import plain
from corefviz.resolvers.english.pronouns import POSSESSIVES
from corefviz.resolvers.english.word_classes import guess_word_classes, is_pleonastic
from corefviz.resolvers.softmax import NamedWeights, Option, fit_choices, weigh

_EDGE = "edge"
_PADDING = (_EDGE, _EDGE)

_LONGEST_SPAN = 10
_NEVER_FIRST = frozenset({"of", ",", "preposition", "conjunction", "possessive_mark"})
_NEVER_LAST = frozenset({"of", ",", "preposition", "conjunction", "punctuation"})
_NOMINAL = frozenset({"noun", "name", "adjective", "numeral"})
_WEIGHT_DECAY = 0.3
_LOWEST_SPAN_SCORE = -0.5
"""In log-odds."""
_PERCEPTRON_EPOCHS = 8
_PERCEPTRON_MARGIN = 6
_Decide = Callable[[list[str], bool], bool]
"""Given a decision's features, and the key's answer if the reader has a key."""


@dataclass(frozen=True)
class Sentence:
    """Two edges follow the tokens, so an index may run two past either end."""

    offset: int
    length: int
    words: tuple[str, ...]
    tags: tuple[str, ...]

    def own(self, spans: tuple[Span, ...]) -> set[Span]:
        """Those that lie in it, counted from its first token."""
        shifted = ((start - self.offset, end - self.offset) for start, end in spans)
        return {(start, end) for start, end in shifted if start >= 0 and end < self.length}


def tagged_sentences(document: Document) -> Iterator[Sentence]:
    words, classes = [plain(word) for word in document.words], guess_word_classes(document)
    tags = [each.name.lower() for each in classes]
    for at, word in enumerate(words):
        if word in POSSESSIVES:
            tags[at] = "her" if word == "her" else "possessive"
        elif word == "it" and is_pleonastic(at, words, classes):
            tags[at] = "dummy"
        elif word in ("of", ","):
            tags[at] = word
    for sentence in document.sentences:
        part = slice(sentence.start, sentence.stop)
        yield Sentence(
            sentence.start, len(sentence), (*words[part], *_PADDING), (*tags[part], *_PADDING)
        )


@dataclass(frozen=True)
class SpanClassifier:
    """It judges each short span as a whole, by logistic regression."""

    weights: NamedWeights

    @classmethod
    def fit(cls, documents: Iterable[Document]) -> "SpanClassifier":
        choices: list[list[Option]] = []
        for document in documents:
            for sentence in tagged_sentences(document):
                mentions = sentence.own(document.mentions)
                choices += ([(row, span in mentions)] for span, row in _candidates(sentence))
        return cls(fit_choices(choices, _WEIGHT_DECAY))

    def find(self, document: Document) -> list[Span]:
        """The likeliest spans first, passing over any that crosses one already taken."""
        found: list[Span] = []
        for sentence in tagged_sentences(document):
            scores = {span: weigh(self.weights, row) for span, row in _candidates(sentence)}
            likely = [span for span, score in scores.items() if score > _LOWEST_SPAN_SCORE]
            taken: list[Span] = []
            for span in sorted(likely, key=scores.__getitem__, reverse=True):
                if not any(_cross(span, other) for other in taken):
                    taken.append(span)
            found += [(start + sentence.offset, end + sentence.offset) for start, end in taken]
        return sorted(found)


def _cross(one: Span, other: Span) -> bool:
    first, second = sorted((one, other))
    return first[0] < second[0] <= first[1] < second[1]


def _candidates(sentence: Sentence) -> Iterator[tuple[Span, list[str]]]:
    words, tags = sentence.words, sentence.tags
    for start in range(sentence.length):
        first, before = tags[start], tags[start - 1]
        if first in _NEVER_FIRST or first == "punctuation":
            continue
        opening = [
            f"first {words[start]}",
            f"before {words[start - 1]}",
            f"opens {before} {first}",
            f"opens after {words[start - 1]} {first}",
            f"opens late {tags[start - 2]} {before} {first}",
        ]
        shape, inside, previous = "", [], ""
        for end in range(start, min(start + _LONGEST_SPAN, sentence.length)):
            last, after = tags[end], tags[end + 1]
            if (kind := "nominal" if last in _NOMINAL else last) != previous:
                shape, previous = f"{shape} {kind}", kind
            if end > start:
                inside.append(f"inside {tags[end - 1]} {last}")
            if last not in _NEVER_LAST:
                features = [
                    *opening,
                    *inside,
                    f"length {end - start + 1}",
                    f"shape{shape}",
                    f"shape{shape} then {after}",
                    f"{before} then shape{shape}",
                    f"ends {first} {last}",
                    f"last {words[end]}",
                    f"ending {words[end][-2:]} {last}",
                    f"after {words[end + 1]}",
                    f"closes {last} {after}",
                    f"closes early {last} {after} {tags[end + 2]}",
                    f"around {before} {after}",
                ]
                yield (start, end), features


@dataclass(frozen=True)
class BracketTagger:
    """It reads from left to right, and opens and closes brackets by a perceptron."""

    weights: NamedWeights

    @classmethod
    def fit(cls, documents: Iterable[Document]) -> "BracketTagger":
        """An averaged perceptron, on the decisions that give the key's brackets."""
        decisions: list[tuple[list[str], bool]] = []

        def follow_key(features: list[str], answer: bool) -> bool:
            decisions.append((features, answer))
            return answer

        for document in documents:
            for sentence in tagged_sentences(document):
                _read(sentence, follow_key, sentence.own(document.mentions))
        weights: Counter[str] = Counter()
        totals: Counter[str] = Counter()
        steps = _PERCEPTRON_EPOCHS * len(decisions)
        for step, (features, answer) in enumerate(decisions * _PERCEPTRON_EPOCHS):
            sign = 1 if answer else -1
            if sign * sum(map(weights.get, features, repeat(0))) <= _PERCEPTRON_MARGIN:
                for name in features:
                    weights[name] += sign
                    totals[name] += sign * (steps - step)
        return cls({name: round(total / steps, 1) for name, total in sorted(totals.items())})

    def find(self, document: Document) -> list[Span]:
        def decide(features: list[str], _answer: bool) -> bool:
            return weigh(self.weights, features) > 0

        return sorted(
            (start + sentence.offset, end + sentence.offset)
            for sentence in tagged_sentences(document)
            for start, end in _read(sentence, decide)
        )


def _read(sentence: Sentence, decide: _Decide, key: Collection[Span] = ()) -> set[Span]:
    """A closed mention may grow into a wider one, as "Ann's" does into "Ann's boat"."""
    found: set[Span] = set()
    starts: list[int] = []
    for at in range(sentence.length):
        if decide(_opening(sentence, at, starts), any(start == at for start, _ in key)):
            starts.append(at)
        has_closed = False
        while starts:
            span = start, _ = starts[-1], at
            context = _closing(sentence, span, starts, has_closed)
            if not decide([f"close {each}" for each in context], span in key):
                break
            found.add(span)
            has_closed = True
            grows = any(first == start and last > at for first, last in key)
            if decide([f"grow {each}" for each in context], grows):
                break
            starts.pop()
    return found


def _opening(sentence: Sentence, at: int, starts: list[int]) -> list[str]:
    words, tags, state = sentence.words, sentence.tags, "inside" if starts else "outside"
    before, tag, after = tags[at - 1], tags[at], tags[at + 1]
    return [
        f"open {state} {tag}",
        f"open {state} {before} {tag}",
        f"open {state} {tag} then {after}",
        f"open {before} {tag} {after}",
        f"open {state} after {before}",
        f"open {state} word {words[at]}",
        f"open {state} ending {words[at][-2:]}",
        f"open {words[at]} then {after}",
        f"open after {words[at - 1]} {tag}",
        f"open pair {words[at - 1]} {words[at]}",
        f"open {tag} before {words[at + 1]}",
    ]


def _closing(sentence: Sentence, span: Span, starts: list[int], has_closed: bool) -> list[str]:
    words, tags, (start, at) = sentence.words, sentence.tags, span
    tag, after = tags[at], tags[at + 1]
    return [
        f"at {tag}",
        f"before {after}",
        f"{tag} {after}",
        f"{tag} {after} {tags[at + 2]}",
        f"word {words[at]}",
        f"next {words[at + 1]}",
        f"next ending {words[at + 1][-2:]} {after}",
        f"from {tags[start]} to {tag} {start == at}",
        f"from {tags[start]} before {after}",
        f"between {tags[start - 1]} {after}",
        f"again {has_closed} {after}",
        f"nested {len(starts) > 1} {after}",
    ]
