"""The links that a learned resolver chooses among, and their labels for training."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Partition, Span, entity_numbers

WINDOW = 100


@dataclass(frozen=True)
class Links:
    """Pairs of mention numbers, sorted by anaphor and then from its nearest antecedent back."""

    anaphor: NDArray[np.int32]
    antecedent: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.anaphor)


def candidate_links(mention_count: int, window: int = WINDOW) -> Links:
    """Pair each mention with the `window` mentions before it."""
    anaphor, skipped = np.nonzero(np.arange(mention_count)[:, None] > np.arange(window))
    return Links(anaphor.astype(np.int32), (anaphor - skipped - 1).astype(np.int32))


def link_labels(spans: Sequence[Span], links: Links, key: Partition) -> NDArray[np.bool_]:
    """Whether the key puts each link's two mentions in one entity."""
    numbers = entity_numbers(key)
    entity = np.array([numbers[span] for span in spans], dtype=np.int32)
    return np.equal(entity[links.anaphor], entity[links.antecedent])
