"""A document with its key, as choices with their right answers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corefviz.ensemble.trust.choices import Labelled
from corefviz.ensemble.trust.evidence import Evidence, Prepared, Voters, within
from corefviz.model import Partition, Span, entity_numbers


@dataclass(frozen=True)
class KeyedDocument:
    evidence: Evidence
    key: Partition

    @cached_property
    def _gold(self) -> dict[Span, int]:
        return entity_numbers(self.key)

    def labelled_spans(self, voters: Voters) -> Labelled:
        spans = self.evidence.spans(voters)
        return spans.options, np.array([span in self._gold for span in spans.spans], dtype=bool)

    def labelled_links(self, prepared: Prepared) -> Labelled:
        spans, mentions, antecedents = prepared
        entity = np.array(
            [self._gold.get(spans.spans[p], -1 - p) for p in mentions.places.tolist()]
        )
        options = antecedents.options
        return options, entity[antecedents.earlier] == entity[options.chooser]

    def excerpt(self, tokens: range) -> "KeyedDocument":
        return KeyedDocument(self.evidence.excerpt(tokens), within(self.key, tokens))
