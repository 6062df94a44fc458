"""Which documents the paper's search will take long over, judged before it starts."""

from collections.abc import Sequence
from math import inf

from corefviz.ensemble.search import Search
from corefviz.ensemble.settings import MergeSettings
from corefviz.model import Partition

# Each of these is some ten seconds of work.
_MANY_CACHED_VOTES = 2e7
_MANY_REPEATED_VOTES = 3e9
_MANY_KINDS = {"ceafe": 15_000, "mela": 60_000}


def cause_of_wait(systems: Sequence[Partition], settings: MergeSettings) -> str:
    """Empty if there is none."""
    sizes = [len(entity) for system in systems for entity in system]
    is_cached = settings.votes == "cached"
    votes_a_pair = len(systems) * (1 if is_cached else max(sum(map(len, s)) for s in systems))
    many = _MANY_CACHED_VOTES if is_cached else _MANY_REPEATED_VOTES
    many_kinds = _MANY_KINDS.get(settings.metric, inf)
    if sum(sizes) <= many_kinds and sum(n * n for n in sizes) * votes_a_pair <= many:
        return ""
    kinds, pairs = Search(systems, settings).extent()
    if pairs * votes_a_pair > many:
        again = "" if is_cached else f", and {settings.votes} votes go through them at every step"
        return f"the systems propose up to {pairs:,} merges{again}"
    if kinds > many_kinds:
        return "it is very long, and CEAF-e's votes can gather stray mentions in one huge entity"
    return ""
