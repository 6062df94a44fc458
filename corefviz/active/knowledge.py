"""All that a strategy is told, and what it answers."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from corefviz.active.committee import Committee
from corefviz.active.oracle import Oracle
from corefviz.active.pool import Grid, LinkNumbers, Pool
from corefviz.resolvers.pair_model import PairModel


@dataclass(frozen=True)
class Knowledge:
    """The pool and the answers so far. Its models depend on these and the seed alone."""

    pool: Pool
    links: LinkNumbers
    answers: NDArray[np.bool_]
    learner: Any
    committee_size: int
    seed: tuple[int, ...]
    oracle: Oracle | None = field(default=None, kw_only=True)
    """Only for a strategy that declares that it needs gold."""

    @cached_property
    def unlabelled(self) -> Grid:
        grid = self.pool.is_link.copy()
        grid.ravel()[self.links] = False
        return grid

    @cached_property
    def model(self) -> PairModel:
        seed = int(self._generator(0).integers(2**31))
        return PairModel(self.learner, self.pool.features(self.links), self.answers, seed)

    @cached_property
    def committee(self) -> Committee:
        rows = self.pool.features(self.links)
        return Committee(self.learner, rows, self.answers, self.committee_size, self._generator(1))

    @cached_property
    def rng(self) -> Generator:
        """For a strategy's draws and ties."""
        return self._generator(2)

    def _generator(self, purpose: int) -> Generator:
        return np.random.default_rng([*self.seed, len(self.links), purpose])


@dataclass(frozen=True)
class ChosenLinks:
    links: LinkNumbers
    """Unlabelled links, the most wanted first. Fewer than asked for, if there are no more."""
    utilities: NDArray[np.float64] | None = None
    """One for each link; in a neighbourhood, the whole neighbourhood's."""
    judge: Committee | PairModel | None = None
    first_neighborhood: LinkNumbers | None = None
    """With any links of it that were labelled before."""


def highest(utilities: NDArray[np.float64], count: int, rng: Generator) -> NDArray[np.intp]:
    """The places of the highest utilities, best first, with ties in random order."""
    if count < len(utilities):
        least = np.partition(utilities, -count)[-count]
        above, level = np.flatnonzero(utilities > least), np.flatnonzero(utilities == least)
        places = np.concatenate([above, rng.choice(level, count - len(above), replace=False)])
    else:
        places = np.arange(len(utilities))
    places = rng.permutation(places)
    return places[np.argsort(-utilities[places], kind="stable")]
