"""A small key's documents are too few to estimate trust from, so new documents improve on them."""

from collections.abc import Sequence
from dataclasses import replace

from corefviz.ensemble.trust.estimate import Estimate
from corefviz.ensemble.trust.evidence import Evidence
from corefviz.ensemble.trust.model import Model

SMALL_KEY = 2500
"""In mentions. The model of a larger key is the same for any documents."""
_FADING = 1000


def adapted(model: Model, documents: Sequence[Evidence]) -> Model:
    """What the key has taught stays, on top of a better estimate."""
    if not (old := model.estimated) or not documents:
        return model
    new = Estimate(documents, model.voters).model(model.voters)
    mentions = sum(max(sum(map(len, d.systems[k])) for k in model.voters) for d in documents)
    share = mentions / (mentions + model.key_mentions / 2)
    share *= min(1, (SMALL_KEY - model.key_mentions) / _FADING)
    return replace(
        model,
        span_weights=model.span_weights + share * (new.span_weights - old.span_weights),
        link_weights=model.link_weights + share * (new.link_weights - old.link_weights),
        link_cut=model.link_cut + share * (new.link_cut - old.link_cut),
        estimated=None,
    )
