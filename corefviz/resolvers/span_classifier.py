"""A mention finder that judges each short span as a whole, by logistic regression."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corefviz.model import Document, Span
from corefviz.resolvers.choices import Option, Weights, fit_choices, weigh
from corefviz.resolvers.tokens import Sentence, tagged_sentences

_LONGEST = 10
_NEVER_FIRST = frozenset({"of", ",", "preposition", "conjunction", "possessive_mark"})
_NEVER_LAST = frozenset({"of", ",", "preposition", "conjunction", "punctuation"})
_NOMINAL = frozenset({"noun", "name", "adjective", "numeral"})
_WEIGHT_DECAY = 0.3
_CUT_OFF = -0.5
"""In log-odds."""


@dataclass(frozen=True)
class SpanClassifier:
    weights: Weights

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
            scores = {
                span: weigh(self.weights, features) for span, features in _candidates(sentence)
            }
            taken: list[Span] = []
            for span in sorted(scores, key=scores.__getitem__, reverse=True):
                if scores[span] > _CUT_OFF and not any(_cross(span, other) for other in taken):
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
        for end in range(start, min(start + _LONGEST, sentence.length)):
            last, after = tags[end], tags[end + 1]
            if (kind := "nominal" if last in _NOMINAL else last) != previous:
                shape, previous = f"{shape} {kind}", kind
            if end > start:
                inside.append(f"inside {tags[end - 1]} {last}")
            if last not in _NEVER_LAST:
                yield (
                    (start, end),
                    [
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
                    ],
                )
