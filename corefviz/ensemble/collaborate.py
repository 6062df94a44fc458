"""Collaborative partitioning of one document, with a trace or for its result alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

import numpy as np

from corefviz.ensemble.cleanup import papers_clean_up
from corefviz.ensemble.entities import EntityPairs, Floats, pair_of
from corefviz.ensemble.mentions import MentionTable
from corefviz.ensemble.search import BestCandidates, Search
from corefviz.ensemble.settings import NO_CHANGE, MergeSettings
from corefviz.ensemble.small_search import SmallSearch, is_small
from corefviz.ensemble.trace import RUNNERS_UP, Merge, Outcome, Step, Trace, outcomes_of
from corefviz.model import Partition


def merge_partitions(
    systems: Sequence[Partition], settings: MergeSettings, thresholds: Sequence[float]
) -> list[Outcome]:
    """The same results as `trace_merges(...).outcome`, without the work of explaining them."""
    table = MentionTable(systems)
    steps: Iterable[Step | Merge]
    if is_small(table, settings):
        steps = SmallSearch(table, settings, explains=False)
    else:
        search = Search(systems, settings)
        steps = (search.as_step(winner) for winner, _ in search)
    return outcomes_of(table.spans, steps, papers_clean_up(systems, settings), thresholds)


def trace_merges(
    systems: Sequence[Partition], names: Sequence[str], settings: MergeSettings
) -> Trace:
    table = MentionTable(systems)
    if is_small(table, settings):
        merges = cast(tuple[Merge, ...], tuple(SmallSearch(table, settings, explains=True)))
    else:
        search = Search(systems, settings, RUNNERS_UP)
        choices = list(search)
        merges = tuple(_explain(search, choices)) if choices else ()
    spans, clean_up = tuple(table.spans), papers_clean_up(systems, settings)
    return Trace(tuple(names), tuple(systems), settings, spans, merges, clean_up)


def _explain(search: Search, choices: list[BestCandidates]) -> Iterator[Merge]:
    """Replay the merges for each winner's exact changes; the search mostly knew only signs."""
    similarities, voting = search.start()
    entities, spans = similarities.entities, search.table.spans
    scored_after = [
        entities.formed_at(max(winner.left, winner.right))
        if search.settings.votes == "cached"
        else step
        for step, (winner, _) in enumerate(choices)
    ]
    scored_early = defaultdict(list)
    for step, moment in enumerate(scored_after):
        if moment < step:
            scored_early[moment].append(step)
    early_changes: dict[int, Floats] = {}

    before = similarities.current()
    for step, (winner, runners_up) in enumerate(choices):
        if due := scored_early.pop(step, None):
            winners = [choices[later].winner for later in due]
            pairs = EntityPairs.join([pair_of(entities, w.left, w.right) for w in winners])
            early_changes |= zip(due, similarities.exact(pairs).T[:, :, None], strict=True)
        pair = pair_of(entities, winner.left, winner.right)
        similarities.merge([winner.left, winner.right])
        after = similarities.current()
        changes = early_changes.pop(step) if step in early_changes else after - before
        before = after
        changes = np.where(abs(changes) > NO_CHANGE, changes, 0.0)
        yield Merge(
            spans[winner.left_first],
            spans[winner.right_first],
            winner.total,
            search.as_votes(entities, pair, voting.votes(changes, voting.present(pair)), changes),
            within_block=not winner.across_blocks,
            scored_after=scored_after[step],
            runners_up=tuple(map(search.as_step, runners_up)),
        )
