"""The links between each mention and those before it, and the entities that they make."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corefviz.model import Partition, Span, entity_numbers, make_partition
from corefviz.model.arrays import Bools, Floats

WINDOW = 100


@dataclass(frozen=True)
class Links:
    """Pairs of mention numbers, sorted by anaphor and then from its nearest antecedent back."""

    anaphor: NDArray[np.int32]
    antecedent: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.anaphor)


def candidate_links(mention_count: int) -> Links:
    """Pair each mention with the `WINDOW` mentions before it."""
    anaphor, skipped = np.nonzero(np.arange(mention_count)[:, None] > np.arange(WINDOW))
    return Links(anaphor.astype(np.int32), (anaphor - skipped - 1).astype(np.int32))


def link_labels(spans: Sequence[Span], links: Links, key: Partition) -> Bools:
    """Whether the key puts each link's two mentions in one entity."""
    numbers = entity_numbers(key)
    entity = np.array([numbers[span] for span in spans], dtype=np.int32)
    return np.equal(entity[links.anaphor], entity[links.antecedent])


def best_first(spans: Sequence[Span], links: Links, scores: Floats, threshold: float) -> Partition:
    """Join each mention to its best antecedent above the threshold; the nearest wins a tie."""
    passed = np.flatnonzero(scores > threshold)
    worst_first = passed[np.lexsort((links.antecedent[passed], scores[passed]))]
    anaphors, antecedents = links.anaphor[worst_first], links.antecedent[worst_first]
    best = dict(zip(anaphors.tolist(), antecedents.tolist(), strict=True))
    first_mention: list[int] = []
    entities: dict[int, list[Span]] = {}
    for mention, span in enumerate(spans):
        first = first_mention[best[mention]] if mention in best else mention
        first_mention.append(first)
        entities.setdefault(first, []).append(span)
    return make_partition(entities.values())
