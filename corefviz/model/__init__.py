"""Immutable values that every other part passes around."""

from corefviz.model.document import UNTITLED, Corpus, Document, Original
from corefviz.model.errors import CorefError, CorefWarning, check_choice, check_count
from corefviz.model.heads import (
    EXACT,
    MATCH_CHOICES,
    Heads,
    Key,
    Match,
    MatchRules,
    Mentions,
    Output,
    Zeros,
    tree_of,
)
from corefviz.model.layers import ROOT, Layers, make_layer
from corefviz.model.mention_layers import ZERO, EmptyNode, MentionLayers
from corefviz.model.nodes import Node, Shaped, is_wordless, lies_within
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
from corefviz.model.raw_text import CharRange, RawText

__all__ = [
    "EXACT",
    "MATCH_CHOICES",
    "ROOT",
    "SINGLETON_POLICIES",
    "UNTITLED",
    "ZERO",
    "CharRange",
    "CorefError",
    "CorefWarning",
    "Corpus",
    "Document",
    "EmptyNode",
    "Entity",
    "Heads",
    "Key",
    "Layers",
    "Match",
    "MatchRules",
    "MentionLayers",
    "Mentions",
    "Node",
    "Note",
    "Original",
    "Output",
    "Partition",
    "RawText",
    "Shaped",
    "Singletons",
    "Span",
    "Zeros",
    "apply_singleton_policy",
    "check_choice",
    "check_count",
    "entity_numbers",
    "in_reading_order",
    "is_wordless",
    "lies_within",
    "listed",
    "make_layer",
    "make_partition",
    "singleton_share",
    "summarise",
    "tree_of",
    "writes_singletons",
]
