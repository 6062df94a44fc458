"""Joins and splits that are likely right, by the names, the pronouns and the systems' votes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

from corefviz.cast.bearers import IN_ONE_ENTITY, Bearer, bearers_in, shares_of
from corefviz.cast.doubts import parts_in
from corefviz.cast.evidence import Corefer, Evidence, Likeness, chance_of, nothing_said
from corefviz.cast.variants import Relation
from corefviz.model import Entity, Partition, Span, entity_numbers, lies_within

_LEAST_CHANCE = 0.4
_SAME_DESCRIPTION, _TWO_GENDERS = 0.5, 0.8
_MOST_PARTS = 6
"""Of a system's entity that are compared with each other."""
_JOIN_REASONS = {
    Relation.SAME: "Both are called {0}.",
    Relation.PART: "“{1}” and “{0}” are forms of one name.",
    Relation.INITIALS: "One name is the other's initials.",
    Relation.NICKNAME: "“{1}” and “{0}” look like forms of one name.",
    Relation.HALVES: "“{1}” and “{0}” occur together as one full name.",
}


@dataclass(frozen=True)
class Suggestion:
    kind: Literal["join", "split"]
    pair: tuple[Span, Span]
    """A mention that stays, and one that joins it or leaves it. To dismiss it, keep these."""
    names: tuple[str, str]
    """Of those two sides."""
    reason: str
    chance: float
    """Roughly, that it is right. It serves to rank."""
    spans: tuple[Span, ...]
    """The mentions that would join, or leave."""
    into: Span | None = None
    """A mention of the entity that those who leave belong to, if there is one already."""

    @property
    def title(self) -> str:
        stays, moves = self.names
        return f"Join {moves} and {stays}" if self.kind == "join" else f"Split {moves} from {stays}"


def suggestions(
    evidence: Evidence,
    entities: Partition,
    corefer: Corefer = nothing_said,
    dismissed: Iterable[Collection[Span]] = (),
) -> list[Suggestion]:
    """The most useful first: those that are likely, and mend many mentions.

    A `dismissed` pair rules out whatever would join its two mentions or part them, so it holds
    however later edits change the two sides.
    """
    cast = _Cast(evidence, entities, corefer, dismissed)
    found = [split for number in range(len(entities)) for split in cast.splits(number)]
    joins: dict[Span, Suggestion] = {}
    # An entity is offered only its likeliest partner.
    for join in sorted(cast.joins(), key=lambda join: -join.chance):
        joins.setdefault(join.spans[0], join)
    likely = (each for each in (*found, *joins.values()) if each.chance >= _LEAST_CHANCE)
    return sorted(likely, key=lambda each: (-(each.chance**2) * len(each.spans), each.pair))


