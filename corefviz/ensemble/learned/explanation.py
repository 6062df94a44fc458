"""A judgement as a trace."""

from collections.abc import Iterator, Sequence
from math import fsum

import numpy as np
from scipy.special import logit

from corefviz.ensemble.cleanup import CleanUp, Removal, Rule, always, if_alone
from corefviz.ensemble.forest import Link, merges_along
from corefviz.ensemble.learned.antecedents import LINKS, link_trust
from corefviz.ensemble.learned.judge import Judgement
from corefviz.ensemble.learned.model import Model
from corefviz.ensemble.learned.spans import MISSING, Evidence, mention_trust
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Trace, Trust, Vote
from corefviz.model import Span, entity_numbers

VARIANT = Rule(
    "variant",
    "boundary variants",
    "Of spans that stand for one mention, the likeliest stays; it has had the links of them all.",
    "gives way to {instead}",
)
DOUBTFUL = Rule(
    "doubtful",
    "doubtful mentions",
    "A mention that joined no entity stays only if it is likely enough, by a learned cut-off.",
    "is {support} likely",
)


def explain(
    model: Model, evidence: Evidence, names: Sequence[str], settings: MergeSettings
) -> Trace:
    """A total is a link's log-odds less the cut-off, so that a threshold of 0 is the tuned one."""
    judgement = model.judge(evidence)
    spans = sorted({span for system in evidence.systems for e in system for span in e})
    trust = [Trust(0, 0)] * len(names)
    for place, system in enumerate(model.voters):
        trust[system] = Trust(
            link_trust(model.link_weights, place), mention_trust(model.span_weights, place)
        )
    return Trace(
        tuple(names),
        tuple(evidence.systems),
        settings,
        tuple(spans),
        tuple(merges_along(list(_links(model, evidence, judgement)))),
        _clean_up(model, judgement, spans, settings),
        tuple(trust),
    )


def _links(model: Model, evidence: Evidence, judgement: Judgement) -> Iterator[Link]:
    mentions = [judgement.span(m) for m in range(len(judgement.mentions.places))]
    features = judgement.antecedents.options.features[judgement.rows]
    values = np.zeros((len(evidence.systems), len(judgement.rows)))
    groups = np.array(
        [
            [found.get(span, MISSING) for span in mentions]
            for found in map(entity_numbers, evidence.systems)
        ]
    )
    for place, system in enumerate(model.voters):
        columns = LINKS.columns_of(place)
        values[system] = features[:, columns] @ model.link_weights[columns]
        groups[system] = judgement.mentions.groups[:, place]
    totals, entities = (judgement.log_odds - model.link_cut).tolist(), groups.T.tolist()
    for earlier, later, total, own in zip(
        *judgement.links(), totals, values.T.tolist(), strict=True
    ):
        votes = tuple(
            Vote(value, 0, one == other != MISSING, one != MISSING, other != MISSING)
            for value, one, other in zip(own, entities[earlier], entities[later], strict=True)
        )
        yield Link(mentions[earlier], mentions[later], total, votes, total - fsum(own))


def _clean_up(
    model: Model, judgement: Judgement, spans: list[Span], settings: MergeSettings
) -> CleanUp:
    judged, mentions = judgement.spans.spans, judgement.mentions
    variants = {judged[variant]: judged[kept] for variant, kept in mentions.variants.items()}
    # A span that only the systems left out have found was never judged.
    beliefs = dict.fromkeys(spans, 0.0)
    beliefs |= {judgement.span(m): p for m, p in enumerate(mentions.probabilities.tolist())}
    doubtful = (
        Removal(span, DOUBTFUL.name, support=belief)
        for span, belief in beliefs.items()
        if logit(belief) <= model.mention_cut
    )
    replaced = (Removal(span, VARIANT.name, kept_instead=kept) for span, kept in variants.items())
    removers = {VARIANT.name: always(replaced), DOUBTFUL.name: if_alone(doubtful)}
    return CleanUp(settings, removers, variants)
