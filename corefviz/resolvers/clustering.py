"""From scored links to entities."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Partition, Span, make_partition
from corefviz.resolvers.links import Links


def best_first(
    spans: Sequence[Span], links: Links, scores: NDArray[np.float64], threshold: float
) -> Partition:
    """Join each mention to its best antecedent above the threshold; the nearest wins a tie."""
    passed = np.flatnonzero(scores > threshold)
    worst_first = passed[np.lexsort((links.antecedent[passed], scores[passed]))]
    anaphors, antecedents = links.anaphor[worst_first], links.antecedent[worst_first]
    return follow_antecedents(
        spans, dict(zip(anaphors.tolist(), antecedents.tolist(), strict=True))
    )


def follow_antecedents(spans: Sequence[Span], antecedents: Mapping[int, int]) -> Partition:
    """Each mention joins the entity of its antecedent, an earlier mention, or else starts one."""
    first_mention: list[int] = []
    entities: dict[int, list[Span]] = {}
    for mention, span in enumerate(spans):
        first = first_mention[antecedents[mention]] if mention in antecedents else mention
        first_mention.append(first)
        entities.setdefault(first, []).append(span)
    return make_partition(entities.values())
