"""Removing doubtful mentions once the search has stopped."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse
from operator import attrgetter

from corefviz.model import Partition, Span


@dataclass(frozen=True)
class Rule:
    """One rule of a clean-up, with the words that views show for it."""

    name: str
    title: str
    """The mentions that it removes."""
    explanation: str
    reason: str = ""
    """Follows a removed mention. It may hold `{finder}`, the first system that has the mention,
    and one of `{partners}`, `{instead}` and `{support}`, which come from the `Removal`."""


SINGLETONS = Rule(
    "singleton", "singletons", "Entities of one mention are dropped, as the singleton setting asks."
)


@dataclass(frozen=True)
class Removal:
    mention: Span
    rule: str
    popular_partners: int | None = None
    """For a lone mention: how many popular mentions its own system links it to."""
    kept_instead: Span | None = None
    """For a nested mention or a variant: the one that stays."""
    support: float | None = None
    """For a minority mention, its share of the votes; for a doubtful one, its probability."""


Remover = Callable[[Partition], Iterable[Removal]]


class CleanUp:
    """It applies the rules in order."""

    def __init__(
        self,
        rules: Sequence[Rule],
        removers: Mapping[str, Remover],
        variants: Mapping[Span, Span] | None = None,
    ) -> None:
        """`removers` are by the name of their rule, and may include some that are not in force."""
        self.rules = rules
        self.variants = variants or {}
        """For each span that only differs from a mention in its boundaries, that mention."""
        self._removers: dict[str, Remover] = {**removers, SINGLETONS.name: _singletons_in}

    def stages(self, partition: Partition) -> Iterator[tuple[Rule, list[Removal], Partition]]:
        """Each rule in force, what it removes, and what is left."""
        for rule in self.rules:
            removed = sorted(self._removers[rule.name](partition), key=attrgetter("mention"))
            partition = _without(partition, removed)
            yield rule, removed, partition

    def apply(self, partition: Partition) -> tuple[Partition, tuple[Removal, ...]]:
        """The cleaned partition, and the removals in the order of the rules."""
        stages = list(self.stages(partition))
        removals = tuple(removal for _, removed, _ in stages for removal in removed)
        return stages[-1][2] if stages else partition, removals


def always(removals: Iterable[Removal]) -> Remover:
    """A rule that does not depend on the merges."""
    return partial(_listed, tuple(removals))


def _listed(removals: Iterable[Removal], _: Partition) -> Iterable[Removal]:
    return removals


def _without(partition: Partition, removals: Iterable[Removal]) -> Partition:
    if not (gone := {removal.mention for removal in removals}):
        return partition
    left = (
        entity if gone.isdisjoint(entity) else tuple(filterfalse(gone.__contains__, entity))
        for entity in partition
    )
    return tuple(sorted(filter(None, left)))


def _singletons_in(partition: Partition) -> Iterable[Removal]:
    return (Removal(entity[0], SINGLETONS.name) for entity in partition if len(entity) == 1)
