"""One document under a model and the answers about it. Every answer holds in its entities."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from itertools import compress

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
from corefviz.model import Partition, Span, entity_numbers

_PASSES = 3
_CERTAIN = 30
"""In log-odds."""


class ReviewedDocument:
    def __init__(self, spans: Spans, model: Model, known: Inference) -> None:
        self.model, self.known = model, known
        self._named = {span for link, _ in known.said for span in link}
        beliefs = spans.options.probabilities(model.span_weights)
        for decided, log_odds in ((known.confirmed, _CERTAIN), (known.struck, -_CERTAIN)):
            beliefs[[spans.places[s] for s in decided if s in spans.places]] = expit(log_odds)
        corrected = {
            spans.places[span]: spans.places[boundary]
            for span, boundary in known.boundaries.items()
            if span in spans.places and boundary in spans.places
        }
        beliefs[list(corrected)] = expit(_CERTAIN)
        mentions = unite_variants(spans, beliefs, corrected)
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
        known, mentions, links = self.known, self.mentions, self._made_links()
        # A link with no answered mention behind it can contradict nothing, so it needs no check.
        is_answered = [span in self._named for span in mentions]
        for _, earlier, later in reversed(links):
            is_answered[earlier] |= is_answered[later]
        grouping = Grouping(known.said)
        for _, later, earlier in sorted((-odds, b, a) for odds, a, b in links if is_answered[b]):
            if grouping.corefer(mentions[earlier], mentions[later]) is None:
                grouping.join(mentions[earlier], mentions[later])
        names = list(map(grouping.name, mentions))
        for _, earlier, later in links:
            if not is_answered[later]:
                names[later] = names[earlier]
        name_of = {span: grouping.name(span) for span in known.confirmed}
        name_of.update(zip(mentions, names, strict=True))
        groups = defaultdict(list)
        for span in sorted(name_of):
            if span not in known.struck:
                groups[name_of[span]].append(span)
        is_sure = (logit(self.beliefs) > self.model.mention_cut).tolist()
        sure = known.confirmed.union(compress(mentions, is_sure))
        return tuple(tuple(own) for own in groups.values() if len(own) > 1 or own[0] in sure)

    @cached_property
    def entity_of(self) -> dict[Span, int]:
        return entity_numbers(self.entities)

    def likeliest(self, span: Span) -> list[Span]:
        """Its possible antecedents, the likeliest first."""
        mention = bisect_left(self.mentions, span)
        if self.mentions[mention : mention + 1] != [span]:
            return []
        rows = np.arange(*np.searchsorted(self._later, [mention, mention + 1]))
        ranked = self._earlier[rows[np.argsort(-self._chances[rows], kind="stable")]]
        return [self.mentions[earlier] for earlier in ranked.tolist()]

    def _made_links(self) -> list[tuple[float, int, int]]:
        """The log-odds, the earlier mention and the later, in text order."""
        links = zip(self.judgement.log_odds.tolist(), *self.judgement.links(), strict=True)
        return [link for link in links if link[0] > self.model.link_cut]

    def _outliers_links(self) -> Bools:
        """Where an entity holds two mentions that an answer parts, the one with fewer ties leaves.

        Merely refusing a link between the two would cut a long entity in half.
        """
        firsts, grouping = list(range(len(self.mentions))), self.known.grouping
        for _, earlier, later in self._made_links():
            firsts[later] = firsts[earlier]
        numbers = {span: n for n, span in enumerate(self.mentions) if span in self._named}
        is_leaving = np.zeros(len(firsts), dtype=bool)
        for link, corefers in self.known.said:
            entities = [firsts[numbers[span]] for span in link if span in numbers]
            if not corefers and len(entities) > len(set(entities)):
                smaller = min((grouping.group(grouping.name(span)) for span in link), key=len)
                is_leaving[[numbers[span] for span in smaller if span in numbers]] = True
        entity = np.array(firsts)
        is_within = entity[self._earlier] == entity[self._later]
        is_barred: Bools = is_within & is_leaving[self._later] & ~is_leaving[self._earlier]
        return is_barred

    def _decided(self, scores: Floats) -> Floats:
        known, mentions = self.known, self.mentions
        is_named, is_struck = (
            np.array([span in own for span in mentions], dtype=bool)
            for own in (self._named, known.struck)
        )
        for row in np.flatnonzero(is_named[self._earlier] & is_named[self._later]).tolist():
            corefer = known.grouping.corefer(
                mentions[self._earlier[row]], mentions[self._later[row]]
            )
            if corefer is not None:
                scores[row] = _CERTAIN if corefer else -_CERTAIN
        scores[is_struck[self._earlier] | is_struck[self._later]] = -_CERTAIN
        return scores
