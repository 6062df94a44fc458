"""Which spans are mentions: the features of a span, and the choice among rival boundaries."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from corefviz.model.arrays import Bools, Floats, Ints, logit
from corefviz.reliability.entities import EntityCounts, Mention, votes_of
from corefviz.reliability.spans import MISSING, WORD_COLUMNS, group_sizes
from corefviz.reliability.voters import CorpusVoters
from corefviz.reliability.weights import MENTION_CONTEXT, MENTION_VOTES, Sparse, Weights

_UNLIKELY_LOG_ODDS = -2
"""A span below this gives way to any rival, and its links then count for that one."""
_SMALLEST_ENTITY = 3
"""Of a system's entities that have a weight of their own."""


class Candidates:
    """A document's spans with their features, which no label changes."""

    def __init__(self, label: str, corpus: CorpusVoters) -> None:
        evidence, voters = corpus.documents[label], corpus.of(label)
        self.label, self.evidence, self.voters = label, evidence, voters
        self.spans = spans = evidence.spans(voters.numbers)
        self.sizes = group_sizes(spans.groups)
        finders = spans.found.sum(axis=1)
        self.is_unanimous: Bools = finders == len(voters.numbers)
        own, rival = spans.rivals
        are_wanted = np.full(len(own), voters.hyperparameters.rival_boundaries)
        self.rivals = own[are_wanted], rival[are_wanted]
        self.votes = self._votes()
        """By span, voter and kind."""
        self._alone_share: Floats = (self.sizes == 1).sum(axis=1) / finders
        # What has a weight with no labels must not remove a span that every voter found.
        is_disputed = ~self.is_unanimous
        self._rarity: Floats = is_disputed * min(0, np.log(2 * voters.singleton_shares.max()))
        voted = voters.hyperparameters.mention_vote * (spans.found.mean(axis=1) - self.opposition)
        repeats = Counter(spans.phrases)
        features: dict[str, ArrayLike] = {
            "constant": np.ones(len(spans)),
            "alone": self._alone_share,
            "entity size": np.log(np.maximum(self.sizes, 1)).sum(axis=1) / finders / 2,
            "length": np.log(spans.lengths),
            "short word": spans.is_short_word,
            "name": [bool(phrase.name) for phrase in spans.phrases],
            "repeated": [bool(phrase.content) and repeats[phrase] > 1 for phrase in spans.phrases],
            "rare singletons": self._alone_share * self._rarity,
            "disputed length": is_disputed * np.log(spans.lengths),
            "overlooked": np.maximum(logit(voters.overlooked[finders]) - voted, 0),
        }
        self.context: Floats = np.column_stack([features[name] for name in MENTION_CONTEXT])
        self._alone: dict[int, EntityCounts] = {}

    @cached_property
    def mentions(self) -> list[Mention]:
        """Each span as a mention, with the systems' entities of that very span."""
        spans, nested = self.spans, self.spans.nested
        votes, are_unanimous = votes_of(spans.groups), self.is_unanimous.tolist()
        rows = zip(spans.spans, votes, are_unanimous, spans.phrases, strict=True)
        return [
            Mention(span, groups, has, is_unanimous, phrase, nested.get(place, ()))
            for place, (span, (groups, has), is_unanimous, phrase) in enumerate(rows)
        ]

    @cached_property
    def opposition(self) -> Floats:
        """By span: the share of the voters that are against it, and not excused."""
        kinds = [n for n, kind in enumerate(MENTION_VOTES) if kind == "lacks it" or "rival" in kind]
        shares: Floats = -self.votes[..., kinds].sum(axis=(1, 2))
        return shares

    def alone(self, place: int) -> EntityCounts:
        """The entity of just this span. It is kept, as a review resolves after each answer."""
        if place not in self._alone:
            self._alone[place] = EntityCounts([place], self.mentions)
        return self._alone[place]

    def log_odds(self, weights: Weights) -> Floats:
        votes = np.tensordot(self.votes, weights.votes[list(self.voters.numbers)], 2)
        log_odds: Floats = votes + self.context @ weights.context
        if weights.sparse:
            log_odds += self._sparse_terms(weights.sparse)
        return log_odds

    def change_if_alone(self, weights: Weights) -> Floats:
        """The change in each span's log-odds, should it join no entity."""
        alone, rare = (
            weights.context[MENTION_CONTEXT.index(n)] for n in ("alone", "rare singletons")
        )
        change: Floats = (1 - self._alone_share) * (alone + rare * self._rarity)
        return change

    def word_features(self, place: int) -> dict[Sparse, float]:
        words = self.spans.edge_words[place].tolist()
        return {word: words.count(word) for word in words if word != MISSING}

    def entity_features(self, place: int) -> dict[Sparse, float]:
        cells = (self.voters.numbers, self.spans.groups[place].tolist(), self._entity_values[place])
        return {
            (self.label, k, group): value for k, group, value in zip(*cells, strict=True) if value
        }

    def _votes(self) -> Floats:
        spans, found, (own, rival) = self.spans, self.spans.found, self.rivals
        rivalled = np.zeros((*found.shape, 2), dtype=bool)
        is_shorter = (spans.lengths[rival] < spans.lengths[own]).astype(int)
        pair, voter = np.nonzero(found[rival])
        rivalled[own[pair], voter, is_shorter[pair]] = True
        against = rivalled / np.maximum(rivalled.sum(axis=2, keepdims=True), 1)
        lacks, writes = ~found & ~rivalled.any(axis=2), self.voters.writes_singletons
        # A voter that writes no singletons would lack a true mention that it found no link for.
        excused = lacks * np.maximum((found * writes).max(axis=1, keepdims=True) - writes, 0)
        votes = np.dstack([self.sizes > 1, self.sizes == 1, excused - lacks, -excused, -against])
        return votes / len(writes)

    @cached_property
    def _entity_values(self) -> Floats:
        has_weight = self.sizes >= _SMALLEST_ENTITY
        values: Floats = has_weight / np.sqrt(np.maximum(has_weight.sum(axis=1, keepdims=True), 1))
        return values

    def _sparse_terms(self, weights: Mapping[Sparse, float]) -> Floats:
        # The last entry of each is for MISSING.
        words = np.zeros(WORD_COLUMNS + 1)
        entities = np.zeros((len(self.evidence.systems), len(self.spans) + 1))
        for feature, weight in weights.items():
            if isinstance(feature, int):
                words[feature] = weight
            elif feature[0] == self.label:
                entities[feature[1:]] = weight
        of_entities = entities[list(self.voters.numbers), self.spans.groups] * self._entity_values
        terms: Floats = words[self.spans.edge_words].sum(axis=1) + of_entities.sum(axis=1)
        return terms


