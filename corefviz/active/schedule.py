"""The numbers of labelled links at which rounds end."""

from collections.abc import Iterator

_BATCH_BY_POOL = ((500_000, 500), (20_000, 100), (0, 25))
_ROUNDS_PER_BATCH_SIZE = 40
_GROWTH = 4


def round_end(labelled: int, strategy: str, pool_size: int, batch: int | None) -> int:
    """Where the round that starts with `labelled` links ends."""
    if batch is not None:
        return (labelled // batch + 1) * batch
    size = next(size for least, size in _BATCH_BY_POOL if pool_size >= least)
    if strategy == "antecedent":
        size = size * 2 // 5
    return next(end for end in _growing_rounds(size) if end > labelled)


def _growing_rounds(size: int) -> Iterator[int]:
    """Curves flatten, so later rounds can be larger."""
    end = 0
    while True:
        for _ in range(_ROUNDS_PER_BATCH_SIZE):
            end += size
            yield end
        size *= _GROWTH
