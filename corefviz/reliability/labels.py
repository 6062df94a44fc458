"""What answers or a key say of one document, and how answers bind its resolution."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, log, sqrt

from corefviz.model import Span
from corefviz.model.grouping import Grouping, Link
from corefviz.reliability.clustering import Clustering, Pair
from corefviz.reliability.entities import EntityCounts, Mention
from corefviz.reliability.hyperparameters import Hyperparameters

_MANY_NAMES = 20
"""With so many, only its names tell who an entity is. Its first mention may be a stray."""
_LEAST_TYPICALITY = 0.3
"""So that a large entity holds any of its mentions more firmly than a tiny one does."""


@dataclass(frozen=True, eq=False)
class Labels:
    judged: Mapping[Span, bool] = field(default_factory=dict)
    """Whether each span that was judged for its own sake is a mention."""
    links: Sequence[tuple[Link, bool]] = ()
    confirmed: Set[Span] = frozenset()
    """All that are known to be mentions, antecedents included."""
    linked: Set[Span] = frozenset()
    """Those known to corefer with some other."""
    boundaries: Mapping[Span, Span] = field(default_factory=dict)
    """The true extent of a span that is no mention as it stands."""
    edited: Mapping[Link, bool] = field(default_factory=dict)
    """Those links that put a mention into an entity, or out of one. They are rules, not votes."""
    names: Mapping[Span, str] = field(default_factory=dict)
    """Each is that of the span's entity. The newest come last."""

    @cached_property
    def held(self) -> Sequence[Sequence[Span]]:
        """The entities that were made by hand. Only an answer can change them."""
        return ()

    @cached_property
    def moved(self) -> dict[Span, Span]:
        """For a mention that was put into an entity, the one that stands for that."""
        return {mention: anchor for (mention, anchor), corefers in self.edited.items() if corefers}

    @cached_property
    def required(self) -> Set[Span]:
        """The mentions that the result must have."""
        return set(self.confirmed).union(self.names, *self.held)

    @cached_property
    def non_mentions(self) -> set[Span]:
        return {span for span, is_mention in self.judged.items() if not is_mention}

    @cached_property
    def grouping(self) -> Grouping:
        return Grouping(self.links)


NO_LABELS = Labels()


