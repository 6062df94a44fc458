"""What the weights of a saved model of version 1 mean. Nothing else uses this, and it is frozen.

Such a model gives each span a probability, and lets each mention choose one antecedent.
"""

from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from corefviz.model import ZERO, Span, is_wordless
from corefviz.model.arrays import Bools, Floats, Ints
from corefviz.reliability.spans import Spans, group_sizes, neighbours
from corefviz.reliability.version_1 import OldModel, OldWeights
from corefviz.reliability.words import MISSING, WORD_COLUMNS, hashed

_REACH, _POOLING_FLOOR, _LARGEST_SCORE = 12, 0.3, 50


class Judgement(NamedTuple):
    chances: dict[Span, float]
    """That each span which stands for its variants is a mention."""
    variants: dict[Span, Span]
    links: list[tuple[Span, Span, float, list[float]]]
    """Each mention's antecedent, the mention, the total, and what each voter adds to it."""


class _Phrases:
    def __init__(self, table: Spans) -> None:
        words, vocabulary = table.words.written, set(table.words.written)
        own = [
            [ZERO] if is_wordless(s) else words[s[0] : min(s[1] + 1, s[0] + 40)]
            for s in table.spans
        ]
        last = [ZERO if is_wordless(span) else words[span[1]] for span in table.spans]
        folded = [tuple(map(str.casefold, phrase)) for phrase in own]
        self.first_words = [phrase[0] for phrase in folded]
        self.content = [{word for word in phrase if len(word) >= 4} for phrase in folded]
        self.text = _numbered(phrase if all(phrase) else None for phrase in folded)
        self.last_word = _numbered(word.casefold() or None for word in last)
        is_short = [0 < len(w) <= 2 or (0 < len(w) <= 5 and w.lower() in vocabulary) for w in last]
        self.is_short: Bools = np.array(is_short, dtype=bool) & (table.lengths == 1)
        self.is_name = np.array([word[:1].isupper() for word in last], dtype=bool) & ~self.is_short


def judge(table: Spans, model: OldModel) -> Judgement:
    phrases = _Phrases(table)
    votes, context = _span_features(table, phrases)
    mention_chances = expit(_scores(model.spans, votes, context, table.edge_words)[0])
    groups, variants = _unite(table, mention_chances)
    places = np.setdiff1d(np.arange(len(table)), list(variants))
    groups, count = groups[places], max(1, len(places))
    pairs = np.concatenate([neighbours(column, _REACH) for column in groups.T], axis=1)
    later, earlier = np.divmod(np.unique(pairs[1] * count + pairs[0]), count)
    one, other, distance = places[earlier], places[later], np.log1p(later - earlier) / 2
    votes = np.stack([_link_votes(column, earlier, later) for column in groups.T], axis=1)
    context = np.column_stack(
        [
            *(np.ones(len(later)), distance, table.ends[other, 0] <= table.ends[one, 1]),
            *(np.log(mention_chances[one]), np.log(mention_chances[other])),
            *_matches(phrases, one, other, distance),
        ]
    )
    short = np.where(phrases.is_short, hashed("", phrases.first_words), 0)
    as_earlier, as_later = (hashed(role, phrases.first_words) for role in ("earlier ", "later "))
    words = [as_earlier[one], as_later[other], (short[one] + short[other]) % WORD_COLUMNS]
    scores, by_voter = _scores(model.links, votes, context, np.column_stack(words))
    odds = np.exp(scores)
    chances = odds / (1 + np.bincount(later, odds, count))[later]
    spans = table.spans
    return Judgement(
        {spans[place]: mention_chances[place] for place in places.tolist()},
        {spans[variant]: spans[kept] for variant, kept in variants.items()},
        [
            (spans[one[row]], spans[other[row]], odds - model.link_cut, by_voter[row].tolist())
            for row, odds in _choices(earlier.tolist(), later, chances.tolist(), count)
        ],
    )


def _scores(
    weights: OldWeights, votes: Floats, context: Floats, words: Ints
) -> tuple[Floats, Floats]:
    """And each voter's part of them. The features were kept in single precision."""
    by_voter = (votes.astype(np.float32) * np.array(weights.votes)).sum(axis=2)
    of_words = np.zeros(WORD_COLUMNS + 1)
    of_words[weights.word_columns] = weights.words
    rest = context.astype(np.float32) @ np.array(weights.context) + of_words[words].sum(axis=1)
    return np.clip(by_voter.sum(axis=1) + rest, -_LARGEST_SCORE, _LARGEST_SCORE), by_voter


