"""Annotation schemes that leave out a whole kind of entity, and whether the labels follow one.

Each is another centre for the prior. From equal votes, hundreds of answers would not get there.

One scheme has no singletons. Another has only one system's entities: that system gets most of the
votes, no lack is excused, and no entity stays that is smaller than nine in ten of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean

import numpy as np
import scipy

from corefviz.model import Entity, Span
from corefviz.reliability.hyperparameters import Hyperparameters
from corefviz.reliability.labels import Labels
from corefviz.reliability.resolution import Resolution
from corefviz.reliability.spans import MISSING
from corefviz.reliability.weights import JOIN_VOTES, MENTION_CONTEXT, UNWEIGHED_VOTE, Model, Weights

_BETA_IF_FOLLOWED, _BETA_IF_NOT = (3, 17), (15, 10)
"""Beta priors on the share of a scheme's omissions that the labels want after all."""
_LEAST_OMITTED_SHARE = 0.3
"""A scheme is worth testing if it leaves out this share of the entities, or of the linked ones."""
_TOO_SMALL_SHARE = 0.1
"""The share of a system's entities that are smaller than its scheme allows."""


@dataclass(frozen=True, eq=False)
class Scheme:
    omissions: Sequence[tuple[str, Entity]]
    """Entities of `auto` that it would leave out, with their documents' labels."""
    smallest_entity: int = 2
    lead: int | None = None
    """The system whose choice of entities it is. Without one, it just has no singletons."""
    found: Mapping[str, set[Span]] = field(default_factory=dict)
    """The lead's spans, by document."""

    def log_odds(self, labels: Mapping[str, Labels]) -> float:
        """The Bayes factor. An entity counts once, however many of its spans were judged."""
        verdicts = defaultdict(list)
        for label, own in labels.items():
            for span, is_mention in own.judged.items():
                # A singleton that turns out to be linked says nothing of whether any are wanted.
                is_informative = self.lead is not None or span not in own.linked
                if is_informative and (number := self._numbers.get((label, span))) is not None:
                    verdicts[number].append(is_mention or span in own.boundaries)
        wanted = sum(sorted(map(fmean, verdicts.values())))
        if_so, if_not = (
            scipy.special.betaln(a + wanted, b + len(verdicts) - wanted)
            - scipy.special.betaln(a, b)
            for a, b in (_BETA_IF_FOLLOWED, _BETA_IF_NOT)
        )
        return float(if_so - if_not)

    def bar(self, hyperparameters: Hyperparameters) -> float:
        """The log-odds from which it is taken for the labels' scheme."""
        return hyperparameters.singleton_odds if self.lead is None else hyperparameters.lead_odds

    def agreement(self, labels: Mapping[str, Labels]) -> int:
        """The number of judged spans that its lead is right about."""
        return sum(
            (span in found) == is_mention
            for label, found in self.found.items()
            if label in labels
            for span, is_mention in labels[label].judged.items()
        )

    def centre(self, equal: Model) -> Model:
        h, count = equal.hyperparameters, len(equal.joins.votes)
        if self.lead is None:
            context = equal.mentions.context - h.mention_vote * np.equal(MENTION_CONTEXT, "alone")
            return replace(
                equal, mentions=replace(equal.mentions, context=context), smallest_entity=2
            )
        is_lead = np.arange(count) == self.lead
        factors = count * np.where(is_lead, h.lead_share, (1 - h.lead_share) / (count - 1))
        # No lack is excused any longer, and nothing stands in for labels.
        mentions = Weights(
            np.full_like(equal.mentions.votes, h.mention_vote), 0 * equal.mentions.context
        )
        # What the lead lacks is unwanted or missed, and so is not thereby unlinked.
        joins = replace(
            equal.joins, votes=equal.joins.votes * np.not_equal(JOIN_VOTES, UNWEIGHED_VOTE)
        )
        return Model(
            mentions.scaled(factors), joins.scaled(factors), h, self.smallest_entity, self.lead
        )

    @cached_property
    def _numbers(self) -> dict[tuple[str, Span], int]:
        return {(label, s): n for n, (label, entity) in enumerate(self.omissions) for s in entity}


def possible_schemes(starts: Sequence[Resolution]) -> list[Scheme]:
    """`starts` are the documents with no labels. The leads that leave out most come first."""
    singletons = [
        (start.candidates.label, entity)
        for start in starts
        for entity in start.entities
        if start.candidates.sizes[start.candidates.spans.places[entity[0]]].max()
        == len(entity)
        == 1
    ]
    leads = sorted(_selective_systems(starts), key=lambda scheme: -len(scheme.omissions))
    are_many = len(singletons) > _LEAST_OMITTED_SHARE * sum(len(start.entities) for start in starts)
    return [*leads, *[Scheme(singletons)] * are_many]


def prior_given(equal: Model, schemes: Sequence[Scheme], labels: Mapping[str, Labels]) -> Model:
    """Centred on a scheme that the labels bear out, if any: the one that most agree with."""
    proved = (s for s in schemes if s.log_odds(labels) > s.bar(equal.hyperparameters))
    best = max(proved, key=lambda scheme: scheme.agreement(labels), default=None)
    return best.centre(equal) if best else equal


def _selective_systems(starts: Sequence[Resolution]) -> Iterator[Scheme]:
    documents: dict[int, list[Resolution]] = defaultdict(list)
    lacked: dict[int, list[tuple[str, Entity]]] = defaultdict(list)
    linked_count: dict[int, int] = defaultdict(int)
    for start in starts:
        candidates, linked = start.candidates, [e for e in start.entities if len(e) > 1]
        places, voters = candidates.spans.places, candidates.voters.numbers
        for voter in voters:
            documents[voter].append(start)
            linked_count[voter] += len(linked)
        for entity in linked:
            found = (start.groups[[places[span] for span in entity]] != MISSING).mean(axis=0)
            for place in np.flatnonzero(found < 1 / 2).tolist():
                lacked[voters[place]].append((candidates.label, entity))
    for lead, own in documents.items():
        outputs = {d.candidates.label: d.candidates.evidence.systems[lead] for d in own}
        sizes = [len(entity) for output in outputs.values() for entity in output]
        if sizes and len(lacked[lead]) > _LEAST_OMITTED_SHARE * linked_count[lead]:
            smallest, usual = np.quantile(sizes, [_TOO_SMALL_SHARE, 1 / 2], method="lower").tolist()
            # A large entity that it lacks is as likely a miss, and so tells nothing.
            omissions = [each for each in lacked[lead] if len(each[1]) <= usual]
            spans = {label: {s for e in output for s in e} for label, output in outputs.items()}
            yield Scheme(omissions, smallest, lead, spans)
