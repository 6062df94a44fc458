"""Collaborative partitioning of one document, with a trace or for its result alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from corefviz.ensemble.cleanup import CleanUp
from corefviz.ensemble.entities import Floats, Pairs, pair_of
from corefviz.ensemble.search import Choice, Search
from corefviz.ensemble.settings import NO_CHANGE, MergeSettings
from corefviz.ensemble.trace import Merge, Outcome, Step, Trace, Vote, outcomes_of
from corefviz.model import Partition

RUNNERS_UP = 3


def merge_partitions(
    systems: Sequence[Partition], settings: MergeSettings, thresholds: Sequence[float]
) -> list[Outcome]:
    """The same results as `trace_merges(...).outcome`, without the work of explaining them."""
    search = Search(systems, settings)
    spans = search.table.spans
    steps = (Step(spans[w.left_first], spans[w.right_first], w.total) for w, _ in search)
    return outcomes_of(spans, steps, CleanUp(systems, settings), thresholds)


def trace_merges(
    systems: Sequence[Partition], names: Sequence[str], settings: MergeSettings
) -> Trace:
    search = Search(systems, settings, RUNNERS_UP)
    choices = list(search)
    merges = tuple(_explain(search, choices)) if choices else ()
    return Trace(tuple(names), tuple(systems), settings, tuple(search.table.spans), merges)


def _explain(search: Search, choices: list[Choice]) -> Iterator[Merge]:
    """Replay the merges for each winner's exact changes; the search mostly knew only signs."""
    similarities, voting = search.start()
    entities, spans = similarities.entities, search.table.spans
    rows = sorted(range(len(search.order)), key=search.order.__getitem__)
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
            pairs = Pairs.join([pair_of(entities, w.left, w.right) for w in winners])
            early_changes |= zip(due, similarities.exact(pairs).T[:, :, None], strict=True)
        pair = pair_of(entities, winner.left, winner.right)
        similarities.merge([winner.left, winner.right])
        after = similarities.current()
        changes = early_changes.pop(step) if step in early_changes else after - before
        before = after
        columns = (
            voting.votes(changes, voting.present(pair))[:, 0].tolist(),
            [change if abs(change) > NO_CHANGE else 0.0 for change in changes[:, 0].tolist()],
            (pair.shared[:, 0] > 0).tolist(),
            (entities.squares[:, winner.left] > 0).tolist(),
            (entities.squares[:, winner.right] > 0).tolist(),
        )
        votes = list(map(Vote, *columns))
        yield Merge(
            spans[winner.left_first],
            spans[winner.right_first],
            winner.total,
            tuple(votes[row] for row in rows),
            not winner.across_blocks,
            scored_after[step],
            tuple(Step(spans[r.left_first], spans[r.right_first], r.total) for r in runners_up),
        )
