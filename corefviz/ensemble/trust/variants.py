"""Taking spans that differ only in a boundary for one mention."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from corefviz.ensemble.entities import Floats, Ints
from corefviz.ensemble.trust.phrases import MISSING
from corefviz.ensemble.trust.spans import Spans, group_sizes


@dataclass(frozen=True)
class MentionVariants:
    """The spans that stand for their variants, in text order."""

    places: Ints
    """Among all the spans."""
    groups: Ints
    """By mention and system: the entity of the span or, failing that, of a variant."""
    probabilities: Floats
    variants: dict[int, int]
    """For each other span, the one that stands for it."""


def unite_variants(
    spans: Spans, probabilities: Floats, corrected: Mapping[int, int] | None = None
) -> MentionVariants:
    """An unlikely span gives way to the most alike of its likelier rivals, which takes its links.

    A system that has both spans takes them for two mentions, so they stay apart. Only a
    `corrected` span, which must be likely like its true extent, gives way to that all the same.
    """
    groups, variants = spans.groups.copy(), dict[int, int]()
    own, rival = spans.rivals
    wanted = (probabilities[own] < 0.5) & (probabilities[rival] > probabilities[own])
    own, rival = own[wanted], rival[wanted]
    lengths = np.sort([spans.lengths[own], spans.lengths[rival]], axis=0)
    order = np.lexsort((rival, -lengths[0] / lengths[1], own, -probabilities[own]))
    for span, other in zip(own[order].tolist(), rival[order].tolist(), strict=True):
        if span in variants or other in variants:
            continue
        has_span, has_other = groups[span] != MISSING, groups[other] != MISSING
        if not (has_span & has_other).any():
            variants[span] = other
            groups[other] = np.where(has_other, groups[other], groups[span])
    for span, extent in (corrected or {}).items():
        sizes = group_sizes(groups)
        groups[extent] = np.where(sizes[span] > sizes[extent], groups[span], groups[extent])
        followers = [variant for variant, kept in variants.items() if kept == span]
        variants |= dict.fromkeys([span, *followers], extent)
    places = np.setdiff1d(np.arange(len(spans)), np.fromiter(variants, dtype=np.int64))
    return MentionVariants(places, groups[places], probabilities[places], variants)
