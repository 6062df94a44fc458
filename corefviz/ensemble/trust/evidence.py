"""All that a method sees of a document."""

from collections.abc import Sequence
from typing import NamedTuple

from corefviz.ensemble.entities import Floats
from corefviz.ensemble.trust.antecedents import Antecedents, find_antecedents
from corefviz.ensemble.trust.spans import Spans
from corefviz.ensemble.trust.variants import MentionVariants, unite_variants
from corefviz.model import Partition, make_partition
from corefviz.model.nodes import shifted

Voters = tuple[int, ...]
"""Some of the systems, by their numbers."""


class Prepared(NamedTuple):
    """A document whose spans have been weighed, and whose links are next."""

    spans: Spans
    mentions: MentionVariants
    antecedents: Antecedents


class Evidence:
    """Every model with the same voters shares its spans."""

    def __init__(self, words: Sequence[str], systems: Sequence[Partition]) -> None:
        self.words, self.systems = words, systems
        self._spans: dict[Voters, Spans] = {}

    def spans(self, voters: Voters) -> Spans:
        if voters not in self._spans:
            self._spans[voters] = Spans(self.words, [self.systems[k] for k in voters])
        return self._spans[voters]

    def prepare(self, voters: Voters, span_weights: Floats) -> Prepared:
        spans = self.spans(voters)
        mentions = unite_variants(spans, spans.options.probabilities(span_weights))
        return Prepared(spans, mentions, find_antecedents(spans, mentions))

    def excerpt(self, tokens: range) -> "Evidence":
        if len(tokens) >= len(self.words):
            return self
        systems = [within(system, tokens) for system in self.systems]
        return Evidence(self.words[tokens.start : tokens.stop], systems)


def within(partition: Partition, tokens: range) -> Partition:
    """The mentions among these tokens, counted from the first of them."""
    start, stop = tokens.start, tokens.stop
    return make_partition(
        [shifted(span, -start) for span in entity if span[0] >= start and span[1] < stop]
        for entity in partition
    )
