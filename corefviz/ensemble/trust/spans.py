"""The spans that the systems found in one document, and the evidence that each is a mention."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from corefviz.ensemble.entities import Floats, Ints
from corefviz.ensemble.trust.choices import Layout, Options
from corefviz.ensemble.trust.phrases import MISSING, Phrases
from corefviz.model import Partition, Span, entity_numbers

_LENGTH_BINS = (2, 3, 6, 12)
_RIVAL_KINDS = 4
"""A rival shares the span's start or its end, and is longer or shorter."""
SPANS = Layout(votes=2 + 2 * _RIVAL_KINDS, context=4 + len(_LENGTH_BINS))
"""A system found the span; links it; has a rival of some kind instead; has one as well."""
_MOST_RIVALS = 8
"""On either side, among the spans with the same end. It bounds the work on deep nests."""


class Spans:
    def __init__(self, words: Sequence[str], systems: Sequence[Partition]) -> None:
        self.words, self.systems = words, systems
        numbers = [entity_numbers(system) for system in systems]
        self.spans: list[Span] = sorted({span for found in numbers for span in found})
        groups = [[found.get(span, MISSING) for found in numbers] for span in self.spans]
        self.groups: Ints = np.array(groups, dtype=np.int64).reshape(-1, len(systems))
        """By span and system: the system's entity."""
        self.ends: Ints = np.array(self.spans, dtype=np.int64).reshape(-1, 2)
        self.lengths: Ints = self.ends[:, 1] - self.ends[:, 0] + 1

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def places(self) -> dict[Span, int]:
        return {span: place for place, span in enumerate(self.spans)}

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.words, self.spans)

    @cached_property
    def rivals(self) -> tuple[Ints, Ints]:
        """The pairs of spans that share an end, each in both orders."""
        ends = np.where(self.phrases.is_zero[:, None], MISSING, self.ends)
        sides = [neighbours(ends[:, side], _MOST_RIVALS) for side in (0, 1)]
        one, other = np.concatenate(sides, axis=1)
        return np.concatenate([one, other]), np.concatenate([other, one])

    @cached_property
    def options(self) -> Options:
        """Each span chooses between being a mention and not being one."""
        count, found = len(self), self.groups != MISSING
        votes = np.zeros((*found.shape, SPANS.votes))
        votes[..., 0], votes[..., 1] = found, group_sizes(self.groups) > 1
        own, rival = self.rivals
        kind = 2 * (self.ends[own, 0] == self.ends[rival, 0])
        kind += self.lengths[rival] > self.lengths[own]
        pair, system = np.nonzero(found[rival])
        has_both = found[own[pair], system]
        votes[own[pair], system, 2 + _RIVAL_KINDS * has_both + kind[pair]] = np.where(
            has_both, 0.5, 1
        )
        phrases = self.phrases
        context = [
            np.ones(count),
            np.eye(len(_LENGTH_BINS) + 1)[np.digitize(self.lengths, _LENGTH_BINS)],
            phrases.is_pronoun,
            phrases.is_name,
            ~phrases.is_pronoun & (group_sizes(phrases.text[:, None])[:, 0] > 1),
        ]
        votes = votes.reshape(count, found.shape[1] * SPANS.votes)
        features = np.column_stack([votes, *context]).astype(np.float32)
        return Options(features, phrases.edge_columns, np.arange(count), count)


def mention_trust(weights: Floats, system: int) -> float:
    found, linked, *_ = weights[SPANS.columns_of(system)].tolist()
    return float(found + linked)


def neighbours(labels: Ints, reach: int) -> Ints:
    """The pairs of places with the same label that are at most `reach` apart among those places.

    Two rows: the earlier place, and the later. MISSING is nobody's label.
    """
    order = np.argsort(labels, kind="stable")
    order = order[labels[order] != MISSING]
    ordered, padded = labels[order], np.concatenate([labels[order], np.full(reach, MISSING)])
    ahead = np.arange(len(order)) + np.arange(1, reach + 1)[:, None]
    gaps, places = np.nonzero(padded[ahead] == ordered)
    return np.array([order[places], order[places + gaps + 1]])


def predecessors(labels: Ints) -> Ints:
    """For each place, the last one before it with its label, or MISSING."""
    found = np.full(len(labels), MISSING)
    earlier, later = neighbours(labels, 1)
    found[later] = earlier
    return found


def group_sizes(groups: Ints) -> Ints:
    """By span and system: the size of its entity, or 0."""
    sizes = np.zeros_like(groups)
    for system, column in enumerate(groups.T):
        sizes[:, system] = np.bincount(column - MISSING)[column - MISSING]
    return np.where(groups == MISSING, 0, sizes)
