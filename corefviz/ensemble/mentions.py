"""All the systems' mentions of one document, numbered in text order."""

from collections.abc import Sequence
from itertools import accumulate

from corefviz.model import Partition, entity_numbers


class MentionTable:
    """The systems' entities are numbered through all systems, and called groups here.

    That leaves the word entity to the ensemble. A block is a set of mentions with the same
    groups: every system either puts them together or lacks them all.
    """

    def __init__(self, systems: Sequence[Partition]) -> None:
        self.systems = tuple(systems)
        self.numbers = numbers = [entity_numbers(system) for system in systems]
        offsets = [0, *accumulate(map(len, systems))][:-1]
        self.spans = sorted({span for found in numbers for span in found})
        self.group_systems = [k for k, system in enumerate(systems) for _ in system]
        self.groups = [
            tuple(
                offset + found[span]
                for offset, found in zip(offsets, numbers, strict=True)
                if span in found
            )
            for span in self.spans
        ]
        """For each mention, one group from each system that found it."""
        blocks: dict[tuple[int, ...], list[int]] = {}
        for mention, groups in enumerate(self.groups):
            blocks.setdefault(groups, []).append(mention)
        self.blocks = list(blocks.values())

    def finders(self, mention: int) -> list[int]:
        """The systems that found a mention."""
        return [self.group_systems[group] for group in self.groups[mention]]
