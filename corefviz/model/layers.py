"""What a file says about its tokens and mentions besides their words and their coreference."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from corefviz.model.nodes import Node
from corefviz.model.partition import Span

ROOT = -1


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

    @cached_property
    def empty_places(self) -> list[Node]:
        return sorted(self.empty_nodes or ())
