"""Query by committee: copies of the learner that each saw part of the labels."""

from math import ceil
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from corefviz.resolvers.pair_model import PairModel, Rows

SHARE_OF_LABELS = 0.66


class Committee:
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
