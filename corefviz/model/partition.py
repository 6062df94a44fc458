"""Mentions, entities and partitions, as sorted tuples: equal partitions compare equal."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Literal, get_args

from corefviz.model.errors import check_choice
from corefviz.model.nodes import Shaped

Span = tuple[int, int]
"""A mention's first and last token, counted from 0 through the whole document.

A zero or a mention with gaps is a `Shaped` one.
"""

Entity = tuple[Span, ...]
Partition = tuple[Entity, ...]

Singletons = Literal["keep", "drop"]
SINGLETON_POLICIES: tuple[Singletons, ...] = get_args(Singletons)


def make_partition(entities: Iterable[Iterable[Sequence[int]]]) -> Partition:
    """Sort mentions, and entities by their first mention. Empty entities vanish."""
    groups: list[Any] = list(map(list, entities))
    if not _are_plain_spans(list(chain.from_iterable(groups))):
        groups = [map(_as_span, spans) for spans in groups]
    return tuple(sorted(filter(None, map(tuple, map(sorted, groups)))))


def _are_plain_spans(spans: list[Sequence[int]]) -> bool:
    """They nearly always are, and these checks are quicker than converting each."""
    return (
        set(map(type, spans)) == {tuple}
        and set(map(len, spans)) == {2}
        and set(map(type, chain.from_iterable(spans))) == {int}
    )


def _as_span(span: Sequence[int]) -> Span:
    first, last = span
    return span if type(span) is Shaped else (int(first), int(last))


def entity_numbers(partition: Partition) -> dict[Span, int]:
    """Each mention's entity, as an index into the partition."""
    return {span: number for number, entity in enumerate(partition) for span in entity}


def apply_singleton_policy(partition: Partition, singletons: Singletons) -> Partition:
    check_choice("singletons", singletons, SINGLETON_POLICIES)
    if singletons == "keep":
        return partition
    return tuple(entity for entity in partition if len(entity) > 1)


def singleton_share(partitions: Iterable[Partition]) -> float:
    """Of all their entities."""
    sizes = [len(entity) for partition in partitions for entity in partition]
    return sizes.count(1) / max(1, len(sizes))


def writes_singletons(partitions: Iterable[Partition]) -> bool:
    """Whether their scheme has singletons: 50 to 80% then, while a few arise in any scheme."""
    return singleton_share(partitions) > 0.25


def in_reading_order(spans: Iterable[Span]) -> tuple[Span, ...]:
    """A phrase precedes the phrases inside it."""
    return tuple(sorted(spans, key=lambda span: (span[0], -span[1])))
