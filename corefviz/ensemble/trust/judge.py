"""What fitted weights make of one document."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import logit

from corefviz.ensemble.entities import Floats, Ints
from corefviz.ensemble.trust.antecedents import Antecedents
from corefviz.ensemble.trust.spans import Spans
from corefviz.ensemble.trust.variants import MentionVariants
from corefviz.model import Partition, Span

_POOLING_FLOOR = 0.3
"""Antecedents pool their probabilities if links above this join them."""
_NEARLY_CERTAIN = 1e-9


@dataclass(frozen=True)
class Judgement:
    """Each mention's best link, for those with a candidate, in text order."""

    spans: Spans
    mentions: MentionVariants
    antecedents: Antecedents
    rows: Ints
    """Of the antecedents' options."""
    log_odds: Floats
    """That the mention belongs to its best antecedent's entity."""

    @classmethod
    def of(
        cls, spans: Spans, mentions: MentionVariants, antecedents: Antecedents, weights: Floats
    ) -> "Judgement":
        return cls.pooling(spans, mentions, antecedents, antecedents.options.probabilities(weights))

    @classmethod
    def pooling(
        cls, spans: Spans, mentions: MentionVariants, antecedents: Antecedents, chances: Floats
    ) -> "Judgement":
        """In text order, each takes the entity whose antecedents are together the likeliest."""
        earlier, shares = antecedents.earlier.tolist(), chances.tolist()
        later, starts = np.unique(antecedents.options.chooser, return_index=True)
        entity_of = list(range(len(mentions.places)))
        rows, beliefs = [], []
        for mention, own in zip(
            later.tolist(), pairwise([*starts.tolist(), len(shares)]), strict=True
        ):
            pooled: dict[int, float] = {}
            best: dict[int, int] = {}
            for row in range(*own):
                if (entity := entity_of[earlier[row]]) not in pooled:
                    pooled[entity], best[entity] = shares[row], row
                    continue
                pooled[entity] += shares[row]
                if shares[row] >= shares[best[entity]]:
                    best[entity] = row
            belief, entity = max(zip(pooled.values(), pooled, strict=True))
            if belief > _POOLING_FLOOR:
                entity_of[mention] = entity
            rows.append(best[entity])
            beliefs.append(belief)
        log_odds = logit(np.clip(beliefs, _NEARLY_CERTAIN, 1 - _NEARLY_CERTAIN))
        return cls(spans, mentions, antecedents, np.array(rows, dtype=np.int64), log_odds)

    def mention_spans(self) -> list[Span]:
        return [self.spans.spans[place] for place in self.mentions.places.tolist()]

    def variants(self) -> dict[Span, Span]:
        spans = self.spans.spans
        return {spans[variant]: spans[kept] for variant, kept in self.mentions.variants.items()}

    def links(self) -> tuple[list[int], list[int]]:
        """The earlier mention of each link, and the later."""
        earlier, later = self.antecedents.earlier, self.antecedents.options.chooser
        return earlier[self.rows].tolist(), later[self.rows].tolist()

    def entities(self, link_cut: float, mention_cut: float) -> Partition:
        """The result at these cut-offs in log-odds, without a trace."""
        entity_of = list(range(len(self.mentions.places)))
        for earlier, later, log_odds in zip(*self.links(), self.log_odds.tolist(), strict=True):
            if log_odds > link_cut:
                entity_of[later] = entity_of[earlier]
        members = defaultdict(list)
        for span, entity in zip(self.mention_spans(), entity_of, strict=True):
            members[entity].append(span)
        is_sure = (logit(self.mentions.probabilities) > mention_cut).tolist()
        return tuple(tuple(own) for e, own in members.items() if len(own) > 1 or is_sure[e])
