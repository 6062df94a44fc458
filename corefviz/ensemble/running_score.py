"""MELA of a series of responses, each of which shares most entities with the one before."""

from collections import Counter
from collections.abc import Iterable
from math import fsum

from corefviz.metrics.counts import Counts
from corefviz.metrics.matching import UNMATCHED, Matching
from corefviz.metrics.mention_matching import comparable
from corefviz.metrics.scores import score_counts
from corefviz.model import (
    Entity,
    Key,
    Partition,
    Singletons,
    apply_singleton_policy,
    entity_numbers,
)

_SCALE = 2**128
"""A term times this is a whole number, so sums of those never drift."""


class RunningMela:
    """Gives the scorer's results, but counts only the entities that have changed."""

    def __init__(self, key: Partition, singletons: Singletons, most_entities: int) -> None:
        self._key, key = key, apply_singleton_policy(key, singletons)
        self._singletons = singletons
        self._in_key = entity_numbers(key)
        self._key_sizes = list(map(len, key))
        self._matching = Matching(len(key) + most_entities)
        self._free_nodes = list(range(len(key), len(key) + most_entities))
        self._entities: set[Entity] = set()
        self._nodes: dict[Entity, int] = {}
        self._terms: dict[int, tuple[int, int, int]] = {}
        """Each entity's right links, and its scaled parts of B³'s recall and precision."""
        self._links = self._recall = self._precision = 0

    def score(self, response: Partition) -> float:
        # Between two sets, no entity is hashed again.
        earlier, self._entities = self._entities, set(self._comparable(response))
        self._remove(earlier - self._entities)
        for entity in self._entities - earlier:
            self._add(entity)
        return score_counts([self._counts()], "mela").f1

    def _comparable(self, response: Partition) -> Partition:
        if isinstance(self._key, Key):
            return comparable(self._key, response, self._singletons)[1]
        return apply_singleton_policy(response, self._singletons)

    def _remove(self, entities: Iterable[Entity]) -> None:
        # The unmatched go first, or each would inherit the match of the one before.
        nodes = map(self._nodes.pop, entities)
        for node in sorted(nodes, key=self._matching.mate.__getitem__):
            self._matching.remove(node)
            self._count(-1, *self._terms.pop(node))
            self._free_nodes.append(node)

    def _add(self, entity: Entity) -> None:
        node = self._nodes[entity] = self._free_nodes.pop()
        counts = Counter(map(self._in_key.get, entity))
        shared = {k: count for k, count in counts.items() if k is not None}
        size, key_sizes, recall, precision = len(entity), self._key_sizes, 0, 0
        for k, count in shared.items():
            recall += int(count * count / key_sizes[k] * _SCALE)
            precision += int(count * count / size * _SCALE)
        self._terms[node] = size - counts[None] - len(shared), recall, precision
        self._count(1, *self._terms[node])
        self._matching.add(node, {k: 2 * c / (key_sizes[k] + size) for k, c in shared.items()})

    def _count(self, sign: int, links: int, recall: int, precision: int) -> None:
        self._links += sign * links
        self._recall += sign * recall
        self._precision += sign * precision

    def _counts(self) -> dict[str, Counts]:
        key_mentions, key_entities = len(self._in_key), len(self._key_sizes)
        mentions, entities = sum(map(len, self._nodes)), len(self._nodes)
        links, recall, precision = self._links, self._recall / _SCALE, self._precision / _SCALE
        mates = zip(self._matching.edges, self._matching.mate[:key_entities], strict=False)
        aligned = fsum(edges[mate] for edges, mate in mates if mate != UNMATCHED)
        return {
            "muc": Counts(links, key_mentions - key_entities, links, mentions - entities),
            "bcub": Counts(recall, key_mentions, precision, mentions),
            "ceafe": Counts(aligned, key_entities, aligned, entities),
        }
