"""A document with its key, as choices with their right answers."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from corefviz.ensemble.trust.choices import Labelled
from corefviz.ensemble.trust.evidence import Evidence, Prepared, Voters, within
from corefviz.ensemble.trust.model import Model
from corefviz.metrics.counts import Counts
from corefviz.metrics.scores import count_document
from corefviz.model import Partition, Singletons, Span, entity_numbers


@dataclass(frozen=True)
class KeyedDocument:
    evidence: Evidence
    key: Partition
    _counts: dict[tuple[Partition, Singletons], dict[str, Counts]] = field(
        default_factory=dict, init=False
    )
    _responses: dict[Model, Partition] = field(default_factory=dict, init=False)

    @cached_property
    def _gold(self) -> dict[Span, int]:
        return entity_numbers(self.key)

    def counts(self, response: Partition, singletons: Singletons) -> dict[str, Counts]:
        """For MELA. The folds and the cut-offs often come to the same response."""
        if (found := self._counts.get((response, singletons))) is None:
            found = count_document(self.key, response, singletons, ["mela"])
            self._counts[response, singletons] = found
        return found

    def response(self, model: Model) -> Partition:
        if model not in self._responses:
            judgement = model.judge(self.evidence)
            self._responses[model] = judgement.entities(model.link_cut, model.mention_cut)
        return self._responses[model]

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
