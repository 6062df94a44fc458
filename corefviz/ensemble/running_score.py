"""MELA of a series of responses, each of which shares most entities with the one before."""

from collections.abc import Iterable
from itertools import chain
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


class RunningMela:
    """Gives the scorer's results, but counts only the entities that have changed."""

    def __init__(self, key: Partition, singletons: Singletons, most_entities: int) -> None:
        self._key, key = key, apply_singleton_policy(key, singletons)
        self._singletons = singletons
        self._in_key = entity_numbers(key)
        self._key_sizes = list(map(len, key))
        self._matching = Matching(len(key) + most_entities)
        self._free_nodes = list(range(len(key), len(key) + most_entities))
        self._nodes: dict[Entity, int] = {}
        self._links: dict[int, int] = {}
        self._recall_terms: dict[int, list[float]] = {}
        self._precision_terms: dict[int, list[float]] = {}

    def score(self, response: Partition) -> float:
        entities = set(self._comparable(response))
        self._remove(self._nodes.keys() - entities)
        for entity in entities.difference(self._nodes):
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
            del self._links[node], self._recall_terms[node], self._precision_terms[node]
            self._free_nodes.append(node)

    def _add(self, entity: Entity) -> None:
        node = self._nodes[entity] = self._free_nodes.pop()
        shared: dict[int, int] = {}
        for k in map(self._in_key.get, entity):
            if k is not None:
                shared[k] = shared.get(k, 0) + 1
        size, key_sizes = len(entity), self._key_sizes
        self._links[node] = sum(shared.values()) - len(shared)
        self._recall_terms[node] = [c * c / key_sizes[k] for k, c in shared.items()]
        self._precision_terms[node] = [c * c / size for c in shared.values()]
        self._matching.add(node, {k: 2 * c / (key_sizes[k] + size) for k, c in shared.items()})

    def _counts(self) -> dict[str, Counts]:
        key_mentions, key_entities = len(self._in_key), len(self._key_sizes)
        mentions, entities = sum(map(len, self._nodes)), len(self._nodes)
        links = sum(self._links.values())
        recall, precision = (
            fsum(chain.from_iterable(terms.values()))
            for terms in (self._recall_terms, self._precision_terms)
        )
        mates = zip(self._matching.edges, self._matching.mate[:key_entities], strict=False)
        aligned = fsum(edges[mate] for edges, mate in mates if mate != UNMATCHED)
        return {
            "muc": Counts(links, key_mentions - key_entities, links, mentions - entities),
            "bcub": Counts(recall, key_mentions, precision, mentions),
            "ceafe": Counts(aligned, key_entities, aligned, entities),
        }
