"""What a file says about its mentions besides where they are and which corefer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from corefviz.model.nodes import Node
from corefviz.model.partition import Span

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

    @cached_property
    def empty_places(self) -> list[Node]:
        return sorted(self.empty_nodes or ())
