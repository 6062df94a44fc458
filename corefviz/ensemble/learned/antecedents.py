"""Each mention's possible antecedents, and the evidence for each."""

from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from corefviz.ensemble.entities import Floats, Ints
from corefviz.ensemble.learned.choices import WORD_COLUMNS, Bools, Layout, Options, word_columns
from corefviz.ensemble.learned.spans import MISSING, Spans, neighbours
from corefviz.ensemble.learned.variants import MentionVariants

LINKS = Layout(votes=5, context=16, word_spread=0.5)
_REACH = 20
"""How many of the mentions before it, in each system's entity, a mention may choose from."""
_LONGEST_PRONOUN = 5
_SHORTEST_CONTENT_WORD = 4


@dataclass(frozen=True)
class Antecedents:
    """The options of each mention, which chooses one antecedent or none."""

    earlier: Ints
    options: Options


def find_antecedents(spans: Spans, mentions: MentionVariants) -> Antecedents:
    wording = _Wording(spans, mentions.places)
    count = len(mentions.places)
    pairs = np.concatenate([neighbours(column, _REACH) for column in mentions.groups.T], axis=1)
    later, earlier = np.divmod(np.unique(pairs[1] * count + pairs[0]), max(1, count))
    ends, distance = spans.ends[mentions.places], np.log1p(later - earlier) / 2
    belief = np.log(mentions.probabilities)
    context = [
        np.ones(len(later)),
        distance,
        ends[later, 0] <= ends[earlier, 1],
        belief[earlier],
        belief[later],
        *wording.matches(earlier, later, distance),
    ]
    blocks = [
        *(csr_array(_votes(column, earlier, later)) for column in mentions.groups.T),
        csr_array(np.column_stack(context)),
        wording.words(earlier, later),
    ]
    return Antecedents(earlier, Options(hstack(blocks, format="csr"), later, count))


def link_trust(weights: Floats, system: int) -> float:
    linked, apart, _, has_antecedent, has_none = weights[LINKS.columns_of(system)].tolist()
    return float(linked + has_antecedent - apart - has_none)


def _votes(groups: Ints, earlier: Ints, later: Ints) -> Floats:
    """A system links the pair; parts it; how far along its entity; the later has an antecedent."""
    order = np.argsort(groups, kind="stable")
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    has_later = groups[later] != MISSING
    has_both = has_later & (groups[earlier] != MISSING)
    linked = has_both & (groups[earlier] == groups[later])
    steps = np.log(np.where(linked, rank[later] - rank[earlier], 1)) / 2
    is_first = rank[later] == 0
    return np.column_stack(
        [linked, has_both & ~linked, steps, has_later & ~is_first, has_later & is_first]
    )


class _Wording:
    """What can be told from the mentions' words in any language; nothing, if there are none."""

    def __init__(self, spans: Spans, places: Ints) -> None:
        written = [spans.words[first : last + 1] for first, last in spans.ends[places].tolist()]
        phrases = [tuple(word.casefold() for word in words) for words in written]
        self._phrase = _numbered([phrase if all(phrase) else None for phrase in phrases])
        self._last = _numbered([phrase[-1] or None for phrase in phrases])
        vocabulary = set(spans.words)
        self._is_pronoun = np.array([_is_pronoun(w, vocabulary) for w in written], dtype=bool)
        self._is_name = np.array([words[-1][:1].isupper() for words in written], dtype=bool)
        self._is_name &= ~self._is_pronoun
        self._content = [{w for w in p if len(w) >= _SHORTEST_CONTENT_WORD} for p in phrases]
        self._opens_earlier = word_columns(f"earlier {phrase[0]}" for phrase in phrases)
        self._opens_later = word_columns(f"later {phrase[0]}" for phrase in phrases)
        self._pronoun = word_columns(
            phrase[0] * is_pronoun
            for phrase, is_pronoun in zip(phrases, self._is_pronoun.tolist(), strict=True)
        )

    def matches(self, earlier: Ints, later: Ints, distance: Floats) -> list[Floats | Bools]:
        def same(labels: Ints) -> Bools:
            agree: Bools = (labels[earlier] == labels[later]) & (labels[later] != MISSING)
            return agree

        pronouns = self._is_pronoun[earlier].astype(int) + self._is_pronoun[later]
        none, one, both = (pronouns == count for count in range(3))
        names = self._is_name[earlier] & self._is_name[later]
        content, pairs = self._content, zip(earlier.tolist(), later.tolist(), strict=True)
        shared = none * np.array([len(content[a] & content[b]) for a, b in pairs])
        sizes = np.array([len(words) for words in content])[np.stack([earlier, later])]
        return [
            *(one, one * distance, one & self._is_pronoun[earlier]),
            *(both, both * distance, both & same(self._phrase)),
            *(none & same(self._phrase), none & same(self._last), names, names & same(self._last)),
            shared / np.maximum(sizes.min(axis=0), 1),
            shared / np.maximum(sizes.sum(axis=0) - shared, 1),
        ]

    def words(self, earlier: Ints, later: Ints) -> csr_array:
        """Each mention's first word, and the pair of pronouns."""
        pair = (self._pronoun[earlier] + self._pronoun[later]) % WORD_COLUMNS
        columns = np.concatenate([self._opens_earlier[earlier], self._opens_later[later], pair])
        places = np.tile(np.arange(len(later)), 3), columns
        return csr_array((np.ones(len(columns)), places), shape=(len(later), WORD_COLUMNS))


def _numbered(values: Sequence[Hashable]) -> Ints:
    numbers: dict[Hashable, int] = {None: MISSING}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.int64)


def _is_pronoun(words: Sequence[str], vocabulary: Set[str]) -> bool:
    """A guess: one short word, which is tiny or is also written without a capital."""
    word = words[0]
    is_short = len(words) == 1 and 0 < len(word) <= _LONGEST_PRONOUN
    return is_short and (len(word) <= 2 or word.lower() in vocabulary)
