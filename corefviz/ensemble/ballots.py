"""The votes on any pair of entities at any step, which a trace does not hold."""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum

from corefviz.ensemble.combiner import Tally
from corefviz.ensemble.settings import TOTAL_DECIMALS
from corefviz.ensemble.trace import Merge, Trace, Vote
from corefviz.model import Entity, Span, entity_numbers


def tally(trace: Trace, step: int, one: Span, other: Span) -> Tally:
    """The votes on merging these mentions' entities after `step` merges."""
    left, right = (e for e in trace.partition(step) if one in e or other in e)
    return trace.settings.entry.combiner.tally(trace, step, left, right)


def stances(trace: Trace, left: Entity, right: Entity) -> tuple[Vote, ...]:
    """What each system makes of two sets of mentions, as votes without values."""
    sides = (
        [{own[m] for m in side if m in own} for side in (left, right)]
        for own in map(entity_numbers, trace.systems)
    )
    return tuple(Vote(0.0, 0.0, bool(a & b), bool(a), bool(b)) for a, b in sides)


def tally_of(
    trace: Trace,
    left: Entity,
    right: Entity,
    values: Sequence[float],
    witness: tuple[Span, Span] | None = None,
) -> Tally:
    """For a method whose candidates are the pairs that some system links."""
    held = stances(trace, *((witness[:1], witness[1:]) if witness else (left, right)))
    votes = tuple(replace(vote, value=value) for vote, value in zip(held, values, strict=True))
    total = fsum(values) if trace.settings.is_continuous else round(fsum(values), TOTAL_DECIMALS)
    merge = Merge(left[0], right[0], total, votes, runners_up=(), witness=witness)
    return Tally(merge, any(vote.links for vote in votes))


def tally_in_trace(trace: Trace, step: int, left: Entity, right: Entity) -> Tally:
    """For a method whose candidates are just the links that its trace holds."""
    ours, theirs = set(left), set(right)
    for merge in trace.merges[step:]:
        one, other = merge.named_by
        if one in theirs and other in ours:
            votes = tuple(map(Vote.mirrored, merge.votes))
            merge = replace(merge, witness=(other, one), votes=votes)
        elif one not in ours or other not in theirs:
            continue
        return Tally(replace(merge, left=left[0], right=right[0], runners_up=()), True)
    merge = Merge(left[0], right[0], 0.0, stances(trace, left, right), runners_up=())
    return Tally(merge, is_candidate=False, is_scored=False)
