"""What a new grouping inherits of the names and other annotation in the systems' own."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from corefviz.model.document import Document
from corefviz.model.layers import SPLIT_ANTECEDENT, MentionLayers, Relation, commonest, value_of
from corefviz.model.partition import Partition, Span, entity_numbers

Key = TypeVar("Key")
Said = TypeVar("Said")


class _Source:
    """A system's document, whose mentions are all among the new ones."""

    def __init__(self, document: Document, numbers: Mapping[Span, int]) -> None:
        self.layers, self.entities = document.mention_layers, document.entities
        self.heirs = [
            Counter(map(numbers.__getitem__, own)).most_common(1)[0] for own in self.entities
        ]
        """For each of its entities, the first new one with most of its mentions, and how many."""


def inherited(entities: Partition, systems: Sequence[Document]) -> MentionLayers:
    """The systems have no mention that `entities` lack. Their order does not matter."""
    numbers = entity_numbers(entities)
    sources = [_Source(system, numbers) for system in systems]
    layers = [source.layers for source in sources]
    types = {span: commonest(own) for span, own in _gathered([own.types for own in layers])}
    if len(systems) > 1:
        kinds = ((entity, value_of(entity, types)) for entity in entities)
        types = {span: kind for entity, kind in kinds if kind for span in entity}
    comments = _gathered([own.comments for own in layers])
    return MentionLayers(
        types=types,
        names={span: name for number, name in _names(sources) for span in entities[number]},
        comments={span: "\n".join(sorted(set(own))) for span, own in comments},
        attributes={span: _agreed(own) for span, own in _gathered([o.attributes for o in layers])},
        relations=_relations(sources, numbers),
    )


def _gathered(layers: Sequence[Mapping[Key, Said]]) -> Iterator[tuple[Key, list[Said]]]:
    found = defaultdict(list)
    for key, said in chain.from_iterable(layer.items() for layer in layers):
        found[key].append(said)
    return iter(found.items())


def _agreed(attributes: list[Mapping[str, str]]) -> Mapping[str, str]:
    if attributes.count(attributes[0]) == len(attributes):
        return attributes[0]
    return {name: commonest(values) for name, values in _gathered(attributes)}


def _names(sources: Sequence[_Source]) -> Iterator[tuple[int, str]]:
    """A name goes to its entity's heir, with a vote for each mention. Case does not matter."""
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for source in (source for source in sources if source.layers.names):
        for entity, (heir, count) in zip(source.entities, source.heirs, strict=True):
            if name := value_of(entity, source.layers.names):
                votes[heir][name] += count
    for heir, spellings in votes.items():
        totals = Counter[str]()
        for name, count in spellings.items():
            totals[name.casefold()] += count
        yield heir, min((-totals[n.casefold()], -count, n) for n, count in spellings.items())[-1]


def _relations(
    sources: Sequence[_Source], numbers: Mapping[Span, int]
) -> dict[Span, tuple[Relation, ...]]:
    """For each mention and kind, the antecedents that most systems give."""
    relations: dict[Span, tuple[Relation, ...]] = {}
    for (span, _), given in _gathered([_to_heirs(source, numbers) for source in sources]):
        targets = [tuple(sorted(own)) for own in given]
        most = max(map(targets.count, targets))
        rivals = (own for own, to in zip(given, targets, strict=True) if targets.count(to) == most)
        relations[span] = (*relations.get(span, ()), *min(tuple(own.values()) for own in rivals))
    return relations


def _to_heirs(
    source: _Source, numbers: Mapping[Span, int]
) -> dict[tuple[Span, str], dict[int, Relation]]:
    """By mention, kind and new antecedent.

    One whose two entities were joined is gone, and so is a split antecedent with one part left.
    """
    found: dict[tuple[Span, str], dict[int, Relation]] = defaultdict(dict)
    old = entity_numbers(source.entities) if source.layers.relations else {}
    for span, own in source.layers.relations.items():
        for kind, antecedent in own:
            entity, (heir, _) = source.entities[old[antecedent]], source.heirs[old[antecedent]]
            if heir != numbers[span] or old[span] == old[antecedent]:
                end = next(each for each in chain([antecedent], entity) if numbers[each] == heir)
                found[span, kind].setdefault(heir, Relation(kind, end))
    return {key: own for key, own in found.items() if key[1] != SPLIT_ANTECEDENT or len(own) > 1}
