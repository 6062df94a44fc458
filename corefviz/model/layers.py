"""What a file says about its tokens and mentions besides their words and their coreference."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from corefviz.model.nodes import Node
from corefviz.model.partition import Partition, Span, entity_numbers

ROOT = -1
BY_ID = "#"
"""With its id, the address of a mention that has no place."""


@dataclass(frozen=True)
class Layers:
    """A layer has one value for each token, or none at all if the file lacks it.

    A value that the file leaves blank is the empty string.
    """

    lemmas: tuple[str, ...] = ()
    universal_tags: tuple[str, ...] = ()
    """Parts of speech as in Universal Dependencies, such as PROPN."""
    tags: tuple[str, ...] = ()
    """Parts of speech in the corpus's own set; for English, mostly Penn's, such as NNP."""
    morphology: tuple[str, ...] = ()
    """As in Universal Dependencies, such as Number=Sing|Person=3."""
    heads: tuple[int, ...] = ()
    """The token that each depends on, counted through the document, or ROOT."""
    relations: tuple[str, ...] = ()
    speakers: tuple[str, ...] = ()
    addressees: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()
    """The file's numbers of its sentence and of itself, as "4:69", where it may skip tokens."""


def make_layer(cells: Iterable[str], blanks: Container[str] = ("_",)) -> tuple[str, ...]:
    """A file's column as a layer."""
    column = tuple(cells)
    values = {cell: "" if cell in blanks else cell for cell in set(column)}
    return tuple(map(values.__getitem__, column)) if any(values.values()) else ()


ZERO = "∅"
"""How an empty node is shown."""


@dataclass(frozen=True)
class EmptyNode:
    dependencies: tuple[tuple[Node, str], ...]
    """Its parents, where the root is `(ROOT, 0)`, each with its relation."""
    columns: tuple[str, ...] = ("_",) * 8
    """As in CoNLL-U: from FORM to DEPREL, and then MISC without the annotation of entities."""

    @property
    def text(self) -> str:
        return ZERO if self.columns[0] in ("_", ZERO) else ZERO + self.columns[0]


BRIDGE, SPLIT_ANTECEDENT = "Bridge", "SplitAnte"


class Relation(NamedTuple):
    """From a mention to another entity, with which it does not corefer."""

    kind: str
    """`SPLIT_ANTECEDENT`, `BRIDGE` with any subtype as in "Bridge:part", or a file's own."""
    antecedent: Span
    """A mention of that entity."""


Value = TypeVar("Value", str, Node, tuple[Relation, ...])


def commonest(values: Iterable[Value]) -> Value:
    """Of equals, the least, so that their order does not matter."""
    counts = Counter(values)
    return max(sorted(counts), key=counts.__getitem__)


def value_of(entity: Iterable[Span], layer: Mapping[Span, str]) -> str:
    """What most of its mentions have, or the empty string if none has any."""
    values = list(filter(None, map(layer.get, entity))) if layer else []
    return commonest(values) if values else ""


ANNOTATION = ("names", "types", "comments", "attributes", "relations")
"""The layers that are the work of whoever made the entities. The others belong to the text."""
_COUNTS_TOKENS = "minspan"
"""GUM's attribute, which is no longer true of a mention with other tokens."""


@dataclass(frozen=True)
class MentionLayers:
    """It may tell of mentions that the document's present entities lack."""

    heads: Mapping[Span, Node] = field(default_factory=dict)
    """Only those that the file declares."""
    types: Mapping[Span, str] = field(default_factory=dict)
    """Of each mention's entity, such as "person"."""
    empty_nodes: Mapping[Node, EmptyNode] | None = None
    """None if the file's format has no such thing."""
    names: Mapping[Span, str] = field(default_factory=dict)
    """Of each mention's entity, where a file or a person gave it one."""
    comments: Mapping[Span, str] = field(default_factory=dict)
    attributes: Mapping[Span, Mapping[str, str]] = field(default_factory=dict)
    """Whatever else is said of a mention, such as its `infstat`. A flag has the empty string."""
    relations: Mapping[Span, tuple[Relation, ...]] = field(default_factory=dict)
    ids: Mapping[Span, str] = field(default_factory=dict)
    """By which a list of mentions knows each."""

    @cached_property
    def empty_places(self) -> list[Node]:
        return sorted(self.empty_nodes or ())

    @property
    def is_annotated(self) -> bool:
        return any(getattr(self, layer) for layer in ANNOTATION)

    def annotated_as(self, other: "MentionLayers") -> "MentionLayers":
        """Our heads and empty nodes, and the other's annotation."""
        if not (self.is_annotated or other.is_annotated):
            return self
        return replace(self, **{layer: getattr(other, layer) for layer in ANNOTATION})

    def moved(self, places: Mapping[Span, Span], entities: Partition) -> "MentionLayers":
        """The annotation alone, on the new spans of those mentions of `entities` that have one.

        A relation that loses a mention passes to another of the same entity.
        """
        layers = {
            layer: {places[s]: value for s, value in getattr(self, layer).items() if s in places}
            for layer in ("names", "types", "comments", "attributes")
        }
        for old, own in self.attributes.items():
            new = places.get(old, old)
            if new[1] - new[0] != old[1] - old[0] and _COUNTS_TOKENS in own:
                layers["attributes"][new] = {k: v for k, v in own.items() if k != _COUNTS_TOKENS}
        return MentionLayers(**layers, relations=self._moved_relations(places, entities))

    def _moved_relations(
        self, places: Mapping[Span, Span], entities: Partition
    ) -> dict[Span, tuple[Relation, ...]]:
        if not self.relations:
            return {}
        firsts = [next(filter(None, map(places.get, entity)), None) for entity in entities]
        ends = {s: places.get(s, firsts[n]) for s, n in entity_numbers(entities).items()}
        moved: dict[Span, tuple[Relation, ...]] = {}
        for span, own in self.relations.items():
            kept = [Relation(kind, end) for kind, other in own if (end := ends.get(other))]
            if kept and (start := ends.get(span)):
                moved[start] = (*moved.get(start, ()), *kept)
        return moved
