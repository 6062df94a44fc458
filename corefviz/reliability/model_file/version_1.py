"""The file of a saved model of version 1, and the features that its weights are for.

Such a model gives each span a probability, and lets each mention choose one antecedent. Users have
these files, so nothing here may change its results.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np
import scipy

from corefviz.formats.alignment import AlignedDocument
from corefviz.model import ZERO, Span, is_wordless
from corefviz.model.arrays import Bools, Floats, Ints
from corefviz.reliability.model_file.saved import (
    SOME,
    KeyDocuments,
    Number,
    Place,
    SavedModel,
    Sections,
    Stored,
    checksum,
    digest_of,
    require,
)
from corefviz.reliability.spans import MISSING, WORD_COLUMNS, Spans, group_sizes, hashed, neighbours
from corefviz.reliability.voters import present_in
from corefviz.reliability.weights import WeightRow

_RIVALS = [
    f"a {size} span with the same {end}"
    for end in ("end", "start")
    for size in ("shorter", "longer")
]
_SPAN_VOTES = (
    *("has it", "links it"),
    *(f"has {rival} {how}" for how in ("instead", "as well") for rival in _RIVALS),
)
_SPAN_CONTEXT = (
    *("constant", "1 word", "2 words", "3 to 5 words", "6 to 11 words", "12 words or more"),
    *("short word", "name", "repeated"),
)
_LINK_VOTES = ("links them", "keeps them apart", "steps between", "refers back", "takes it as new")
_LINK_CONTEXT = (
    *("constant", "distance", "overlap", "earlier is a mention", "later is a mention"),
    *("one short word", "one short word, distance", "the earlier is short"),
    *("two short words", "two short words, distance", "the same short word"),
    *("no short word", "the same words", "the same last word", "two names", "the same name"),
    *("shared words, of the shorter", "shared words, of both"),
)

_REACH, _POOLING_FLOOR, _LARGEST_SCORE = 12, 0.3, 50


class _Weights(Stored):
    votes: list[list[Number]]
    """A row for each voter."""
    context: list[Number]
    word_columns: list[Annotated[int, msgspec.Meta(ge=0, lt=2**14)]]
    words: list[Number]


class _Model(Stored):
    voters: Annotated[list[str], SOME]
    link_cut: Number
    mention_cut: Number
    spans: _Weights
    links: _Weights
    key_mentions: Place = 0
    estimated: "_Model | None" = None
    """What a small key's model was fitted from. Only the model itself is applied."""


class _File(Stored):
    format: str
    version: int
    systems: Annotated[list[str], SOME]
    singletons: Literal["keep", "drop"]
    threshold: float
    new_documents: Annotated[list[tuple[list[str], Place]], SOME]
    """The systems that have a document, and the number of its model."""
    key_documents: KeyDocuments
    models: list[_Model]


@dataclass(frozen=True, eq=False, kw_only=True)
class Version1(SavedModel):
    file: _File

    @classmethod
    def read(cls, record: object, source: str) -> "Version1":
        file = msgspec.convert(record, _File)
        saved = cls(
            names=tuple(file.systems),
            singletons=file.singletons,
            threshold=file.threshold,
            key_documents=file.key_documents,
            source=source,
            file=file,
        )
        saved.check(len(file.models))
        for _, number in file.new_documents:
            require(number < len(file.models), f"it lacks model {number}")
        for own in (*(own for own, _ in file.new_documents), *(m.voters for m in file.models)):
            is_known = len(set(own)) == len(own) and set(own) <= set(file.systems)
            require(is_known, "a system is unknown or repeated")
        for model in file.models:
            for _, weights, votes, context in _parts(model):
                is_whole = (
                    [*map(len, weights.votes)] == [len(votes)] * len(model.voters)
                    and len(weights.context) == len(context)
                    and len(weights.words) == len(weights.word_columns)
                )
                require(is_whole, "it has too few or too many weights")
        return saved

    def stored(self) -> Stored:
        return self.file

    @property
    def digest(self) -> str:
        return digest_of([self.file.models[number] for _, number in self.file.new_documents])

    def weight_rows(self) -> Iterator[WeightRow]:
        model = self.file.models[self.file.new_documents[0][1]]
        for decision, weights, votes, context in _parts(model):
            for voter, row in zip(model.voters, weights.votes, strict=True):
                yield from ((decision, voter, *each) for each in zip(votes, row, strict=True))
            words = (f"word {column}" for column in weights.word_columns)
            named = zip((*context, *words), (*weights.context, *weights.words), strict=True)
            yield from ((decision, "", *each) for each in named)

    def sections(self, document: AlignedDocument, names: Sequence[str]) -> Sections:
        """Empty if it has no model for the systems that have the document."""
        present = {names[k] for k in present_in(document, names)}
        for_new = [(0, number) for own, number in self.file.new_documents if set(own) == present]
        return dict(self.key_documents).get(checksum(document, names), for_new[:1])

    def notes(self, documents: Sequence[AlignedDocument], names: Sequence[str]) -> list[str]:
        self.check_names(names)
        unfitted = [d for d in documents if any(d.present) and not self.sections(d, names)]
        return [
            f"{self.source} was not fitted on just the systems that have {unfitted[0].labels[0]}, "
            f"so such documents ({len(unfitted):,}) are merged as by the auto method"
            for _ in unfitted[:1]
        ]


def _parts(model: _Model) -> list[tuple[str, _Weights, Sequence[str], Sequence[str]]]:
    return [
        ("mention", model.spans, _SPAN_VOTES, _SPAN_CONTEXT),
        ("link", model.links, _LINK_VOTES, _LINK_CONTEXT),
    ]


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


def judge(table: Spans, model: _Model) -> Judgement:
    phrases = _Phrases(table)
    votes, context = _span_features(table, phrases)
    mention_chances = scipy.special.expit(_scores(model.spans, votes, context, table.edge_words)[0])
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
    weights: _Weights, votes: Floats, context: Floats, words: Ints
) -> tuple[Floats, Floats]:
    """The scores, and each voter's part of them. The features were kept in single precision."""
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
        yield best, float(scipy.special.logit(min(max(probability, 1e-9), 1 - 1e-9)))


def _numbered(values: Iterable[Hashable]) -> Ints:
    numbers: dict[Hashable, int] = {None: MISSING}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.int64)
