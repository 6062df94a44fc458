"""The spans of many documents as the rows of one table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corefviz.ensemble.entities import Ints
from corefviz.ensemble.trust.choices import Bools
from corefviz.ensemble.trust.phrases import MISSING
from corefviz.ensemble.trust.spans import Spans


@dataclass(frozen=True)
class SpanTable:
    """No two documents share the number of an entity, a text or a word."""

    groups: Ints
    text: Ints
    last_word: Ints
    is_pronoun: Bools
    is_name: Bools
    ends: Ints
    ends_oddly: Bools
    has_rival_instead: Bools

    @classmethod
    def of(cls, documents: Sequence[Spans]) -> "SpanTable":
        def apart(labels: list[Ints]) -> Ints:
            offsets = np.cumsum([0, *(own.max(initial=0) + 1 for own in labels)])
            shifted = zip(labels, offsets, strict=False)
            return np.concatenate([np.where(own == MISSING, own, own + n) for own, n in shifted])

        phrases = [document.phrases for document in documents]
        return cls(
            apart([document.groups for document in documents]),
            apart([own.text for own in phrases]),
            apart([own.last_word for own in phrases]),
            np.concatenate([own.is_pronoun for own in phrases]),
            np.concatenate([own.is_name for own in phrases]),
            np.concatenate([document.ends for document in documents]),
            np.concatenate([own.ends_oddly for own in phrases]),
            np.concatenate([_has_rival_instead(document) for document in documents]),
        )


def _has_rival_instead(spans: Spans) -> Bools:
    found, (own, rival) = spans.groups != MISSING, spans.rivals
    has_rival = np.zeros_like(found)
    np.logical_or.at(has_rival, own, found[rival])
    instead: Bools = has_rival & ~found
    return instead