class _Cast:
    def __init__(
        self,
        evidence: Evidence,
        entities: Partition,
        corefer: Corefer,
        dismissed: Iterable[Collection[Span]],
    ) -> None:
        self.evidence, self.entities, self.corefer = evidence, entities, corefer
        self.numbers = entity_numbers(entities)
        self.dismissed = defaultdict[frozenset[int | None], list[Collection[Span]]](list)
        """By the one or two entities that each pair is in."""
        for pair in dismissed:
            self.dismissed[frozenset(map(self.numbers.get, pair))].append(pair)
        self.namings = [evidence.names.of(entity) for entity in entities]
        self.bearers = [bearers_in(evidence, entity) for entity in entities]
        self.called = defaultdict[str, list[int]](list)
        """The entities that are called by each proper name, the largest first."""
        for number in sorted(range(len(entities)), key=self._rank):
            if self.bearers[number] and self.namings[number].source in ("name", "given"):
                self.called[self.bearers[number][0].name].append(number)

    def splits(self, number: int) -> list[Suggestion]:
        entity = self.entities[number]
        if len(entity) < 2:
            return []
        for finder in (self._splits_by_name, self._splits_by_gender, self._splits_by_systems):
            allowed = [
                replace(split, spans=self._free(split))
                for split in finder(number)
                if split.chance >= _LEAST_CHANCE and self._may_split(number, split)
            ]
            if allowed:
                return allowed
        return []

    def joins(self) -> Iterator[Suggestion]:
        for finder in (self._joins_by_name, self._joins_by_description, self._joins_by_systems):
            for pair, reason, chance in finder():
                stays, moves = sorted(pair, key=self._rank)
                if chance >= _LEAST_CHANCE and self._may_join(stays, moves):
                    one, other = self.namings[stays], self.namings[moves]
                    names, spans = (one.name, other.name), (one.mention, other.mention)
                    yield Suggestion("join", spans, names, reason, chance, self.entities[moves])

    def _rank(self, number: int) -> tuple[int, int]:
        return -len(self.entities[number]), number

    def _free(self, split: Suggestion) -> tuple[Span, ...]:
        """Without those that a person has tied to the side that stays, or kept from the other."""
        stays, moves = split.pair
        return tuple(
            span
            for span in split.spans
            if span == moves
            or not (self.corefer(span, stays) or self.corefer(span, moves) is False)
        )

    def _may_split(self, number: int, split: Suggestion) -> bool:
        moving, pairs = set(split.spans), self.dismissed[frozenset([number])]
        is_dismissed = any(len(moving.intersection(pair)) == 1 for pair in pairs)
        return not (is_dismissed or self.corefer(*split.pair))

    def _may_join(self, one: int, other: int) -> bool:
        if frozenset((one, other)) in self.dismissed:
            return False
        namings = self.namings[one], self.namings[other]
        if (
            all(naming.source == "given" for naming in namings)
            and len({n.name for n in namings}) > 1
        ):
            return False
        ours, theirs = ({self.namings[n].mention, self.entities[n][0]} for n in (one, other))
        return not any(
            self.corefer(a, b) is False or lies_within(a, b) or lies_within(b, a)
            for a in ours
            for b in theirs
        )

    def _splits_by_name(self, number: int) -> Iterator[Suggestion]:
        entity, bearers = self.entities[number], self.bearers[number]
        if len(bearers) < 2:
            return
        main, meant = bearers[0], shares_of(self.evidence, entity, bearers).argmax(axis=1)
        for place, bearer in enumerate(bearers[1:], 1):
            likeness = self.evidence.likeness(main.name, bearer.name)
            yield Suggestion(
                "split",
                (main.mention, bearer.mention),
                (self.namings[number].name, bearer.name),
                self._why_apart(likeness),
                chance_of(-likeness.log_odds - IN_ONE_ENTITY),
                tuple(map(entity.__getitem__, (meant == place).nonzero()[0].tolist())),
                self._home(bearer, number),
            )

    def _why_apart(self, likeness: Likeness) -> str:
        if likeness.genders_differ:
            return "One is a man's name and the other a woman's."
        if likeness.meetings > 1:
            return f"The two are named side by side in {likeness.meetings:,} sentences."
        if likeness.systems_apart:
            return f"{self._systems(likeness.systems_apart, 'keep')} the two names apart."
        return "These are different names."

    def _systems(self, count: int, verb: str) -> str:
        return f"{count} of {len(self.evidence.systems)} systems {verb}{'s' * (count == 1)}"

    def _home(self, bearer: Bearer, now: int) -> Span | None:
        homes = [
            (len(self.bearers[number][0].named), self.namings[number].mention)
            for name in self.evidence.near(bearer.name) & self.called.keys()
            if self.evidence.likeness(name, bearer.name).log_odds > 1
            for number in self.called[name][:2]
            if number != now
            and self.corefer(bearer.mention, self.namings[number].mention) is not False
        ]
        return max(homes)[1] if homes else None

    def _splits_by_gender(self, number: int) -> Iterator[Suggestion]:
        entity, sides = self.entities[number], defaultdict[str, list[Span]](list)
        for span in entity:
            if gender := self.evidence.pronoun_gender(span):
                sides[gender].append(span)
        if len(sides) > 1:
            own = self.bearers[number] and self.evidence.gender(self.bearers[number][0].name)
            order = sorted(sides, key=lambda gender: (gender != own, -len(sides[gender])))
            stays, moves = (sides[gender] for gender in order)
            usual, odd = (self.evidence.names.of(side).name for side in (stays, moves))
            reason = f"It is called both “{usual}” and “{odd}”."
            names = self.namings[number].name, f"“{odd}”"
            yield Suggestion("split", (stays[0], moves[0]), names, reason, _TWO_GENDERS, (*moves,))

    def _splits_by_systems(self, number: int) -> Iterator[Suggestion]:
        if not self.evidence.has_votes:
            return
        entity, best = self.entities[number], None
        for numbers in self.evidence.numbers:
            parts = list(parts_in(numbers, entity).values())
            if len(parts) > 1:
                together, apart = self._votes(parts[0], parts[1])
                chance = apart / (together + apart + 1)
                if best is None or (chance, len(parts[1])) > best[:2]:
                    best = chance, len(parts[1]), apart, parts[0], parts[1]
        if best:
            chance, _, apart, stays, moves = best
            one, other = map(self.evidence.names.of, (stays, moves))
            yield Suggestion(
                "split",
                (one.mention, other.mention),
                (self.namings[number].name, other.name),
                f"{self._systems(apart, 'keep')} them apart.",
                chance,
                tuple(moves),
            )

    def _votes(self, one: Entity | list[Span], other: Entity | list[Span]) -> tuple[int, int]:
        """How many systems have most of each in the same entity, and how many in different ones."""
        votes = Counter[bool]()
        for numbers in self.evidence.numbers:
            homes = [Counter(map(numbers.get, side)) for side in (one, other)]
            for counts in homes:
                del counts[None]
            if all(homes):
                votes[homes[0].most_common(1)[0][0] == homes[1].most_common(1)[0][0]] += 1
        return votes[True], votes[False]

    def _purity(self, number: int) -> float:
        """The share of its names that are its main bearer's."""
        counts = [len(bearer.named) for bearer in self.bearers[number]]
        return counts[0] / sum(counts)

    def _joins_by_name(self) -> Iterator[tuple[tuple[int, int], str, float]]:
        for name, own in self.called.items():
            for other in sorted(self.evidence.near(name) & self.called.keys()):
                likeness = self.evidence.likeness(name, other)
                if likeness.relation not in _JOIN_REASONS:
                    continue
                largest, *rest = sorted({own[0], *self.called[other]}, key=self._rank)
                for number in (
                    rest if name == other else {own[0], self.called[other][0]} - {largest}
                ):
                    names = (self.bearers[each][0].name for each in (largest, number))
                    purity = self._purity(largest) * self._purity(number)
                    reason = _JOIN_REASONS[likeness.relation].format(*names)
                    yield (largest, number), reason, chance_of(likeness.log_odds) * purity

    def _joins_by_description(self) -> Iterator[tuple[tuple[int, int], str, float]]:
        articles, first = self.evidence.names.vocabulary.language.articles, dict[str, int]()
        for number in sorted(range(len(self.entities)), key=self._rank):
            name, *_, source = self.namings[number]
            if source == "other" and name.split()[0] in articles:
                if (largest := first.setdefault(name, number)) != number:
                    yield (largest, number), f"Both are called “{name}”.", _SAME_DESCRIPTION

    def _joins_by_systems(self) -> Iterator[tuple[tuple[int, int], str, float]]:
        if not self.evidence.has_votes:
            return
        pairs = set[tuple[int, int]]()
        for entity in (entity for system in self.evidence.systems for entity in system):
            parts = parts_in(self.numbers, entity).items()
            mostly = [n for n, spans in parts if 2 * len(spans) >= len(self.entities[n])]
            pairs.update(combinations(sorted(mostly[:_MOST_PARTS]), 2))
        for pair in sorted(pairs):
            names = [self.bearers[number][0].name for number in pair if self.bearers[number]]
            if len(names) < 2 or self.evidence.likeness(*names).log_odds + IN_ONE_ENTITY > 0:
                together, apart = self._votes(*map(self.entities.__getitem__, pair))
                reason = f"{self._systems(together, 'join')} them."
                yield pair, reason, together / (together + apart + 1)
