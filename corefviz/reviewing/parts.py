"""A document cut into sets of mentions that probably share one fate, so that few answers settle it.

The lead is the system that marks only the entities that matter. The second is the one that divides
mentions most finely, and so shows where the lead has run two characters together or missed one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

from corefviz.ensemble.trust.phrases import Phrases
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import Entity, Span, entity_numbers

_FEWEST_NAMES = 3
_SMALLEST_BRANCH = 8
"""Unless it has names of its own."""
_FEWEST_TYPICAL = 3


@dataclass(frozen=True, eq=False)
class Part:
    mentions: Entity
    typical: Entity
    """Those least likely to be in it by mistake, which speak for the rest."""
    in_second: int | None
    """The second system's entity that most of them are in."""
    name: str
    """The commonest last word of its names, if it has any."""
    core: "Part | None" = None
    """For a branch of one of the lead's entities, the largest part of that entity."""
    is_outside: bool = False
    """The lead lacks it."""


class Parts:
    def __init__(self, document: AlignedDocument, lead: int, second: int) -> None:
        self.systems, self.lead, self._words = document.systems, lead, document.text.words
        self.entity_of = list(map(entity_numbers, self.systems))
        self._in_second = self.entity_of[second]
        self.finders = Counter(span for own in self.entity_of for span in own)
        self.spans = sorted(self.finders)
        self._names = set(compress(self.spans, Phrases(self._words, self.spans).is_name))
        named = Counter(self._in_second[span] for span in self._names if span in self._in_second)
        self._named = {entity for entity, count in named.items() if count >= _FEWEST_NAMES}
        found = [part for entity in self.systems[lead] for part in self._divided(entity)]
        for entity in self.systems[second]:
            lacked = [span for span in entity if span not in self.entity_of[lead]]
            if len(lacked) > max(1, len(entity) / 2):
                found.append(self._part(lacked, is_outside=True))
        self.all = sorted(found, key=lambda part: -len(part.mentions))
        """The largest first, and a core before its branches."""
        self.of: Mapping[Span, Part] = {span: part for part in found for span in part.mentions}
        self.typical = {span for part in found for span in part.typical}
        self._shares: dict[tuple[int, int], dict[Part | None, float]] = {}

    def shares(self, system: int, number: int) -> Mapping[Part | None, float]:
        """How much of that system's entity is in each part."""
        if (system, number) not in self._shares:
            entity = self.systems[system][number]
            counts = Counter(map(self.of.get, entity)).items()
            self._shares[system, number] = {part: count / len(entity) for part, count in counts}
        return self._shares[system, number]

    def _divided(self, entity: Entity) -> Iterator[Part]:
        """By the second system's named entities. Any other mention goes with the one before it."""
        sizes = Counter(map(self._in_second.get, entity))
        names = Counter(self._in_second.get(span) for span in entity if span in self._names)
        branches = [
            each
            for each, size in sizes.most_common()
            if each in self._named and (size >= _SMALLEST_BRANCH or names[each] >= _FEWEST_NAMES)
        ]
        members, branch = defaultdict(list), branches[0] if branches else None
        for span in entity:
            if self._in_second.get(span) in branches:
                branch = self._in_second[span]
            members[branch].append(span)
        largest, *others = sorted(members.values(), key=len, reverse=True)
        yield (core := self._part(largest))
        yield from (self._part(spans, core) for spans in others)

    def _part(
        self, spans: Sequence[Span], core: Part | None = None, is_outside: bool = False
    ) -> Part:
        entities = Counter(self._in_second[span] for span in spans if span in self._in_second)
        main = max(entities, key=lambda each: (each in self._named, entities[each]), default=None)
        names = {span: self._words[span[1]] for span in spans if span in self._names}
        [(name, _)] = Counter(names.values()).most_common(1) or [("", 0)]
        ranks = [
            (self._in_second.get(span) == main, names.get(span) == name, self.finders[span])
            for span in spans
        ]
        bar = sorted(ranks)[-_FEWEST_TYPICAL:][0]
        typical = tuple(span for span, rank in zip(spans, ranks, strict=True) if rank >= bar)
        return Part(tuple(spans), typical, main, name, core, is_outside)
