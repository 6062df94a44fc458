"""What differs between two states of a reviewed corpus, mention by mention."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from corefviz.model import Partition, Span, entity_numbers


@dataclass(frozen=True)
class Change:
    document: str
    mention: Span
    kind: Literal["linked", "unlinked", "added", "removed"]
    antecedent: Span | None = None
    """The first mention of those that it has joined, or else of those that it has left."""


def changes(before: Mapping[str, Partition], after: Mapping[str, Partition]) -> Iterator[Change]:
    """When entities split or join, the larger part stays, and each mention of the other changes."""
    for label, partition in after.items():
        gone = tuple(sorted(set(before[label]).difference(partition)))
        come = tuple(sorted(set(partition).difference(before[label])))
        old, new = entity_numbers(gone), entity_numbers(come)
        successors = _successors(old, new)
        for span in sorted(old.keys() | new.keys()):
            was, now = old.get(span), new.get(span)
            if now is None:
                yield Change(label, span, "removed")
            elif was is None:
                first = come[now][0] if come[now][0] != span else None
                stayed = (each for each in come[now] if each in old)
                joined = next(stayed, first)
                yield Change(label, span, "linked" if joined else "added", joined)
            elif successors.get(was) != now:
                joined = next((each for each in come[now] if old.get(each, was) != was), None)
                left = next((each for each in gone[was] if new.get(each) != now), None)
                yield Change(label, span, "linked" if joined else "unlinked", joined or left)


def _successors(old: Mapping[Span, int], new: Mapping[Span, int]) -> dict[int, int]:
    """Each old entity that lives on in a new one. The largest overlaps choose first."""
    overlaps = Counter((old[span], new[span]) for span in sorted(old.keys() & new.keys()))
    successors, taken = {}, set()
    for (was, now), _ in overlaps.most_common():
        if was not in successors and now not in taken:
            successors[was] = now
            taken.add(now)
    return successors
