"""The fields of a JSON record that name its entities and describe its mentions.

Names are as in BOOKCOREF. Both fields repeat the pairs of numbers that they tell of, so that it
shows when a tool has replaced the entities and passed the gold's annotation on.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct, ValidationError, convert, to_builtins

from corefviz.formats.parsing.json_records import Entry, Record
from corefviz.formats.parsing.labels import name_in
from corefviz.formats.parsing.mentions import Repairs, Said
from corefviz.model import Document, Span

Pair = tuple[int, int]
"""A mention as the record counts it."""


class _Character(Struct, omit_defaults=True):
    name: str
    cluster: list[Pair] = []
    mentions: list[Pair] = []
    """What later releases of BOOKCOREF call the cluster."""


class _Mention(Struct, omit_defaults=True):
    span: Pair
    type: str = ""
    comment: str = ""
    attributes: dict[str, str] = {}
    relations: list[tuple[str, Pair]] = []


def annotation_fields(field: str) -> tuple[str, str]:
    """For the names and for the rest. A prediction has its own, apart from the gold's."""
    prefix = "predicted_" * (field != "clusters")
    return f"{prefix}characters", f"{prefix}mention_attributes"


def read_annotation(
    entry: Entry, field: str, mentions: Sequence[tuple[str, int, int]], repairs: Repairs
) -> dict[Pair, Said]:
    """`mentions` are those of `field`, each with its entity's id."""
    of_names, of_the_rest = annotation_fields(field)
    entities: dict[str, set[Pair]] = defaultdict(set)
    for entity, first, last in mentions:
        entities[entity].add((first, last))

    def fitting(name: str, read: Callable[[Any], list[Any]], fits: Callable[[Any], bool]) -> Any:
        try:
            items = read(entry.record[name]) if entry.record.get(name) else []
        except ValidationError:
            items = None
        if items is None or (items and not fits(items)):
            message = f"{name} does not describe the entities in {field}, and is left out"
            repairs.note("other field", entry.line, message)
            return []
        return items

    def are_the_entities(named: list[tuple[str, frozenset[Pair]]]) -> bool:
        own = set(map(frozenset, entities.values()))
        return 2 * sum(pairs in own for _, pairs in named) > len(named)

    def are_mentions(described: list[_Mention]) -> bool:
        return {each.span for each in described} <= {mention[1:] for mention in mentions}

    named = [(name, pairs) for entity, pairs in entities.items() if (name := name_in(entity))]
    named += fitting(of_names, _named_clusters, are_the_entities)
    said = {pair: Said(name, key=pair) for name, pairs in named for pair in pairs}
    for each in fitting(of_the_rest, lambda given: convert(given, list[_Mention]), are_mentions):
        name = said.get(each.span, Said()).name
        said[each.span] = Said(
            name, each.type, each.comment, each.attributes, each.relations, each.span
        )
        said |= {pair: Said(key=pair) for _, pair in each.relations if pair not in said}
    return said


def _named_clusters(given: Any) -> list[tuple[str, frozenset[Pair]]]:
    if isinstance(given, dict):
        by_name = {label: pairs for label, pairs in given.items() if name_in(label)}
        named = list(convert(by_name, dict[str, list[Pair]]).items())
    else:
        named = [(c.name, c.cluster or c.mentions) for c in convert(given, list[_Character])]
    return [(name, frozenset(pairs)) for name, pairs in named if name and pairs]


def annotation_of(document: Document, field: str, pairs: Mapping[Span, Pair]) -> Record:
    """Only the fields that have something to say."""
    if not document.mention_layers.is_annotated:
        return {}
    document = document.with_spans({span: span for span in pairs})
    layers = document.mention_layers
    named = [
        _Character(name, [pairs[span] for span in entity])
        for entity in document.entities
        if (name := document.given_name(entity))
    ]
    mentions = (
        _Mention(
            pairs[span],
            layers.types.get(span, ""),
            layers.comments.get(span, ""),
            dict(layers.attributes.get(span, {})),
            [(kind, pairs[other]) for kind, other in layers.relations.get(span, ())],
        )
        for span in document.mentions
    )
    described = [each for each in mentions if each != _Mention(each.span)]
    both = zip(annotation_fields(field), (named, described), strict=True)
    return {name: to_builtins(items) for name, items in both if items}
