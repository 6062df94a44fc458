"""The spans that the systems found in one document: how they lie, and what their words tell."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple
from zlib import crc32

import numpy as np

from corefviz.model import ZERO, Partition, Shaped, Span, entity_numbers, is_wordless, lies_within
from corefviz.model.arrays import Bools, Ints

MISSING = -1
WORD_COLUMNS = 2**14
_LONGEST_SHORT_WORD, _LONGEST_PRONOUN = 5, 3
_SHORTEST_CONTENT_WORD = 4
_LONGEST_PHRASE = 40
"""Only so many words of a span are read, which bounds the work on runaway spans."""

_MOST_NEIGHBOURS = 8
"""Among the spans around one, or with the same end. It bounds the work on deep nests."""


class Phrase(NamedTuple):
    short_word: str = ""
    """All of it, if it is one short word that is no name."""
    content: tuple[str, ...] = ()
    """Otherwise its longer words, and its last."""
    name: str = ""
    """The capitalised words that it ends in."""
    is_pronoun: bool = False
    """A guess: its short word is tiny, in a script that has capitals and so has longer nouns."""


class Words:
    """It reads phrases in any language, and finds nothing if the files have no words."""

    def __init__(self, words: Sequence[str]) -> None:
        self.written = words
        # Punctuation and placeholders such as ___ are no words.
        self._folded = {w: w.casefold() if any(map(str.isalnum, w)) else "" for w in set(words)}
        self._phrases: dict[tuple[str, ...], Phrase] = {}

    def phrase(self, span: Span) -> Phrase:
        if is_wordless(span):
            return Phrase(ZERO)
        words = tuple(self.written[max(span[0], span[1] + 1 - _LONGEST_PHRASE) : span[1] + 1])
        if words not in self._phrases:
            self._phrases[words] = self._read(words)
        return self._phrases[words]

    def _read(self, words: tuple[str, ...]) -> Phrase:
        folded = [self._folded[word] for word in words]
        if len(words) == 1 and 0 < len(word := words[0]) <= _LONGEST_SHORT_WORD:
            is_no_name = len(word) <= 2 or word.lower() in self._folded
            if is_no_name:
                is_tiny = len(word) <= _LONGEST_PRONOUN and folded[0].islower()
                return Phrase(folded[0], is_pronoun=is_tiny)
        content = {w for w in folded if len(w) >= _SHORTEST_CONTENT_WORD}.union(folded[-1:]) - {""}
        capitalised = sum(1 for _ in takewhile(lambda w: w[:1].isupper(), reversed(words)))
        return Phrase("", tuple(sorted(content)), " ".join(folded[len(words) - capitalised :]))


def hashed(prefix: str, words: Sequence[str]) -> Ints:
    """Each word's column among the weights. It is a hash, so that a saved model holds no text."""
    columns = {w: crc32((prefix + w).encode(errors="replace")) % WORD_COLUMNS for w in set(words)}
    columns[""] = MISSING
    return np.fromiter(map(columns.get, words), dtype=np.int64)


@cache
def _shape(initial: str) -> str:
    return initial and f"{initial.isupper()} {initial.isalpha()} {initial.isdigit()}"


