"""What a selection strategy is given, what it returns, and what it declares about itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from corefviz.active.oracle import Oracle
from corefviz.active.pool import Grid, LinkNumbers, Pool
from corefviz.resolvers.linkers.pair_model import PairModel, Rows

SHARE_OF_LABELS = 0.66


class Committee:
    """Copies of the learner, each trained on a part of the labels, for query by committee."""

    def __init__(
        self, learner: Any, rows: Rows, labels: NDArray[np.bool_], size: int, rng: Generator
    ) -> None:
        self.members = []
        for _ in range(size):
            seen = rng.choice(len(labels), ceil(SHARE_OF_LABELS * len(labels)), replace=False)
            seed = int(rng.integers(2**31))
            self.members.append(PairModel(learner, rows[seen], labels[seen], seed))

    def votes(self, rows: Rows) -> NDArray[np.bool_]:
        """A row for each member: whether it takes each link for coreferent."""
        return np.array([member.accepts(rows) for member in self.members])


def vote_entropy(votes: NDArray[np.bool_]) -> NDArray[np.float64]:
    """−Σ s log₂ s over the two classes' shares s of the votes, for each column."""
    share = np.arange(len(votes) + 1) / len(votes)
    term = -share * np.log2(share, out=np.zeros_like(share), where=share > 0)
    # Read from both ends, so that 3 of 10 and 7 of 10 tie exactly.
    entropies: NDArray[np.float64] = np.abs(term + term[::-1])[votes.sum(axis=0)]
    return entropies


@dataclass(frozen=True)
class LabelledPool:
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


@dataclass(frozen=True)
class CurveStyle:
    """How a learning curve is drawn, on screen and in print."""

    short_label: str
    """Short enough to stand beside the line."""
    colour: str
    """A name from the theme's `COLOURS`."""
    dashes: str
    """As SVG gives them; empty for a solid line."""
    legend_place: int


@dataclass(frozen=True, kw_only=True)
class Strategy:
    name: str
    label: str
    select: Callable[[LabelledPool, int], ChosenLinks]
    """Chooses about that many unlabelled links, and draws only from `LabelledPool.rng`."""
    style: CurveStyle
    reason: str
    """Why a question was asked, for someone who has not read the paper.

    The page fills in `{bits}` from the utility, and `{chance}` and `{committee}` from the judge.
    """
    tie_reason: str = ""
    """In place of `reason` when the best utility is 0."""
    learner: str = "tree"
    """Unless the user names one."""
    controls: Mapping[str, CurveStyle] = field(default_factory=dict)
    """Other learners with which a default experiment runs it too."""
    needs_gold: bool = False
    """Only then is it given `LabelledPool.oracle`, and a person cannot label with it."""
    seeds_with_neighborhoods: bool = False
    asks_neighborhoods: bool = False
    """A person is then shown each mention's chosen links as one question."""
    batch_share: Fraction = Fraction(1)
    """Of the usual number of links in a round."""
    is_preselected: bool = False
    """In the Learn tab's form."""