class Boundaries(NamedTuple):
    groups: Ints
    """By span and voter: the voter's entity of the span or, failing that, of one that lent it."""
    variants: dict[int, int]
    """For each span that gave way, the one that stands for it."""
    lenders: list[int]
    """Those among them that passed on their links."""


def choose_boundaries(
    candidates: Candidates, log_odds: Floats, is_kept: Bools, corrected: Mapping[int, int]
) -> Boundaries:
    """A span gives way to the most alike of its likelier rivals, or to its `corrected` extent.

    Only one that is hardly a mention in its own right lends its links. A likelier one too often
    has another referent.
    """
    spans = candidates.spans
    groups, variants, lenders = spans.groups.copy(), dict[int, int](), list(corrected)
    own, rival = candidates.rivals
    ranks = np.empty(len(spans), dtype=np.int64)
    ranks[np.lexsort((spans.lengths, -log_odds))] = np.arange(len(spans))
    is_unlikely = log_odds < _UNLIKELY_LOG_ODDS
    wanted = is_kept[rival] & (ranks[rival] < ranks[own]) & (log_odds[own] < np.inf)
    # "His" is no boundary variant of "his dog".
    wanted &= (spans.is_short_word[own] == spans.is_short_word[rival]) | is_unlikely[own]
    wanted &= ~np.isin(own, list(corrected))
    own, rival = own[wanted], rival[wanted]
    shorter, longer = np.sort([spans.lengths[own], spans.lengths[rival]], axis=0)
    order = np.lexsort((rival, -shorter / longer, ranks[own]))
    found = spans.found.copy()
    for span, other in zip(own[order].tolist(), rival[order].tolist(), strict=True):
        if span in variants or other in variants or (found[span] & found[other]).any():
            continue
        variants[span] = other
        found[other] |= found[span]
        if is_unlikely[span]:
            groups[other] = np.maximum(groups[other], groups[span])
            lenders.append(span)
    for span, extent in corrected.items():
        is_better_linked = candidates.sizes[span] > candidates.sizes[extent]
        groups[extent] = np.where(is_better_linked, groups[span], groups[extent])
        variants[span] = extent
    # A label may yet show a variant to be the true extent.
    winners = groups[list(variants.values())]
    groups[list(variants)] = np.where(spans.found[list(variants)], groups[list(variants)], winners)
    return Boundaries(groups, variants, lenders)
