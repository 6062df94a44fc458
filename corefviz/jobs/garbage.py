"""Python's collector of cycles, in processes that are ours alone."""

import gc

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def collect_seldom() -> None:
    """Mentions are millions of small tuples without cycles, and it would go through them all."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
