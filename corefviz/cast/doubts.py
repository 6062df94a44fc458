"""Of one entity: how each system divides it, and which of its mentions are most likely wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from corefviz.cast.bearers import Bearers
from corefviz.cast.evidence import Corefer, Evidence, nothing_said
from corefviz.model import Entity, Span, lies_within

_LEAST_CHANCE = 0.25
_RUNAWAY_TOKENS = 25
_OTHER_GENDER, _RUNAWAY, _BY_NEARNESS, _UNFOUND = 0.75, 0.8, 0.65, 0.5
_NESTED, _SAID_ONCE, _FAR = 0.7, 0.4, 0.3
_FAR_TOKENS, _SEVERAL = 150, 3


class Part(NamedTuple):
    """The mentions of an entity that one system has together."""

    name: str
    spans: tuple[Span, ...]
    others: int
    """How many more mentions the system has with them."""


class Division(NamedTuple):
    parts: tuple[Part, ...]
    """The largest first."""
    lacking: tuple[Span, ...]


class Doubt(NamedTuple):
    span: Span
    reason: str
    chance: float
    """Roughly, that it does not belong. It serves to rank."""


def divisions(evidence: Evidence, entity: Entity) -> list[Division]:
    """One for each system. A part without a proper name is called as the system's entity is."""
    found = []
    for system, numbers in zip(evidence.systems, evidence.numbers, strict=True):
        parts = []
        for number, spans in _parts_in(numbers, entity).items():
            naming = evidence.names.of(spans)
            if naming.source not in ("name", "given"):
                naming = evidence.names.of(system[number])
            parts.append(Part(naming.name, tuple(spans), len(system[number]) - len(spans)))
        found.append(Division(tuple(parts), tuple(s for s in entity if s not in numbers)))
    return found


def _parts_in(numbers: dict[Span, int], entity: Entity) -> dict[int, list[Span]]:
    """By a system's entity, the largest part first."""
    parts = defaultdict[int, list[Span]](list)
    for span in entity:
        if span in numbers:
            parts[numbers[span]].append(span)
    return dict(sorted(parts.items(), key=lambda item: -len(item[1])))


def doubts(evidence: Evidence, entity: Entity, corefer: Corefer = nothing_said) -> list[Doubt]:
    """The likeliest first, each with its strongest reason. None that a person has confirmed."""
    reasons = defaultdict[Span, list[Doubt]](list)
    for finder in (_by_names, _by_gender, _by_systems, _by_words, _by_extent):
        for doubt in finder(evidence, entity):
            reasons[doubt.span].append(doubt)
    anchor, found = evidence.names.of(entity).mention, []
    for span, own in reasons.items():
        is_right = 1.0
        for doubt in own:
            is_right *= 1 - doubt.chance
        if 1 - is_right >= _LEAST_CHANCE and not corefer(span, anchor):
            found.append(max(own, key=lambda doubt: doubt.chance)._replace(chance=1 - is_right))
    return sorted(found, key=lambda doubt: (-doubt.chance, doubt.span))


def _by_names(evidence: Evidence, entity: Entity) -> Iterator[Doubt]:
    bearers = Bearers.of(evidence, entity)
    shares = (
        dict(zip(entity, bearers.shares.max(axis=1).tolist(), strict=True))
        if bearers.all[1:]
        else {}
    )
    for place, bearer in enumerate(bearers.all[1:], 1):
        named, chance = set(bearer.named), bearers.chance_apart(place)
        for span in bearers.mentions[place]:
            if span in named:
                yield Doubt(span, f"another name than {bearers.main.name}", chance)
            else:
                yield Doubt(
                    span, f"seems to mean {bearer.name}", _BY_NEARNESS * shares[span] * chance
                )


def _by_gender(evidence: Evidence, entity: Entity) -> Iterator[Doubt]:
    usual, odd = Bearers.of(evidence, entity).by_gender
    reason = f"elsewhere it is “{evidence.names.of(usual).name}”" if odd else ""
    return (Doubt(span, reason, _OTHER_GENDER) for span in odd)


def _by_systems(evidence: Evidence, entity: Entity) -> Iterator[Doubt]:
    if not evidence.has_votes:
        return
    elsewhere, count = defaultdict[Span, list[str]](list), len(evidence.systems)
    for system, numbers in zip(evidence.systems, evidence.numbers, strict=True):
        for number, spans in list(_parts_in(numbers, entity).items())[1:]:
            # Where a system only cuts the entity in pieces, it has nothing against these mentions.
            if len(spans) == 1 or len(system[number]) >= 2 * len(spans):
                is_alone = len(system[number]) == 1
                name = "" if is_alone else evidence.names.of(system[number]).name
                for span in spans:
                    elsewhere[span].append(name)
    for span in entity:
        finders = sum(span in numbers for numbers in evidence.numbers)
        if names := elsewhere.get(span):
            verb = "puts" if len(names) == 1 else "put"
            place = "elsewhere" if len(set(names)) > 1 else names[0] and f"with {names[0]}"
            reason = f"{len(names)} of {count} systems {verb} it {place or 'on its own'}"
            yield Doubt(span, reason, len(names) / (finders + 1 / 2))
        if 0 < finders < count:
            reason = f"only {finders} of {count} systems {'finds' if finders == 1 else 'find'} it"
            yield Doubt(span, reason, _UNFOUND * (1 - finders / count))


def _by_words(evidence: Evidence, entity: Entity) -> Iterator[Doubt]:
    names, usual = evidence.names, Bearers.of(evidence, entity).by_gender[0]
    readings, impersonal = (
        list(map(names.read, entity)),
        names.vocabulary.language.impersonal.split(),
    )
    counts = Counter(readings)
    odd = {
        reading for reading in counts if reading.kind == "pronoun" and reading.text in impersonal
    }
    is_person = len(usual) >= max(_SEVERAL, sum(map(counts.__getitem__, odd)))
    has_habits = max(counts.values()) >= _SEVERAL
    for before, span, reading in zip((entity[0], *entity), entity, readings, strict=False):
        if is_person and reading in odd:
            yield Doubt(span, f"elsewhere it is “{names.of(usual).name}”", _OTHER_GENDER)
        elif reading.kind == "pronoun" and (gap := span[0] - before[1]) > _FAR_TOKENS:
            yield Doubt(span, f"{gap:,} words after the mention before", _FAR)
        elif reading.kind == "other" and counts[reading] == 1 and has_habits:
            yield Doubt(span, "called so only here", _SAID_ONCE)


def _by_extent(evidence: Evidence, entity: Entity) -> Iterator[Doubt]:
    for one, other in pairwise(entity):
        if other[0] <= one[1]:
            outer, inner = (other, one) if one[0] == other[0] else (one, other)
            if lies_within(inner, outer):
                yield Doubt(outer, "holds another of this entity's mentions", _NESTED)
    for span in (span for span in entity if span[1] - span[0] >= _RUNAWAY_TOKENS):
        first, last = span
        sentence = evidence.names.text.whole_sentences(first, first + 1, last - first)
        if last >= sentence.stop:
            yield Doubt(span, "runs on past its sentence", _RUNAWAY)
