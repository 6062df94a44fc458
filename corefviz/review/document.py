"""One document under a model and the answers about it. Every answer holds in its entities."""

from collections import defaultdict
from functools import cached_property

import numpy as np
from scipy.special import expit, logit

from corefviz.ensemble.entities import Floats
from corefviz.ensemble.trust.antecedents import find_antecedents
from corefviz.ensemble.trust.choices import Bools
from corefviz.ensemble.trust.judge import Judgement
from corefviz.ensemble.trust.model import Model
from corefviz.ensemble.trust.spans import Spans
from corefviz.ensemble.trust.variants import unite_variants
from corefviz.labelling.inference import Grouping, Inference
from corefviz.model import Partition, Span, make_partition

MOST_CANDIDATES = 5
_PASSES = 3
_CERTAIN = 30
"""In log-odds."""


class Reviewed:
    def __init__(self, spans: Spans, model: Model, known: Inference) -> None:
        self.model, self.known = model, known
        self.confirmed = confirmed_mentions(known)
        beliefs = spans.options.probabilities(model.span_weights)
        for decided, log_odds in ((self.confirmed, _CERTAIN), (known.struck, -_CERTAIN)):
            beliefs[[spans.places[s] for s in decided if s in spans.places]] = expit(log_odds)
        mentions = unite_variants(spans, beliefs)
        antecedents = find_antecedents(spans, mentions)
        self.mentions = [spans.spans[place] for place in mentions.places.tolist()]
        self.beliefs = mentions.probabilities
        self._earlier, self._later = antecedents.earlier, antecedents.options.chooser
        scores = self._decided(antecedents.options.scores(model.link_weights))
        for _ in range(_PASSES):
            self._chances = antecedents.options.softmax(scores)
            self.judgement = Judgement.pooling(spans, mentions, antecedents, self._chances)
            if not (is_barred := self._outliers_links()).any():
                break
            scores[is_barred] = -_CERTAIN

    @cached_property
    def entities(self) -> Partition:
        """The answers' links come first, and then each likely link that contradicts none."""
        grouping, judgement, mentions = Grouping(self.known.said), self.judgement, self.mentions
        links = zip(judgement.log_odds.tolist(), *judgement.links(), strict=True)
        for log_odds, earlier, later in sorted(links, reverse=True):
            one, other = mentions[earlier], mentions[later]
            if log_odds > self.model.link_cut and grouping.corefer(one, other) is None:
                grouping.join(one, other)
        is_sure = (logit(self.beliefs) > self.model.mention_cut).tolist()
        sure = self.confirmed.union(m for m, stays in zip(mentions, is_sure, strict=True) if stays)
        groups = defaultdict(list)
        for span in self.confirmed.union(mentions) - self.known.struck:
            groups[grouping.name(span)].append(span)
        return make_partition(own for own in groups.values() if len(own) > 1 or own[0] in sure)

    def candidates(self, mention: int) -> tuple[Span, ...]:
        """Its likeliest antecedents that no answer has settled, the nearest first."""
        rows = np.arange(*np.searchsorted(self._later, [mention, mention + 1]))
        ranked = self._earlier[rows[np.argsort(-self._chances[rows], kind="stable")]]
        span, known, offered = self.mentions[mention], self.known, dict[Span, Span]()
        for earlier in map(self.mentions.__getitem__, ranked.tolist()):
            if earlier not in known.struck and known.grouping.corefer(span, earlier) is None:
                offered.setdefault(known.grouping.name(earlier), earlier)
        return tuple(sorted(list(offered.values())[:MOST_CANDIDATES], reverse=True))

    def _outliers_links(self) -> Bools:
        """Where an entity holds two mentions that an answer parts, the one with fewer ties leaves.

        Merely refusing a link between the two would cut a long entity in half.
        """
        entity, judgement = np.arange(len(self.mentions)), self.judgement
        for log_odds, earlier, later in zip(
            judgement.log_odds.tolist(), *judgement.links(), strict=True
        ):
            if log_odds > self.model.link_cut:
                entity[later] = entity[earlier]
        numbers, grouping = {m: n for n, m in enumerate(self.mentions)}, self.known.grouping
        is_leaving = np.zeros(len(entity), dtype=bool)
        for link, corefers in self.known.said:
            one, other = map(numbers.get, link)
            if (
                not corefers
                and one is not None
                and other is not None
                and entity[one] == entity[other]
            ):
                groups = (grouping.group(grouping.name(span)) for span in link)
                is_leaving[[numbers[span] for span in min(groups, key=len) if span in numbers]] = (
                    True
                )
        is_within = entity[self._earlier] == entity[self._later]
        is_barred: Bools = is_within & is_leaving[self._later] & ~is_leaving[self._earlier]
        return is_barred

    def _decided(self, scores: Floats) -> Floats:
        known, mentions = self.known, self.mentions
        named = {span for link, _ in known.said for span in link}
        is_named, is_struck = (
            np.array([span in own for span in mentions], dtype=bool)
            for own in (named, known.struck)
        )
        for row in np.flatnonzero(is_named[self._earlier] & is_named[self._later]).tolist():
            corefer = known.grouping.corefer(
                mentions[self._earlier[row]], mentions[self._later[row]]
            )
            if corefer is not None:
                scores[row] = _CERTAIN if corefer else -_CERTAIN
        scores[is_struck[self._earlier] | is_struck[self._later]] = -_CERTAIN
        return scores


def confirmed_mentions(known: Inference) -> set[Span]:
    answers = (answer for answer in known.answers.values() if answer.kind == "links")
    return {span for a in answers for span in (a.question.mention, *a.confirmed)} - known.struck