class Spans:
    """Arrays have a row for each span, in text order, and a column for each system."""

    def __init__(self, words: Words, systems: Sequence[Partition]) -> None:
        self.words, self.systems = words, systems
        numbers = [entity_numbers(system) for system in systems]
        self.spans: list[Span] = sorted(set().union(*numbers))
        self.places = {span: place for place, span in enumerate(self.spans)}
        self.groups: Ints = np.full((len(self.spans), len(systems)), MISSING)
        """The system's entity. The word entity is left to the ensemble."""
        for system, own in enumerate(numbers):
            self.groups[list(map(self.places.__getitem__, own)), system] = list(own.values())
        self.found: Bools = self.groups != MISSING
        self.ends: Ints = np.array(self.spans, dtype=np.int64).reshape(-1, 2)
        self.lengths: Ints = self.ends[:, 1] - self.ends[:, 0] + 1

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def phrases(self) -> list[Phrase]:
        return list(map(self.words.phrase, self.spans))

    @cached_property
    def is_short_word(self) -> Bools:
        return np.array([bool(phrase.short_word) for phrase in self.phrases], dtype=bool)

    @cached_property
    def edge_words(self) -> Ints:
        """The words at and beside each span's ends, and their shapes, padded with MISSING."""
        # A zero is read as a word of its own, and not as the one beside it.
        padded = [*self.words.written, "", ZERO, ""]
        ends = [(len(padded) - 2,) * 2 if is_wordless(span) else span for span in self.spans]
        first, last = np.array(ends, dtype=np.int64).reshape(-1, 2).T
        is_one = first == last
        places = {
            "before": first - 1,
            "after": last + 1,
            "only": np.where(is_one, first, MISSING),
            "first": np.where(is_one, MISSING, first),
            "last": np.where(is_one, MISSING, last),
        }
        columns = []
        for place, tokens in places.items():
            own = [padded[token] for token in tokens.tolist()]
            columns.append(hashed(f"{place} ", list(map(str.casefold, own))))
            columns.append(hashed(f"{place}: ", [_shape(word[:1]) for word in own]))
        return np.column_stack(columns)

    @cached_property
    def sharing_an_end(self) -> tuple[Ints, Ints]:
        """Pairs of spans, each in both orders."""
        is_zero = np.fromiter(map(is_wordless, self.spans), bool, len(self))
        ends = np.where(is_zero[:, None], MISSING, self.ends)
        sides = [neighbours(ends[:, side], _MOST_NEIGHBOURS) for side in (0, 1)]
        one, other = np.concatenate(sides, axis=1)
        return np.concatenate([one, other]), np.concatenate([other, one])

    @cached_property
    def rivals(self) -> tuple[Ints, Ints]:
        """Those pairs that may be one mention: no system has both, as of "his" and "his dog"."""
        own, other = self.sharing_an_end
        are_rivals = ~(self.found[own] & self.found[other]).any(axis=1)
        return own[are_rivals], other[are_rivals]

    @cached_property
    def nested(self) -> dict[int, list[int]]:
        """For each span, those around it and inside it."""
        spans, nested, around = self.spans, defaultdict[int, list[int]](list), list[int]()
        for inner in np.lexsort((-self.ends[:, 1], self.ends[:, 0])).tolist():
            while around and spans[around[-1]][1] < spans[inner][1]:
                around.pop()
            for outer in around[-_MOST_NEIGHBOURS:]:
                is_shaped = isinstance(spans[inner], Shaped) or isinstance(spans[outer], Shaped)
                if not is_shaped or lies_within(spans[inner], spans[outer]):
                    nested[outer].append(inner)
                    nested[inner].append(outer)
            around.append(inner)
        return nested


def neighbours(labels: Ints, reach: int) -> Ints:
    """The pairs of places with the same label that are at most `reach` apart among those places.

    Two rows: the earlier place, and the later. MISSING is nobody's label.
    """
    order = np.argsort(labels, kind="stable")
    order = order[labels[order] != MISSING]
    ordered, padded = labels[order], np.concatenate([labels[order], np.full(reach, MISSING)])
    ahead = np.arange(len(order)) + np.arange(1, reach + 1)[:, None]
    gaps, places = np.nonzero(padded[ahead] == ordered)
    return np.array([order[places], order[places + gaps + 1]])


def group_sizes(groups: Ints) -> Ints:
    """By span and system: the size of its entity, or 0."""
    sizes = np.zeros_like(groups)
    for system, column in enumerate(groups.T):
        sizes[:, system] = np.bincount(column - MISSING)[column - MISSING]
    return np.where(groups == MISSING, 0, sizes)
