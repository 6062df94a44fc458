"""What differs between two states of a reviewed corpus, mention by mention."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from corefviz.model import Partition, Span, entity_numbers


@dataclass(frozen=True)
class Change:
    document: str
    mention: Span
    kind: Literal["linked", "unlinked", "added", "removed"]
    antecedent: Span | None = None
    """The new one if it was linked, and the old one if it was unlinked."""


def changes(before: Mapping[str, Partition], after: Mapping[str, Partition]) -> Iterator[Change]:
    """A mention has not changed just because another has come between it and its antecedent."""
    for label, partition in after.items():
        gone, come = (
            set(before[label]).difference(partition),
            set(partition).difference(before[label]),
        )
        (old, old_links), (new, new_links) = _read(tuple(gone)), _read(tuple(come))
        for span in sorted(old.keys() | new.keys()):
            was, now = old_links.get(span), new_links.get(span)
            if span not in new:
                yield Change(label, span, "removed")
            elif (was and new.get(was) == new[span]) or (
                now and span in old and old.get(now) == old[span]
            ):
                continue
            elif now or was:
                yield Change(label, span, "linked" if now else "unlinked", now or was)
            elif span not in old:
                yield Change(label, span, "added")


def _read(partition: Partition) -> tuple[dict[Span, int], dict[Span, Span]]:
    links = {later: earlier for entity in partition for earlier, later in pairwise(entity)}
    return entity_numbers(partition), links
