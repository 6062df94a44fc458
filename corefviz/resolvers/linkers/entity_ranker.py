"""An entity-ranking resolver: in text order, each mention joins one of the entities so far."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from corefviz.model import Document, Partition, Span, entity_numbers, make_partition
from corefviz.resolvers.english.pronouns import UNKNOWN
from corefviz.resolvers.features.attributes import NO_WORD, describe_mentions
from corefviz.resolvers.features.constructions import Construction
from corefviz.resolvers.features.speakers import NOBODY
from corefviz.resolvers.features.syntax import Kind, Role
from corefviz.resolvers.softmax import NamedWeights, Option, fit_choices, weigh

_WEIGHT_DECAY = 1.0
_MOST_RIVALS = 10
"""Of the entities that only agree with a pronoun, or share a noun's category."""
_MOST_ENTITIES_BACK = 200
_DEFINITES = (Kind.DEMONSTRATIVE, Kind.DEFINITE)
_TRAITS = ("number", "gender", "animacy")


class _Mention(NamedTuple):
    place: int
    span: Span
    words: frozenset[int]
    traits: tuple[int, ...]
    kind: int
    role: int
    sentence: int
    clause: int
    text: int
    head: int
    category: int
    synonyms: int
    speaker: int
    participant: int
    is_nested: int


class _Entity:
    """It knows whatever any of its mentions tells."""

    def __init__(self, first: _Mention) -> None:
        self.members: list[_Mention] = []
        self.traits = first.traits
        self.facts: set[tuple[object, ...]] = set()
        self.words: set[int] = set()
        self.add(first)

    def add(self, mention: _Mention) -> None:
        self.members.append(mention)
        self.traits = tuple(a or b for a, b in zip(self.traits, mention.traits, strict=True))
        self.facts |= _facts(mention)
        self.words |= mention.words


@dataclass(frozen=True)
class EntityRanker:
    weights: NamedWeights

    @classmethod
    def fit(cls, documents: Iterable[Document]) -> "EntityRanker":
        choices: list[list[Option]] = []
        for document in documents:
            text, gold = _TextSoFar(document, document.mentions), entity_numbers(document.entities)
            begun: dict[int, _Entity] = {}
            for mention in text.mentions:
                right = begun.get(gold[mention.span])
                choices.append([(row, each is right) for each, row in text.options(mention)])
                begun[gold[mention.span]] = text.place(mention, right)
        return cls(fit_choices(choices, _WEIGHT_DECAY))

    def resolve(self, document: Document, spans: Iterable[Span]) -> Partition:
        text = _TextSoFar(document, spans)
        for mention in text.mentions:
            best, best_score = None, 0.0
            for entity, features in text.options(mention):
                if (score := weigh(self.weights, features)) > best_score:
                    best, best_score = entity, score
            text.place(mention, best)
        return make_partition([m.span for m in entity.members] for entity in text.entities)


class _TextSoFar:
    """A text's mentions, and its entities so far, the last mentioned last."""

    def __init__(self, document: Document, spans: Iterable[Span]) -> None:
        found = describe_mentions(document, spans)
        columns = (
            range(len(found)),
            found.spans,
            (frozenset(words) - {NO_WORD} for words in found.content_words.tolist()),
            zip(found.number.tolist(), found.gender.tolist(), found.animacy.tolist(), strict=True),
            *(getattr(found, name).tolist() for name in _Mention._fields[4:]),
        )
        self.mentions = list(map(_Mention._make, zip(*columns, strict=True)))
        self.entities: list[_Entity] = []
        self._partners: dict[int, list[tuple[_Mention, Construction]]] = {}
        for (later, earlier), construction in found.constructions.items():
            self._partners.setdefault(later, []).append((self.mentions[earlier], construction))

    def place(self, mention: _Mention, entity: _Entity | None) -> _Entity:
        if entity:
            self.entities.remove(entity)
            entity.add(mention)
        self.entities.append(entity or _Entity(mention))
        return self.entities[-1]

    def options(self, mention: _Mention) -> Iterator[tuple[_Entity, list[str]]]:
        facts, rank = _facts(mention), 0
        partners = self._partners.get(mention.place, [])
        for entity in self.entities[: -_MOST_ENTITIES_BACK - 1 : -1]:
            clues = sorted(str(fact[0]) for fact in facts & entity.facts)
            clues += [kind.name.lower() for other, kind in partners if other in entity.members]
            if mention.kind >= Kind.NAME and not mention.words.isdisjoint(entity.words):
                clues.append("all words" if mention.words <= entity.words else "some words")
            is_open = mention.kind < Kind.NAME or mention.kind in _DEFINITES
            if not clues and (rank >= _MOST_RIVALS or not is_open):
                continue
            agreement = [
                "unknown" if UNKNOWN in pair else "same" if pair[0] == pair[1] else "clash"
                for pair in zip(mention.traits, entity.traits, strict=True)
            ]
            if clues or "clash" not in agreement:
                yield entity, _features(mention, entity, clues, agreement, rank)
                rank += "clash" not in agreement


def _facts(mention: _Mention) -> set[tuple[object, ...]]:
    """What two mentions may have in common; each begins with its name."""
    facts: set[tuple[object, ...]] = {("text", mention.text)}
    if mention.kind <= Kind.WE:
        facts.add(("voice", mention.text, mention.speaker))
    if mention.kind >= Kind.NAME:
        facts.add(("head", mention.head))
    if mention.synonyms:
        facts.add(("synonym", mention.synonyms))
    if mention.participant != NOBODY:
        facts.add(("participant", mention.participant))
    return facts


def _features(
    mention: _Mention, entity: _Entity, clues: list[str], agreement: list[str], rank: int
) -> list[str]:
    first, last = entity.members[0], entity.members[-1]
    distance = min((mention.sentence - last.sentence).bit_length(), 4)
    size = min(len(entity.members), 3)
    shared = [
        "any",
        *clues,
        *(f"{trait} {value}" for trait, value in zip(_TRAITS, agreement, strict=True)),
        f"clash {'clash' in agreement}",
        f"within {last.span[1] >= mention.span[0]}",
        f"first kind {first.kind}",
        f"size {size}",
        f"distance {distance}",
    ]
    if mention.kind >= Kind.NAME:
        family = "matched" if clues else "unmatched"
        same = first.category == mention.category
        shared += [f"category {mention.category if same else 'other'}", f"role {mention.role}"]
    else:
        family = "speaker" if mention.kind <= Kind.WE else "pronoun"
        is_near = last.clause == mention.clause
        shared += [
            f"rank {rank.bit_length()}",
            f"last role {last.role}",
            f"last is pronoun {last.kind < Kind.NAME}",
            f"last is nested {last.is_nested}",
            f"category {first.category}",
            f"parallel {last.role == mention.role}",
            f"clause {is_near and last.role == Role.SUBJECT} {mention.role}",
            f"sentence {distance == 0} {mention.role}",
        ]
    return [f"{context} {name}" for context in (family, f"kind {mention.kind}") for name in shared]
