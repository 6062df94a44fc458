"""Removing doubtful mentions once the search has stopped."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from corefviz.ensemble.settings import MergeSettings
from corefviz.model import Entity, Partition, Span, make_partition

Rule = Literal["lone", "nested", "singleton"]


@dataclass(frozen=True)
class Removal:
    mention: Span
    rule: Rule
    popular_partners: int | None = None
    """For a lone mention: how many popular mentions its own system links it to."""
    kept_instead: Span | None = None
    """For a nested mention: the one that stays."""


class CleanUp:
    """A mention is lone if one system found it, and popular if several did."""

    def __init__(self, systems: Sequence[Partition], settings: MergeSettings) -> None:
        groups = [group for system in systems for group in system]
        self._popularity = Counter(span for group in groups for span in group)
        self._rules = rules_in_force(settings)
        self._lone = list(self._lone_removals(groups, settings))
        self._nested_with = _nested_pairs(self._popularity)

    def stages(self, partition: Partition) -> Iterator[tuple[Rule, list[Removal], Partition]]:
        """Each rule in force, what it removes, and what is left."""
        steps = {"lone": self._lone_in, "nested": self._nested_in, "singleton": _singletons_in}
        for rule in self._rules:
            removed = sorted(steps[rule](partition), key=lambda removal: removal.mention)
            partition = _without(partition, removed)
            yield rule, removed, partition

    def apply(self, partition: Partition) -> tuple[Partition, tuple[Removal, ...]]:
        """The cleaned partition, and the removals in the order of the rules."""
        stages = list(self.stages(partition))
        removals = tuple(removal for _, removed, _ in stages for removal in removed)
        return stages[-1][2] if stages else partition, removals

    def _lone_removals(self, groups: list[Entity], settings: MergeSettings) -> Iterable[Removal]:
        for group in groups:
            lone = [span for span in group if self._popularity[span] == 1]
            popular = len(group) - len(lone)
            if popular != 1 or settings.lone == "remove":
                yield from (Removal(span, "lone", popular_partners=popular) for span in lone)

    def _lone_in(self, _: Partition) -> Iterable[Removal]:
        return self._lone

    def _nested_in(self, partition: Partition) -> Iterable[Removal]:
        """Best first, a mention stays unless it is nested with one that has stayed."""
        for entity in partition:
            kept: set[Span] = set()
            for span in sorted((s for s in entity if s in self._nested_with), key=self._rank):
                if rivals := kept.intersection(self._nested_with[span]):
                    yield Removal(span, "nested", kept_instead=min(rivals, key=self._rank))
                else:
                    kept.add(span)

    def _rank(self, span: Span) -> tuple[int, int, int]:
        return -self._popularity[span], span[1] - span[0], span[0]


def rules_in_force(settings: MergeSettings) -> list[Rule]:
    choices: dict[Rule, str] = {
        "lone": settings.lone,
        "nested": settings.nested,
        "singleton": settings.singletons,
    }
    return [rule for rule, choice in choices.items() if choice != "keep"]


def _without(partition: Partition, removals: Iterable[Removal]) -> Partition:
    gone = {removal.mention for removal in removals}
    return make_partition([span for span in entity if span not in gone] for entity in partition)


def _singletons_in(partition: Partition) -> Iterable[Removal]:
    return (Removal(entity[0], "singleton") for entity in partition if len(entity) == 1)


def _nested_pairs(spans: Iterable[Span]) -> dict[Span, list[Span]]:
    """For each span, those that contain it or lie inside it."""
    nested: dict[Span, list[Span]] = {}
    around: list[Span] = []
    for span in sorted(spans, key=lambda s: (s[0], -s[1])):
        around = [outer for outer in around if outer[1] >= span[0]]
        for outer in around:
            if outer[1] >= span[1]:
                nested.setdefault(span, []).append(outer)
                nested.setdefault(outer, []).append(span)
        around.append(span)
    return nested