class Answers:
    """The labels on links, as evidence about whole entities and as constraints on single mentions.

    Only those about the mentions that were kept count. Mentions are given by their numbers.
    """

    def __init__(
        self,
        labels: Labels,
        mentions: Sequence[Mention],
        kept: Iterable[int],
        hyperparameters: Hyperparameters,
    ) -> None:
        self._mentions, self._hyperparameters = mentions, hyperparameters
        grouping = Grouping(labels.links, labels.held) if labels.held else labels.grouping
        self._grouping = grouping
        named = {span for link, _ in labels.links for span in link}.union(
            labels.names, *labels.held
        )
        numbers = {mentions[n].span: n for n in kept if mentions[n].span in named} if named else {}
        self._group_of = {number: grouping.name(span) for span, number in numbers.items()}
        self.groups: dict[Span, list[int]] = defaultdict(list)
        """The mentions that must corefer, by the name of their group."""
        for number, name in self._group_of.items():
            self.groups[name].append(number)
        self.held = [[numbers[s] for s in entity if s in numbers] for entity in labels.held]
        self._held = {mention for entity in self.held for mention in entity}
        moved = (pair for pair in labels.moved.items() if numbers.keys() >= {*pair})
        self._moved = {numbers[mention]: numbers[anchor] for mention, anchor in moved}
        self._names = {numbers[s]: name for s, name in labels.names.items() if s in numbers}
        self._said: dict[int, list[tuple[int, bool]]] = defaultdict(list)
        self._parted: dict[int, list[int]] = defaultdict(list)
        self.confirmed: list[Pair] = []
        for link, corefers in sorted(set(labels.links)):
            if all(span in numbers for span in link):
                one, other = sorted(numbers[span] for span in link)
                for own, partner in ((one, other), (other, one)):
                    if link not in labels.edited:
                        self._said[own].append((partner, corefers))
                    elif not corefers:
                        self._parted[own].append(partner)
                self.confirmed += [(one, other)] * corefers

    def edited(self, blocks: Sequence[list[int]]) -> Sequence[list[int]]:
        """The entities to start from: these, with the held and moved mentions in their places."""
        if not (self._held or self._moved):
            return blocks
        home = {m: n for n, own in enumerate(self.held) for m in own}
        for number, block in enumerate(blocks, len(self.held)):
            home.update((m, number) for m in block if m not in self._held)
        entities = defaultdict(list)
        for mention in home:
            chain = [mention]
            while chain[-1] not in self._held and self._moved.get(chain[-1], mention) not in chain:
                chain.append(self._moved[chain[-1]])
            entities[home[chain[-1]]].append(mention)
        return list(entities.values())

    def is_held(self, entity: EntityCounts) -> bool:
        return entity.members[0] in self._held

    def parts(self, clustering: Clustering, larger: EntityCounts, smaller: EntityCounts) -> bool:
        """Whether an edit took a mention of one out of the other, or gave them two names."""
        if not (self._parted or self._names):
            return False
        names = {self._names[m] for m in self._names.keys() & smaller.members}
        others = [m for m, name in self._names.items() if name not in names] if names else []
        others += (m for own in self._parted.keys() & smaller.members for m in self._parted[own])
        return any(clustering.entity_of[m] is larger for m in others)

    def typicality(self, mention: int, entity: EntityCounts) -> float:
        """How far an answer about a mention speaks for its entity, which may hold it by mistake."""
        if mention == entity.first and entity.name_count < _MANY_NAMES:
            return 1
        name = self._mentions[mention].phrase.name
        share = (1 + entity.names.counts.get(name, 0)) / (1 + entity.name_count)
        return sqrt(share) if name else share

    def vote(self, clustering: Clustering, larger: EntityCounts, smaller: EntityCounts) -> float:
        """In log-odds: the strongest yes, less the strongest no.

        They do not add up, or many answers about strays would fuse two characters. Only an answer
        about two names can outweigh the names' being different.
        """
        mentions, entity_of = self._mentions, clustering.entity_of
        strongest = {True: 0.0, False: 0.0}

        def is_stray(named: int) -> bool:
            """It was said to differ from a name of its own entity, so it cannot speak for that."""
            denied = (m for m, yes in self._said[named] if not yes and mentions[m].phrase.name)
            return any(entity_of[m] is entity_of[named] for m in denied)

        for own in self._said.keys() & smaller.members:
            for other, corefers in self._said[own]:
                if entity_of[other] is larger and not (is_stray(own) or is_stray(other)):
                    weight = self.typicality(own, smaller) * self.typicality(other, larger)
                    if mentions[own].phrase.name and mentions[other].phrase.name:
                        weight *= max(1, log(min(smaller.name_count, larger.name_count)) / 2)
                    strongest[corefers] = max(strongest[corefers], weight)
        vote = self._hyperparameters.answer_vote * (strongest[True] - strongest[False])
        return vote * clustering.weights_at(0).strength

    def forbid(self, clustering: Clustering, larger: EntityCounts, smaller: EntityCounts) -> bool:
        """Whether an answer keeps the two apart. Each group must lie within one entity."""
        if not self._group_of:
            return False
        names = {self._group_of[m] for m in self._group_of.keys() & smaller.members}
        rivals = (clustering.entity_of.get(self.groups[r][0]) for r in self._rivals(names))
        return larger in rivals or self.parts(clustering, larger, smaller)

    def obeyed(self, clustering: Clustering) -> list[list[int]] | None:
        """The entities after the fewest moves of answered mentions; None if none need move.

        Each group goes to the entity that holds it most firmly, unless a rival is there already.
        The rest of an entity stays, so one answer never cuts it in half or fuses it with another.
        """
        entity_of = clustering.entity_of

        def hold(mention: int) -> float:
            entity = entity_of[mention]
            if mention in self._held and entity.size > 1:
                return inf
            return max(_LEAST_TYPICALITY, self.typicality(mention, entity)) * log(1 + entity.size)

        def precedence(name: Span) -> tuple[bool, int, float, int]:
            own = self.groups[name]
            return self._held.isdisjoint(own), -len(own), -max(map(hold, own)), own[0]

        homes: dict[Span, EntityCounts | None] = {}
        for name in sorted(self.groups, key=precedence):
            barred = {homes.get(rival) for rival in self._rivals([name])}
            firmest = (entity_of[m] for m in sorted(self.groups[name], key=hold, reverse=True))
            homes[name] = next((entity for entity in firmest if entity not in barred), None)
        moves: dict[int, EntityCounts | Span] = {
            m: homes[name] or name
            for m, name in self._group_of.items()
            if homes[name] is not entity_of[m]
        }
        if not moves:
            return None
        members = defaultdict(list)
        for mention, entity in entity_of.items():
            members[moves.get(mention, entity)].append(mention)
        return list(members.values())

    def _rivals(self, names: Iterable[Span]) -> Iterable[Span]:
        apart = self._grouping.apart
        return (rival for name in names for rival in apart.get(name, ()) if rival in self.groups)
