"""What can be told from spans' words in any language; nothing, if there are none."""

from collections.abc import Hashable, Iterable, Sequence, Set
from functools import cache, cached_property
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from corefviz.ensemble.entities import Floats, Ints
from corefviz.ensemble.trust.choices import WORD_COLUMNS, Bools
from corefviz.model import ZERO, Span, is_wordless

MISSING = -1
_LONGEST_PRONOUN = 5
_SHORTEST_CONTENT_WORD = 4
_LONGEST_PHRASE = 40
"""Only so many words of a span are read, which bounds the work on runaway spans."""


class Phrases:
    """Each array has an entry for each span."""

    def __init__(self, words: Sequence[str], spans: Sequence[Span]) -> None:
        self.is_zero: Bools = np.fromiter(map(is_wordless, spans), bool, len(spans))
        if self.is_zero.any():
            # A zero is read as a pronoun of its own, and not as the word beside it.
            words = [*words, "", ZERO]
            spans = [(len(words) - 1,) * 2 if is_wordless(span) else span for span in spans]
        self._words, self._spans = words, spans
        folded = list(map(str.casefold, words))
        self._phrases = [
            tuple(folded[first : min(last + 1, first + _LONGEST_PHRASE)]) for first, last in spans
        ]
        self.text = _numbered(phrase if all(phrase) else None for phrase in self._phrases)
        self.last_word = _numbered(folded[last] or None for _, last in spans)
        vocabulary = set(words)
        self.is_pronoun: Bools = np.array(
            [first == last and _is_pronoun(words[first], vocabulary) for first, last in spans], bool
        )
        capitals = np.array([words[last][:1].isupper() for _, last in spans], dtype=bool)
        self.is_name: Bools = capitals & ~self.is_pronoun
        self.ends_oddly: Bools = np.array(
            [first < last and 0 < len(words[last]) <= 2 for first, last in spans], dtype=bool
        )
        """In a stop or a tiny word, as a misplaced boundary often does."""

    def shared_words(self, one: Ints, other: Ints) -> tuple[Floats, Floats]:
        """The content words that pairs share, as a part of the shorter's and of both spans'."""
        content = self._content
        shared = content[one].multiply(content[other]).sum(axis=1)
        sizes = np.diff(content.indptr)[np.stack([one, other])]
        shorter, either = sizes.min(axis=0), sizes.sum(axis=0) - shared
        return shared / np.maximum(shorter, 1), shared / np.maximum(either, 1)

    def edge_columns(self) -> Ints:
        """The words at and beside each span's ends, and their shapes."""
        first, last = np.array(self._spans, dtype=np.int64).reshape(-1, 2).T
        is_one = first == last
        places = {
            "before": first - 1,
            "after": last + 1,
            "only": np.where(is_one, first, MISSING),
            "first": np.where(is_one, MISSING, first),
            "last": np.where(is_one, MISSING, last),
        }
        # The last entry serves both ends of the text.
        padded, columns = [*self._words, ""], []
        for place, tokens in places.items():
            words = [padded[token] for token in tokens.tolist()]
            columns.append(_hashed(f"{place} ", list(map(str.casefold, words))))
            columns.append(_hashed(f"{place}: ", [_shape(word[:1]) for word in words]))
        return np.column_stack(columns)

    def link_columns(self, earlier: Ints, later: Ints) -> Ints:
        """Each span's first word, and the pair of pronouns."""
        pronoun, as_earlier, as_later = self._openings
        pair = (pronoun[earlier] + pronoun[later]) % WORD_COLUMNS
        return np.column_stack([as_earlier[earlier], as_later[later], pair])

    @cached_property
    def _openings(self) -> tuple[Ints, Ints, Ints]:
        firsts = [phrase[0] for phrase in self._phrases]
        pronoun = np.where(self.is_pronoun, _hashed("", firsts), 0)
        return pronoun, _hashed("earlier ", firsts), _hashed("later ", firsts)

    @cached_property
    def _content(self) -> csr_array:
        content = [{w for w in p if len(w) >= _SHORTEST_CONTENT_WORD} for p in self._phrases]
        columns = _numbered(word for words in content for word in words)
        starts = np.cumsum([0, *map(len, content)])
        shape = len(content), len(columns) + 1
        return csr_array((np.ones(len(columns)), columns, starts), shape=shape).sorted_indices()


@cache
def _shape(initial: str) -> str:
    return initial and f"{initial.isupper()} {initial.isalpha()} {initial.isdigit()}"


def _hashed(prefix: str, words: Sequence[str]) -> Ints:
    """Words are hashed, so that a model needs no vocabulary."""
    columns = {w: crc32((prefix + w).encode(errors="replace")) % WORD_COLUMNS for w in set(words)}
    columns[""] = MISSING
    return np.fromiter(map(columns.get, words), dtype=np.int64)


def _numbered(values: Iterable[Hashable]) -> Ints:
    numbers: dict[Hashable, int] = {None: MISSING}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.int64)


def _is_pronoun(word: str, vocabulary: Set[str]) -> bool:
    """A guess: one short word, which is tiny or is also written without a capital."""
    return 0 < len(word) <= _LONGEST_PRONOUN and (len(word) <= 2 or word.lower() in vocabulary)