def _span_features(table: Spans, phrases: _Phrases) -> tuple[Floats, Floats]:
    found, (own, rival) = table.found, table.sharing_an_end
    votes = np.zeros((*found.shape, 10))
    votes[..., 0], votes[..., 1] = found, group_sizes(table.groups) > 1
    kind = 2 * (table.ends[own, 0] == table.ends[rival, 0]) + (
        table.lengths[rival] > table.lengths[own]
    )
    pair, voter = np.nonzero(found[rival])
    has_both = found[own[pair], voter]
    votes[own[pair], voter, 2 + 4 * has_both + kind[pair]] = np.where(has_both, 0.5, 1)
    is_repeated = ~phrases.is_short & (group_sizes(phrases.text[:, None])[:, 0] > 1)
    lengths = np.eye(5)[np.digitize(table.lengths, (2, 3, 6, 12))]
    context = [np.ones(len(table)), lengths, phrases.is_short, phrases.is_name, is_repeated]
    return votes, np.column_stack(context)


def _unite(table: Spans, mention_chances: Floats) -> tuple[Ints, dict[int, int]]:
    groups, variants = table.groups.copy(), dict[int, int]()
    own, rival = table.sharing_an_end
    wanted = (mention_chances[own] < 0.5) & (mention_chances[rival] > mention_chances[own])
    own, rival = own[wanted], rival[wanted]
    shorter, longer = np.sort([table.lengths[own], table.lengths[rival]], axis=0)
    order = np.lexsort((rival, -shorter / longer, own, -mention_chances[own]))
    for span, other in zip(own[order].tolist(), rival[order].tolist(), strict=True):
        has_both = (groups[[span, other]] != MISSING).all(axis=0).any()
        if not (span in variants or other in variants or has_both):
            variants[span], groups[other] = other, groups[[span, other]].max(axis=0)
    return groups, variants


def _link_votes(groups: Ints, earlier: Ints, later: Ints) -> Floats:
    order = np.argsort(groups, kind="stable")
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    has_later, is_first = groups[later] != MISSING, rank[later] == 0
    linked = has_later & (groups[earlier] == groups[later])
    apart = has_later & (groups[earlier] != MISSING) & ~linked
    steps = np.log(np.where(linked, rank[later] - rank[earlier], 1)) / 2
    return np.column_stack([linked, apart, steps, has_later & ~is_first, has_later & is_first])


def _matches(phrases: _Phrases, one: Ints, other: Ints, distance: Floats) -> list[Floats | Bools]:
    shorts = phrases.is_short[one].astype(int) + phrases.is_short[other]
    none, either, both = (shorts == 0) & (phrases.text[other] != MISSING), shorts == 1, shorts == 2
    names = phrases.is_name[one] & phrases.is_name[other]
    same_text, same_end = (
        (own[one] == own[other]) & (own[other] != MISSING)
        for own in (phrases.text, phrases.last_word)
    )
    pairs = [(phrases.content[a], phrases.content[b]) for a, b in zip(one, other, strict=True)]
    counts = [(len(a & b), min(len(a), len(b)), len(a | b)) for a, b in pairs]
    shared, shorter, together = np.reshape(counts, (-1, 3)).T
    return [
        *(either, either * distance, either & phrases.is_short[one]),
        *(both, both * distance, both & same_text),
        *(none, none & same_text, none & same_end, names, names & same_end),
        *(none * shared / np.maximum(shorter, 1), none * shared / np.maximum(together, 1)),
    ]


def _choices(
    earlier: list[int], later: Ints, chances: list[float], count: int
) -> Iterator[tuple[int, float]]:
    """In text order, each mention takes the entity whose antecedents are together the likeliest."""
    mentions, starts = np.unique(later, return_index=True)
    entity_of = list(range(count))
    for mention, rows in zip(
        mentions.tolist(), pairwise([*starts.tolist(), len(later)]), strict=True
    ):
        pooled: dict[int, list[int]] = {}
        for row in range(*rows):
            pooled.setdefault(entity_of[earlier[row]], []).append(row)
        probability, entity = max(
            (sum(chances[row] for row in own), e) for e, own in pooled.items()
        )
        if probability > _POOLING_FLOOR:
            entity_of[mention] = entity
        best = max(reversed(pooled[entity]), key=chances.__getitem__)
        yield best, float(logit(min(max(probability, 1e-9), 1 - 1e-9)))


def _numbered(values: Iterable[Hashable]) -> Ints:
    numbers: dict[Hashable, int] = {None: MISSING}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.int64)
