"""Imitated resolvers: a real ranker, with a noisy glimpse of the key.

So their errors fall where real ones do. The noise is shared in part by all systems, in part by a
family, and in part by none.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr

from benchmarks.ensembles.passages import BOUNDARY_ERRORS
from corefviz.model import make_partition
from corefviz.resolvers.syntax import Kind

NARROW_SCHEME = (Kind.BARE, Kind.BARE_PLURAL, Kind.INDEFINITE, Kind.QUANTITY, Kind.CLAUSE)
"""The kinds that OntoNotes seldom lets refer back."""


@dataclass(frozen=True)
class Imitation:
    seeds: tuple[int, int, int]
    """Of the noise of all systems, of its family, and its own."""
    mixture: tuple[float, float, float]
    """The part of each in its noise."""
    ranker: int
    insight: float
    """What the key adds to a right link's score, and takes from a wrong one's."""
    noise: float
    eagerness: tuple[float, ...]
    """Added to the scores of each kind of mention."""
    missed: float
    spurious: float
    misplaced: float
    boundary_error: int | None
    """The one kind that it makes, if it follows another convention."""
    writes_singletons: bool

    def resolve(self, passage, entity, number):
        """`entity` is the key's, under its scheme; `number` tells the passages apart."""
        streams = [np.random.default_rng([seed, number]) for seed in self.seeds]

        def draw(*shape):
            parts = zip(np.sqrt(self.mixture), streams, strict=True)
            return sum(part * own.standard_normal(shape, dtype=np.float32) for part, own in parts)

        count, candidates = len(entity), passage.candidates
        hardness = np.where(
            passage.kind < Kind.NAME, 0.3, np.where(passage.kind >= Kind.BARE, 1.4, 1)
        )
        luck = ndtr(draw(count))
        is_found = np.where(entity >= 0, luck >= self.missed * hardness, luck < self.spurious)
        is_right = (entity[candidates] == entity[:, None]) & (entity >= 0)[:, None]
        insight = self.insight * np.maximum(1 + 0.9 * draw(count, 1), 0)
        scores = passage.scores[self.ranker] + insight * np.where(is_right, 1, -0.7)
        scores += self.noise * (draw(*candidates.shape) + draw(count, 1))
        scores += np.take(self.eagerness, passage.kind)[:, None]
        scores[(candidates < 0) | ~is_found[candidates]] = -np.inf
        best = np.where(scores.max(axis=1) > 0, candidates[range(count), scores.argmax(axis=1)], -1)
        is_misplaced = ndtr(draw(count)) < self.misplaced * hardness
        errors = np.minimum(ndtr(draw(count)) * BOUNDARY_ERRORS, BOUNDARY_ERRORS - 1).astype(int)
        if self.boundary_error is not None:
            errors[:] = self.boundary_error
        firsts, groups = {}, {}
        for span in np.flatnonzero(is_found).tolist():
            firsts[span] = firsts.get(best[span], span)
            place = passage.misplaced[span][errors[span]] if is_misplaced[span] else None
            groups.setdefault(place or passage.spans[span], firsts[span])
        entities = partition_of(groups)
        return entities if self.writes_singletons else tuple(e for e in entities if len(e) > 1)

    def variation(self, random):
        """The same resolver, with other settings or trained again."""
        own = random.uniform(0.01, 0.2)
        common = self.mixture[0] * (1 - own)
        return replace(
            self,
            seeds=(*self.seeds[:2], random.integers(2**31)),
            mixture=(common, 1 - own - common, own),
            eagerness=tuple(np.add(self.eagerness, random.normal(0, 0.4))),
        )


def partition_of(groups):
    entities = {}
    for span, group in groups.items():
        entities.setdefault(group, []).append(span)
    return make_partition(entities.values())


def inexact_copy(partition, dropped, moved, random):
    """Without some of its mentions, and with some in another entity."""
    groups = {}
    for number, entity in enumerate(partition):
        for span in entity:
            if (luck := random.random()) >= dropped:
                is_moved = luck < dropped + moved
                groups[span] = random.integers(len(partition)) if is_moved else number
    return partition_of(groups)


def random_system(spans, random):
    return partition_of({span: random.integers(1 + len(spans) // 4) for span in sorted(spans)})
