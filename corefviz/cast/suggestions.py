"""Joins and splits that are likely right, by the names, the pronouns and the systems' votes.

The votes alone suggest nothing. The ensemble has weighed them, and to overrule it where they are
close is right only one time in three.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from corefviz.cast.bearers import Bearer, Bearers
from corefviz.cast.evidence import Corefer, Evidence, Likeness, chance_of, nothing_said
from corefviz.cast.variants import Relation
from corefviz.model import Entity, Partition, Span, lies_within

_LEAST_CHANCE = 0.5
_SAME_DESCRIPTION, _TWO_GENDERS = 0.5, 0.8
_SURE_HOME = 1.0
"""The log-odds at which a name that is split off goes to an entity of a like name."""
_JOIN_REASONS = {
    Relation.SAME: "Both are called {0}.",
    Relation.PART: "“{1}” and “{0}” are forms of one name.",
    Relation.INITIALS: "One name is the other's initials.",
    Relation.NICKNAME: "“{1}” and “{0}” look like forms of one name.",
    Relation.HALVES: "“{1}” and “{0}” occur together as one full name.",
}

_Join = tuple[int, int, str, float]
"""The entity that stays and the one that joins it, the reason and the chance."""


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
        if self.kind == "split":
            return f"Split {moves} from {stays}"
        return f"Join {moves} and {stays}" if moves != stays else f"Join two entities of {stays}"


def suggestions(
    evidence: Evidence,
    entities: Partition,
    corefer: Corefer = nothing_said,
    dismissed: Iterable[Collection[Span]] = (),
    given: Mapping[Span, str] | None = None,
) -> list[Suggestion]:
    """The most useful first: those that are likely, and mend many mentions.

    A `dismissed` pair rules out whatever would join its two mentions or part them, so it holds
    however later edits change the two sides. `given` has the names that a person gave, each by a
    mention of its entity.
    """
    cast = _Cast(evidence, entities, corefer, list(dismissed), given or {})
    found = [split for number in range(len(entities)) for split in cast.splits(number)]
    found += cast.joins()
    return sorted(found, key=lambda each: (-(each.chance**2) * len(each.spans), each.pair))


class _Cast:
    def __init__(
        self,
        evidence: Evidence,
        entities: Partition,
        corefer: Corefer,
        dismissed: Collection[Collection[Span]],
        given: Mapping[Span, str],
    ) -> None:
        self.evidence, self.corefer = evidence, corefer
        self.entities = entities = tuple(sorted(entities, key=len, reverse=True))
        """So the lower number is the larger entity."""
        wanted = set(given).union(*dismissed)
        numbers = {s: n for n, own in enumerate(entities) for s in wanted.intersection(own)}
        self.dismissed = defaultdict[frozenset[int | None], list[Collection[Span]]](list)
        """By the one or two entities that each pair is in."""
        for pair in dismissed:
            self.dismissed[frozenset(map(numbers.get, pair))].append(pair)
        names = {numbers.get(span): name for span, name in given.items() if name}
        self.namings = [evidence.names.of(e, names.get(n, "")) for n, e in enumerate(entities)]
        self.bearers = [Bearers.of(evidence, entity) for entity in entities]
        evidence.memory = dict(zip(entities, self.bearers, strict=True))
        self.called = defaultdict[str, list[int]](list)
        """The entities that are called by each proper name."""
        for number, bearers in enumerate(self.bearers):
            if bearers.all and self.namings[number].source in ("name", "given"):
                self.called[bearers.main.name].append(number)

    def splits(self, number: int) -> list[Suggestion]:
        return [*self._splits_by_name(number)] or [*self._splits_by_gender(number)]

    def joins(self) -> Iterator[Suggestion]:
        """An entity is offered only its likeliest partner."""
        found, offered = [*self._joins_by_name(), *self._joins_by_description()], set[int]()
        for stays, moves, reason, chance in sorted(found, key=lambda join: (-join[3], join)):
            if chance >= _LEAST_CHANCE and moves not in offered and self._may_join(stays, moves):
                offered.add(moves)
                one, other = self.namings[stays], self.namings[moves]
                names, spans = (one.name, other.name), (one.mention, other.mention)
                yield Suggestion("join", spans, names, reason, chance, self.entities[moves])

    def _may_join(self, one: int, other: int) -> bool:
        given = {own.name for n in (one, other) if (own := self.namings[n]).source == "given"}
        if len(given) > 1 or frozenset((one, other)) in self.dismissed:
            return False
        ours, theirs = ({self.namings[n].mention, self.entities[n][0]} for n in (one, other))
        return not any(
            self.corefer(a, b) is False or lies_within(a, b) or lies_within(b, a)
            for a in ours
            for b in theirs
        )

    def _leaving(self, number: int, stays: Span, moves: Span, spans: Entity) -> Entity:
        """Of these, the ones that no person has tied to the side that stays or kept from the other.

        There are none if a person has spoken against the split.
        """
        pairs, corefer = self.dismissed.get(frozenset([number]), ()), self.corefer
        moving = set(spans) if pairs else set()
        if corefer(stays, moves) or any(len(moving.intersection(pair)) == 1 for pair in pairs):
            return ()
        return tuple(s for s in spans if not (corefer(s, stays) or corefer(s, moves) is False))

    def _splits_by_name(self, number: int) -> Iterator[Suggestion]:
        bearers, naming = self.bearers[number], self.namings[number]
        for place, bearer in enumerate(bearers.all[1:], 1):
            main, chance = bearers.main, bearers.chance_apart(place)
            pair = main.mention, bearer.mention
            if chance >= _LEAST_CHANCE and (
                spans := self._leaving(number, *pair, bearers.mentions[place])
            ):
                names = naming.name if naming.source == "given" else main.name, bearer.name
                reason = self._why_apart(self.evidence.likeness(main.name, bearer.name))
                home = self._home(bearer, number)
                yield Suggestion("split", pair, names, reason, chance, spans, home)

    def _why_apart(self, likeness: Likeness) -> str:
        if likeness.genders_differ:
            return "One is a man's name and the other a woman's."
        if likeness.meetings > 1:
            return f"The two are named side by side in {likeness.meetings:,} sentences."
        if count := likeness.systems_apart:
            keep = "keeps" if count == 1 else "keep"
            return f"{count} of {len(self.evidence.systems)} systems {keep} the two names apart."
        return "These are different names."

    def _home(self, bearer: Bearer, now: int) -> Span | None:
        homes = [
            number
            for name in self.evidence.near(bearer.name) & self.called.keys()
            if self.evidence.likeness(name, bearer.name).log_odds > _SURE_HOME
            for number in self.called[name]
            if number != now
            and frozenset((number, now)) not in self.dismissed
            and self.corefer(bearer.mention, self.namings[number].mention) is not False
        ]
        return self.namings[min(homes)].mention if homes else None

    def _splits_by_gender(self, number: int) -> Iterator[Suggestion]:
        usual, odd = self.bearers[number].by_gender
        if odd and (spans := self._leaving(number, usual[0], odd[0], odd)):
            words = [f"“{self.evidence.names.of(side).name}”" for side in (usual, odd)]
            reason = f"It is called both {' and '.join(words)}."
            names = self.namings[number].name, words[1]
            yield Suggestion("split", (usual[0], odd[0]), names, reason, _TWO_GENDERS, spans)

    def _joins_by_name(self) -> Iterator[_Join]:
        for name, own in self.called.items():
            for other in self.evidence.near(name) & self.called.keys():
                likeness = self.evidence.likeness(name, other)
                if likeness.relation not in _JOIN_REASONS:
                    continue
                stays, *rest = own if name == other else sorted((own[0], self.called[other][0]))
                for moves in rest:
                    sides = self.bearers[stays], self.bearers[moves]
                    reason = _JOIN_REASONS[likeness.relation].format(*(s.main.name for s in sides))
                    chance = chance_of(likeness.log_odds) * sides[0].purity * sides[1].purity
                    yield stays, moves, reason, chance

    def _joins_by_description(self) -> Iterator[_Join]:
        articles, first = self.evidence.names.vocabulary.language.articles, dict[str, int]()
        for number, (name, _, _, source) in enumerate(self.namings):
            is_definite = source == "other" and name.partition(" ")[0] in articles
            if is_definite and first.setdefault(name, number) != number:
                yield first[name], number, f"Both are called “{name}”.", _SAME_DESCRIPTION
