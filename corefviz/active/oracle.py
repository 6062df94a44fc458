"""The gold labels of a simulation, and the three ways in which they reach a strategy."""

from functools import cached_property

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from corefviz.active.pool import Grid, LinkNumbers, link_grid, links_of, neighborhood_pool
from corefviz.model import Corpus, in_reading_order
from corefviz.resolvers.links import candidate_links, link_labels

SEED_LINKS = 200
SEED_NEIGHBORHOODS = 20


class Oracle:
    def __init__(self, is_link: Grid, is_coreferent: Grid) -> None:
        self._is_link = is_link
        self._is_coreferent = is_coreferent
        self.link_count = int(is_link.sum())
        self.coreferent_count = int(is_coreferent.sum())

    @classmethod
    def from_key(cls, key: Corpus) -> "Oracle":
        labels, counts = [], []
        for document in key:
            spans = in_reading_order(document.mentions)
            labels.append(link_labels(spans, candidate_links(len(spans)), document.entities))
            counts.append(len(spans))
        is_link = link_grid(counts)
        is_coreferent = np.zeros_like(is_link)
        is_coreferent[is_link] = np.concatenate(labels)
        return cls(is_link, is_coreferent)

    def ask(self, links: LinkNumbers) -> NDArray[np.bool_]:
        return self._is_coreferent.ravel()[links]

    @cached_property
    def gold_npool(self) -> Grid:
        return neighborhood_pool(self._is_coreferent)

    def seed_links(self, rng: Generator) -> LinkNumbers:
        size = min(SEED_LINKS, self.link_count)
        drawn = rng.choice(np.flatnonzero(self._is_link), size, replace=False)
        return self._both_classes_first(drawn, rng)[:size]

    def seed_neighborhoods(self, rng: Generator) -> LinkNumbers:
        anaphors = rng.permutation(np.flatnonzero(self.gold_npool[:, 0]))[:SEED_NEIGHBORHOODS]
        drawn = np.concatenate([links_of(each, self.gold_npool) for each in anaphors.tolist()])
        return self._both_classes_first(drawn, rng)

    def _both_classes_first(self, drawn: LinkNumbers, rng: Generator) -> LinkNumbers:
        """A missing class gets a random link. In front, both survive the smallest budget."""
        front = []
        for label in (True, False):
            found = drawn[self.ask(drawn) == label]
            if not len(found):
                everywhere = np.flatnonzero(self._is_link & (self._is_coreferent == label))
                found = rng.choice(everywhere, 1)
            front.append(found[0])
        return np.concatenate([front, drawn[~np.isin(drawn, front)]])
