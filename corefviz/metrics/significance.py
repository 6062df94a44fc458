"""Is a gain in F1 real? Both tests pair the responses' counts by document, or by topic."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from corefviz.metrics.counts import Counts, Overlaps
from corefviz.metrics.scores import COUNTERS, PARTS
from corefviz.model import Partition, Span
from corefviz.model.arrays import Floats

DocumentCounts = Mapping[str, Counts]

RESAMPLES = 10_000
CONFIDENCE = 0.95
SIGNIFICANCE = 0.05
_TIE = 1e-12
"""Sums of the same counts in another order differ by less."""
_BATCH = 500
"""Resamples held in memory at once."""


def bootstrap_interval(
    ours: Sequence[DocumentCounts],
    theirs: Sequence[DocumentCounts],
    seed: int = 0,
    metric: str = "mela",
) -> tuple[float, float]:
    """The percentile interval of our F1 minus theirs, over documents drawn with replacement."""
    left, right, size = _matrix(ours, metric), _matrix(theirs, metric), len(ours)
    gains = [
        _f1(_sums(draws, left), metric) - _f1(_sums(draws, right), metric)
        for draws in _draws(size, seed)
    ]
    low, high = np.quantile(gains, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return float(low), float(high)


def randomisation_test(
    ours: Sequence[DocumentCounts],
    theirs: Sequence[DocumentCounts],
    seed: int = 0,
    metric: str = "mela",
) -> float:
    """The two-sided p: how often swapping some documents' responses leaves a gap as wide.

    Where there are no more ways to swap than resamples, each is tried once, and p is exact.
    """
    left, right, size = _matrix(ours, metric), _matrix(theirs, metric), len(ours)

    def gaps(swaps: NDArray[np.integer]) -> Floats:
        moved = _sums(swaps, right - left)
        return np.abs(
            _f1(left.sum(axis=0) + moved, metric) - _f1(right.sum(axis=0) - moved, metric)
        )

    bar = gaps(np.zeros((1, size), dtype=np.int64))[0] - _TIE
    if 2**size <= RESAMPLES:
        return float(np.mean(gaps(np.indices([2] * size).reshape(size, -1).T) >= bar))
    random = np.random.default_rng(seed)
    batches = (random.integers(2, size=(_BATCH, size)) for _ in range(RESAMPLES // _BATCH))
    # What was observed counts as one of the swaps, so p is never 0.
    return (1 + sum(int(np.sum(gaps(swaps) >= bar)) for swaps in batches)) / (1 + RESAMPLES)


def counts_by_topic(
    key: Partition,
    response: Partition,
    topic_of: Callable[[Span], int],
    whole: DocumentCounts,
    size: int,
) -> list[DocumentCounts]:
    """They add up to the `whole`. An entity counts in the topic that has most of its mentions.

    What is no sum over entities, as CEAF's pairing across topics is not, is shared in proportion.
    """
    sides = []
    for one, other in (key, response), (response, key):
        topics = [Counter(map(topic_of, entity)).most_common(1)[0][0] for entity in one]
        sides.append(Overlaps.between(one, other).of_key_entities(topics))
    found: list[dict[str, Counts]] = [{} for _ in range(size)]
    for name in whole.keys() & COUNTERS.keys():
        parts = np.zeros((size, 4))
        for column, side in zip((0, 2), sides, strict=True):
            for topic, overlaps in side.items():
                parts[topic, column : column + 2] = COUNTERS[name](overlaps)[:2]
        sums = parts.sum(axis=0)
        shares = np.divide(parts, sums, out=np.full_like(parts, 1 / size), where=sums != 0)
        for own, row in zip(found, (shares * whole[name]).tolist(), strict=True):
            own[name] = Counts(*row)
    return list(found)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) step-down correction, in the order given."""
    corrected, floor = list(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[place] = floor = max(floor, min(1.0, (len(p_values) - rank) * p_values[place]))
    return corrected


def fewest_documents(tests: int, level: float) -> int:
    """With fewer, no corrected p can fall below the level: n documents give at best 2/2ⁿ."""
    return int(2 * tests / level).bit_length()


@lru_cache(1)
def _draws(size: int, seed: int) -> list[NDArray[np.uint8]]:
    """How often each document is drawn. All the intervals of a table share these."""
    random, chances = np.random.default_rng(seed), np.full(size, 1 / size)
    batches = range(RESAMPLES // _BATCH)
    return [random.multinomial(size, chances, _BATCH).astype(np.uint8) for _ in batches]


def _matrix(documents: Sequence[DocumentCounts], metric: str) -> Floats:
    """By document, metric and count."""
    return np.array([[document[part] for part in PARTS[metric]] for document in documents], float)


def _sums(weights: NDArray[np.integer], counts: Floats) -> Floats:
    # Not a matrix product, whose rounding would depend on the number of threads.
    sums: Floats = np.einsum("rd,dmc->rmc", weights.astype(float), counts)
    return sums


def _f1(sums: Floats, metric: str) -> Floats:
    """`score_counts`, for each resample."""
    recall, precision = _ratio(sums[..., 0], sums[..., 1]), _ratio(sums[..., 2], sums[..., 3])
    parts = _ratio(2 * recall * precision, recall + precision)
    if metric == "blanc":
        return _ratio(parts.sum(axis=-1), (sums[..., 1] > 0).sum(axis=-1, dtype=float))
    mean: Floats = parts.mean(axis=-1)
    return mean


def _ratio(numerator: Floats, denominator: Floats) -> Floats:
    ratio: Floats = np.divide(
        numerator, denominator, out=np.zeros_like(numerator), where=denominator != 0
    )
    return ratio
