"""Empty nodes, to and from rows of CoNLL-U."""

import re
from collections.abc import Sequence

from corefviz.formats.conllu.stanza_chains import ATTRIBUTE as STANZAS_CHAINS
from corefviz.formats.node_ids import dependencies_in, id_of
from corefviz.model import EmptyNode, Node

_ABOUT_ENTITIES = re.compile(rf"\s*(Entity|Bridge|SplitAnte)=|{STANZAS_CHAINS.pattern}")


def read_empty_node(row: Sequence[str], sentence_start: int) -> EmptyNode:
    _, *columns, dependencies, misc = row
    parents = dependencies_in(dependencies, sentence_start)
    return EmptyNode(parents, (*columns, "|".join(other_attributes(misc)) or "_"))


def empty_row(node: Node, empty: EmptyNode, sentence_start: int) -> list[str]:
    *columns, misc = empty.columns
    parents = (f"{id_of(at, sentence_start)}:{relation}" for at, relation in empty.dependencies)
    return [id_of(node, sentence_start), *columns, "|".join(parents) or "_", misc]


def other_attributes(misc: str) -> list[str]:
    """Those that are not about entities."""
    return [each for each in misc.split("|") if each != "_" and not _ABOUT_ENTITIES.match(each)]
