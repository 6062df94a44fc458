"""Immutable values that every other part passes around."""

from corefviz.model.document import (
    CURATION,
    UNTITLED,
    CharRange,
    Corpus,
    Document,
    Original,
    RawText,
    Section,
)
from corefviz.model.errors import CorefError, CorefWarning, check_choice, check_count
from corefviz.model.heads import (
    EXACT,
    MATCH_CHOICES,
    EntityScope,
    Heads,
    Key,
    Match,
    MatchRules,
    Mentions,
    Output,
    Zeros,
    tree_of,
)
from corefviz.model.layers import ROOT, ZERO, EmptyNode, Layers, MentionLayers, Relation, make_layer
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
