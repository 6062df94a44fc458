"""Collaborative partitioning of one document, with a trace or for its result alone."""

from collections.abc import Sequence

from corefviz.ensemble.cleanup import papers_clean_up
from corefviz.ensemble.search import Search
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Outcome, Trace, outcomes_of
from corefviz.model import Partition


def merge_partitions(
    systems: Sequence[Partition], settings: MergeSettings, thresholds: Sequence[float]
) -> list[Outcome]:
    """The same results as `trace_merges(...).outcome`, without the work of explaining them."""
    search = Search(systems, settings)
    steps = search.steps(min(thresholds))
    return outcomes_of(search.spans, steps, papers_clean_up(systems, settings), thresholds)


def trace_merges(
    systems: Sequence[Partition], names: Sequence[str], settings: MergeSettings
) -> Trace:
    search = Search(systems, settings)
    spans, merges = tuple(search.spans), tuple(search.merges())
    clean_up = papers_clean_up(systems, settings)
    return Trace(tuple(names), tuple(systems), settings, spans, merges, clean_up)
