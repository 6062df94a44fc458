"""Each mention's possible antecedents, and the evidence for each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from corefviz.ensemble.entities import Floats, Ints
from corefviz.ensemble.trust.choices import Bools, Layout, Options
from corefviz.ensemble.trust.phrases import MISSING, Phrases
from corefviz.ensemble.trust.spans import Spans, neighbours
from corefviz.ensemble.trust.variants import MentionVariants

LINKS = Layout(votes=5, context=17)
_REACH = 12
"""How many of the mentions before it, in each system's entity, a mention may choose from."""


@dataclass(frozen=True)
class Antecedents:
    """The options of each mention, which chooses one antecedent or none."""

    earlier: Ints
    options: Options


def find_antecedents(spans: Spans, mentions: MentionVariants) -> Antecedents:
    count = len(mentions.places)
    pairs = np.concatenate([neighbours(column, _REACH) for column in mentions.groups.T], axis=1)
    # Sorting is several times as fast as `np.unique`, which hashes.
    codes = np.sort(pairs[1] * count + pairs[0])
    later, earlier = np.divmod(codes[np.diff(codes, prepend=-1) > 0], max(1, count))
    one, other = mentions.places[earlier], mentions.places[later]
    distance, belief = np.log1p(later - earlier) / 2, np.log(mentions.probabilities)

    def columns() -> Iterator[Floats | Bools]:
        for groups in mentions.groups.T:
            yield from _votes(groups, earlier, later)
        yield from (np.ones(len(later)), distance, spans.ends[other, 0] <= spans.ends[one, 1])
        yield from (belief[earlier], belief[later])
        yield from _matches(spans.phrases, one, other, distance)

    width = mentions.groups.shape[1] * LINKS.votes + 1 + LINKS.context
    features = np.empty((len(later), width), dtype=np.float32, order="F")
    for place, column in enumerate(columns()):
        features[:, place] = column
    words = partial(spans.phrases.link_columns, one, other)
    return Antecedents(earlier, Options(features, words, later, count))


def link_trust(weights: Floats, system: int) -> float:
    linked, apart, _, has_antecedent, has_none = weights[LINKS.columns_of(system)].tolist()
    return float(linked + has_antecedent - apart - has_none)


def _votes(groups: Ints, earlier: Ints, later: Ints) -> list[Floats | Bools]:
    """A system links the pair; parts it; how far along its entity; the later has an antecedent."""
    order = np.argsort(groups, kind="stable")
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    one, other = groups[earlier], groups[later]
    has_later = other != MISSING
    has_both = has_later & (one != MISSING)
    linked = has_both & (one == other)
    steps = np.log(np.where(linked, rank[later] - rank[earlier], 1)) / 2
    is_first = rank[later] == 0
    return [linked, has_both & ~linked, steps, has_later & ~is_first, has_later & is_first]


def _matches(phrases: Phrases, one: Ints, other: Ints, distance: Floats) -> list[Floats | Bools]:
    def same(labels: Ints) -> Bools:
        agree: Bools = (labels[one] == labels[other]) & (labels[other] != MISSING)
        return agree

    pronouns = phrases.is_pronoun[one].astype(int) + phrases.is_pronoun[other]
    none, either, both = (pronouns == count for count in range(3))
    none &= phrases.text[other] != MISSING
    names = phrases.is_name[one] & phrases.is_name[other]
    shared = np.zeros((2, len(one)))
    shared[:, none] = phrases.shared_words(one[none], other[none])
    same_text, same_end = same(phrases.text), same(phrases.last_word)
    return [
        *(either, either * distance, either & phrases.is_pronoun[one]),
        *(both, both * distance, both & same_text),
        *(none, none & same_text, none & same_end, names, names & same_end),
        *shared,
    ]
