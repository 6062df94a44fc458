"""A mention finder that reads from left to right, opening and closing brackets by a perceptron."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import repeat

from corefviz.model import Document, Span
from corefviz.resolvers.choices import Weights, weigh
from corefviz.resolvers.tokens import Sentence, tagged_sentences

_EPOCHS = 8
_MARGIN = 6

_Decide = Callable[[list[str], bool], bool]
"""Given a decision's features, and the key's answer if the reader has a key."""


@dataclass(frozen=True)
class BracketTagger:
    weights: Weights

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
        steps = _EPOCHS * len(decisions)
        for step, (features, answer) in enumerate(decisions * _EPOCHS):
            sign = 1 if answer else -1
            if sign * sum(map(weights.get, features, repeat(0))) <= _MARGIN:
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
