"""What differs between two states of a reviewed corpus."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from corefviz.model import Partition, Span, entity_numbers
from corefviz.reliability.spans import Words

_LARGE_ENTITY = 10
"""An entity of so many mentions is shown by its name."""
_LEAST_SHARE_NAMED = 0.03
"""A name that a smaller share of them has is a stray, and would mislead."""
_LEAST_MOVED_TOGETHER = 3
"""So many mentions that enter or leave such an entity together are shown as one change."""


@dataclass(frozen=True)
class Change:
    document: str
    mention: Span
    kind: Literal["linked", "unlinked", "added", "removed"]
    antecedent: Span | None = None
    """The first mention of those that it has joined, or else of those that it has left."""
    count: int = 1
    """The mentions that changed together. If they are several, `mention` names them."""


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


def large_entities_first(
    found: Iterable[Change],
    before: Mapping[str, Partition],
    after: Mapping[str, Partition],
    words_of: Callable[[str], Words],
) -> list[Change]:
    """Changes to large entities come first, the largest first, and name the entities."""
    numbers = cache(lambda label: (entity_numbers(before[label]), entity_numbers(after[label])))
    moves: dict[tuple[str, int | None, int | None], list[Change]] = defaultdict(list)
    for change in found:
        old, new = numbers(change.document)
        moves[change.document, old.get(change.mention), new.get(change.mention)].append(change)
    large, small = list[Change](), list[Change]()
    for (label, was, now), own in moves.items():
        left = () if was is None else before[label][was]
        joined = () if now is None else after[label][now]
        if max(len(left), len(joined)) < _LARGE_ENTITY:
            small += own
            continue
        words, moved = words_of(label), [change.mention for change in own]
        stayed, met = (sorted(set(entity).difference(moved)) for entity in (left, joined))
        whole = Change(label, moved[0], "added" if joined else "removed")
        if joined and (met or stayed):
            other = _name(met or stayed, words)
            whole = Change(label, moved[0], "linked" if met else "unlinked", other)
        if len(moved) >= _LEAST_MOVED_TOGETHER:
            large.append(replace(whole, mention=_name(moved, words), count=len(moved)))
        else:
            large += (replace(whole, mention=span) for span in moved)
    return [*sorted(large, key=lambda change: -change.count), *small]


def _name(spans: Sequence[Span], words: Words) -> Span:
    """The shortest mention with their commonest name, or else one with their commonest words."""
    phrases = {span: words.phrase(span) for span in spans}
    names = Counter(filter(None, (phrase.name for phrase in phrases.values())))
    [(name, count)] = names.most_common(1) or [("", 0)]
    if count >= _LEAST_SHARE_NAMED * len(spans):
        return min((s for s in spans if phrases[s].name == name), key=lambda s: s[1] - s[0])
    [(commonest, _)] = Counter(phrases.values()).most_common(1)
    return next(span for span in spans if phrases[span] == commonest)


def _successors(old: Mapping[Span, int], new: Mapping[Span, int]) -> dict[int, int]:
    """Each old entity that lives on in a new one. The largest overlaps choose first."""
    overlaps = Counter((old[span], new[span]) for span in sorted(old.keys() & new.keys()))
    successors, taken = {}, set()
    for (was, now), _ in overlaps.most_common():
        if was not in successors and now not in taken:
            successors[was] = now
            taken.add(now)
    return successors
