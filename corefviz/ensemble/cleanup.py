"""Removing doubtful mentions once the search has stopped."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, filterfalse
from operator import attrgetter

from corefviz.ensemble.settings import MergeSettings
from corefviz.model import Entity, Partition, Shaped, Span, lies_within


@dataclass(frozen=True)
class Rule:
    """One rule of a clean-up, as screen and print tell it."""

    name: str
    title: str
    """The mentions that it removes."""
    explanation: str
    reason: str = ""
    """Follows a removed mention. It may hold `{finder}`, the first system that has the mention,
    and one of `{partners}`, `{instead}` and `{support}`, which come from the `Removal`."""


_SINGLETONS = Rule(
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
    """Applies those of a method's rules that the settings leave in force."""

    def __init__(
        self,
        settings: MergeSettings,
        removers: Mapping[str, Remover],
        variants: Mapping[Span, Span] | None = None,
    ) -> None:
        """`removers` are by the name of their rule."""
        known = {**removers, _SINGLETONS.name: _singletons_in}
        self.rules = rules_in_force(settings)
        self.variants = variants or {}
        """For each span that only differs from a mention in its boundaries, that mention."""
        self._removers = {rule: known[rule.name] for rule in self.rules}

    def stages(self, partition: Partition) -> Iterator[tuple[Rule, list[Removal], Partition]]:
        """Each rule in force, what it removes, and what is left."""
        for rule, remover in self._removers.items():
            removed = sorted(remover(partition), key=attrgetter("mention"))
            partition = _without(partition, removed)
            yield rule, removed, partition

    def apply(self, partition: Partition) -> tuple[Partition, tuple[Removal, ...]]:
        """The cleaned partition, and the removals in the order of the rules."""
        stages = list(self.stages(partition))
        removals = tuple(removal for _, removed, _ in stages for removal in removed)
        return stages[-1][2] if stages else partition, removals


def rules_in_force(settings: MergeSettings) -> list[Rule]:
    own = settings.entry.combiner.describe(settings).rules
    return [*own, *[_SINGLETONS] * (settings.singletons == "drop")]


def always(removals: Iterable[Removal]) -> Remover:
    """A rule that does not depend on the merges."""
    return partial(_listed, tuple(removals))


def if_alone(removals: Iterable[Removal]) -> Remover:
    """A rule that spares the mentions that were merged."""
    return partial(_listed_and_alone, {removal.mention: removal for removal in removals})


def papers_clean_up(systems: Sequence[Partition], settings: MergeSettings) -> CleanUp:
    """A mention is lone if one system found it, and popular if several did."""
    groups = [group for system in systems for group in system]
    popularity = Counter(chain.from_iterable(groups))
    lone = always(_lone_removals(groups, popularity, settings))
    nested = partial(_nested_in, _nested_pairs(popularity), popularity)
    return CleanUp(settings, {"lone": lone, "nested": nested})


def _listed(removals: Iterable[Removal], _: Partition) -> Iterable[Removal]:
    return removals


def _listed_and_alone(removals: Mapping[Span, Removal], partition: Partition) -> Iterable[Removal]:
    return (removals[e[0]] for e in partition if len(e) == 1 and e[0] in removals)


def _lone_removals(
    groups: list[Entity], popularity: Counter[Span], settings: MergeSettings
) -> Iterable[Removal]:
    found_once = {span for span, count in popularity.items() if count == 1}
    for group in filterfalse(found_once.isdisjoint, groups):
        lone = [span for span in group if span in found_once]
        popular = len(group) - len(lone)
        if popular != 1 or settings.lone == "remove":
            yield from (Removal(span, "lone", popular_partners=popular) for span in lone)


def _nested_in(
    nested_with: Mapping[Span, list[Span]], popularity: Counter[Span], partition: Partition
) -> Iterable[Removal]:
    """Best first, a mention stays unless it is nested with one that has stayed."""

    def rank(span: Span) -> tuple[int, int, int]:
        return -popularity[span], span[1] - span[0], span[0]

    for entity in partition:
        if len(entity) == 1 or len(nested := nested_with.keys() & entity) < 2:
            continue
        kept = set[Span]()
        for span in sorted((s for s in nested if not nested.isdisjoint(nested_with[s])), key=rank):
            if rivals := kept.intersection(nested_with[span]):
                yield Removal(span, "nested", kept_instead=min(rivals, key=rank))
            else:
                kept.add(span)


def _without(partition: Partition, removals: Iterable[Removal]) -> Partition:
    if not (gone := {removal.mention for removal in removals}):
        return partition
    left = (
        entity if gone.isdisjoint(entity) else tuple(filterfalse(gone.__contains__, entity))
        for entity in partition
    )
    return tuple(sorted(filter(None, left)))


def _singletons_in(partition: Partition) -> Iterable[Removal]:
    return (Removal(entity[0], _SINGLETONS.name) for entity in partition if len(entity) == 1)


def _nested_pairs(spans: Iterable[Span]) -> dict[Span, list[Span]]:
    """For each span, those that contain it or lie inside it."""
    nested: dict[Span, list[Span]] = {}
    around: list[Span] = []
    for span in sorted(spans, key=lambda s: (s[0], -s[1])):
        around = [outer for outer in around if outer[1] >= span[0]]
        for outer in around:
            if outer[1] >= span[1] and _are_nested(span, outer):
                nested.setdefault(span, []).append(outer)
                nested.setdefault(outer, []).append(span)
        around.append(span)
    return nested


def _are_nested(one: Span, other: Span) -> bool:
    """Given that the ends of one lie within the other's."""
    if not (isinstance(one, Shaped) or isinstance(other, Shaped)):
        return True
    return lies_within(one, other) or lies_within(other, one)
