"""What models make of a document, as a trace or as its outcomes alone."""

from collections.abc import Iterator, Mapping, Sequence
from math import fsum

import numpy as np
from scipy.special import logit

from corefviz.ensemble.cleanup import CleanUp, Removal, Remover, Rule, always, if_alone
from corefviz.ensemble.forest import Link, merges_along, steps_along
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Outcome, Trace, Trust, Vote, outcomes_of, system_entities
from corefviz.ensemble.trust.antecedents import LINKS, link_trust
from corefviz.ensemble.trust.evidence import Evidence
from corefviz.ensemble.trust.judge import Judgement
from corefviz.ensemble.trust.model import Model, Stretches
from corefviz.ensemble.trust.spans import mention_trust
from corefviz.model import Span

VARIANT = Rule(
    "variant",
    "boundary variants",
    "Of spans that stand for one mention, the likeliest stays; it has had the links of them all.",
    "gives way to {instead}",
)
DOUBTFUL = Rule(
    "doubtful",
    "doubtful mentions",
    "A mention that joined no entity stays only if it is likely, and singletons are expected.",
    "is {support} likely",
)

Part = tuple[range, Model, Judgement]
"""The tokens that a model judges, and what it makes of the document."""


class Decisions:
    """A total is a link's log-odds less the cut-off, so that a threshold of 0 is the best guess."""

    def __init__(self, parts: Sequence[Part], evidence: Evidence, settings: MergeSettings) -> None:
        self._parts, self._evidence, self._settings = parts, evidence, settings
        self._spans = sorted({span for system in evidence.systems for e in system for span in e})
        self._variants = {
            variant: kept
            for tokens, _, judgement in self._parts
            for variant, kept in judgement.variants().items()
            if variant[0] in tokens
        }

    @classmethod
    def by(cls, stretches: Stretches, evidence: Evidence, settings: MergeSettings) -> "Decisions":
        stops = [*(start for start, _ in stretches[1:]), len(evidence.words)]
        parts = [
            (range(start, stop), model, model.judge(evidence))
            for (start, model), stop in zip(stretches, stops, strict=True)
        ]
        return cls(parts, evidence, settings)

    def outcomes(self, thresholds: Sequence[float]) -> list[Outcome]:
        links = [
            Link(earlier, later, total, ())
            for part in self._parts
            for _, earlier, later, total in self._chosen(*part)
        ]
        return outcomes_of(self._spans, steps_along(links), self._clean_up(), thresholds)

    def trace(self, names: Sequence[str]) -> Trace:
        systems = tuple(self._evidence.systems)
        entities = system_entities(systems, self._variants)
        weights = np.mean([trust_in(model, len(names)) for _, model, _ in self._parts], axis=0)
        return Trace(
            tuple(names),
            systems,
            self._settings,
            tuple(self._spans),
            tuple(merges_along(self._forest(entities))),
            self._clean_up(),
            tuple(Trust(*each) for each in weights.tolist()),
        )

    def _forest(self, entities: Sequence[Mapping[Span, int]]) -> list[Link]:
        return [link for part in self._parts for link in self._links(*part, entities)]

    def _chosen(
        self, tokens: range, model: Model, judgement: Judgement
    ) -> Iterator[tuple[int, Span, Span, float]]:
        """The number, the mentions and the total of each link that this model decides."""
        mentions, totals = judgement.mention_spans(), (judgement.log_odds - model.link_cut).tolist()
        for number, (earlier, later) in enumerate(zip(*judgement.links(), strict=True)):
            if mentions[later][0] in tokens:
                antecedent = self._variants.get(mentions[earlier], mentions[earlier])
                yield number, antecedent, mentions[later], totals[number]

    def _links(
        self,
        tokens: range,
        model: Model,
        judgement: Judgement,
        entities: Sequence[Mapping[Span, int]],
    ) -> Iterator[Link]:
        features = judgement.antecedents.options.features[judgement.rows]
        values = np.zeros((len(judgement.rows), len(entities)))
        for place, system in enumerate(model.voters):
            columns = LINKS.columns_of(place)
            values[:, system] = features[:, columns] @ model.link_weights[columns]
        rows = values.tolist()
        for number, earlier, later, total in self._chosen(tokens, model, judgement):
            votes = votes_on(earlier, later, rows[number], entities)
            yield Link(earlier, later, total, votes, total - fsum(rows[number]))

    def _clean_up(self) -> CleanUp:
        return CleanUp(self._settings, self._removers(), self._variants)

    def _removers(self) -> dict[str, Remover]:
        # A span that only the systems left out have found was never judged.
        doubts = dict.fromkeys(self._spans, 0.0)
        for tokens, model, judgement in self._parts:
            beliefs = judgement.mentions.probabilities
            is_sure = (logit(beliefs) > model.mention_cut).tolist()
            for span, belief, stays in zip(
                judgement.mention_spans(), beliefs.tolist(), is_sure, strict=True
            ):
                if span[0] in tokens:
                    doubts[span] = belief
                    if stays:
                        del doubts[span]
        doubtful = (Removal(span, DOUBTFUL.name, support=p) for span, p in doubts.items())
        replaced = (Removal(v, VARIANT.name, kept_instead=k) for v, k in self._variants.items())
        return {VARIANT.name: always(replaced), DOUBTFUL.name: if_alone(doubtful)}


def votes_on(
    earlier: Span, later: Span, values: Sequence[float], entities: Sequence[Mapping[Span, int]]
) -> tuple[Vote, ...]:
    held = ((own.get(earlier, -1), own.get(later, -1)) for own in entities)
    return tuple(
        Vote(value, 0, one == other >= 0, one >= 0, other >= 0)
        for value, (one, other) in zip(values, held, strict=True)
    )


def trust_in(model: Model, system_count: int) -> list[tuple[float, float]]:
    """Each system's weights on links and on mentions."""
    trust = [(0.0, 0.0)] * system_count
    for place, system in enumerate(model.voters):
        trust[system] = (
            link_trust(model.link_weights, place),
            mention_trust(model.span_weights, place),
        )
    return trust
