"""Immutable values that every other part passes around."""

from corefviz.model.document import UNTITLED, Corpus, Document, Original
from corefviz.model.errors import CorefError, CorefWarning, check_choice, check_count
from corefviz.model.layers import ROOT, Layers, make_layer
from corefviz.model.notes import Note, listed, summarise
from corefviz.model.partition import (
    SINGLETON_POLICIES,
    Entity,
    Partition,
    Singletons,
    Span,
    apply_singleton_policy,
    entity_numbers,
    in_reading_order,
    make_partition,
    singleton_share,
    writes_singletons,
)
from corefviz.model.raw_text import RawText, Stretch

__all__ = [
    "ROOT",
    "SINGLETON_POLICIES",
    "UNTITLED",
    "CorefError",
    "CorefWarning",
    "Corpus",
    "Document",
    "Entity",
    "Layers",
    "Note",
    "Original",
    "Partition",
    "RawText",
    "Singletons",
    "Span",
    "Stretch",
    "apply_singleton_policy",
    "check_choice",
    "check_count",
    "entity_numbers",
    "in_reading_order",
    "listed",
    "make_layer",
    "make_partition",
    "singleton_share",
    "summarise",
    "writes_singletons",
]
