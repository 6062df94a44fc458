"""Empty nodes and their ids, such as 5.1, to and from rows of CoNLL-U."""

import re
from collections.abc import Sequence

from corefviz.formats.conllu.stanza_chains import ATTRIBUTE as STANZAS_CHAINS
from corefviz.model import ROOT, EmptyNode, Node
from corefviz.model.nodes import BEFORE

_ABOUT_ENTITIES = re.compile(rf"\s*(Entity|Bridge|SplitAnte)=|{STANZAS_CHAINS.pattern}")
_DEPENDENCY = re.compile(r"(?:^|\|)([0-9]{1,9})(?:\.([0-9]{1,9}))?:([^|]*)")


def node_at(sentence_start: int, word: int, rank: int) -> Node:
    if word:
        return sentence_start + word - 1, rank
    return (sentence_start, BEFORE + rank) if rank else (ROOT, 0)


def id_of(node: Node, sentence_start: int) -> str:
    token, rank = node
    if rank < 0:
        return f"0.{rank - BEFORE}"
    word = 0 if token == ROOT else token - sentence_start + 1
    return f"{word}.{rank}" if rank else str(word)


def read_empty_node(row: Sequence[str], sentence_start: int) -> EmptyNode:
    _, *columns, dependencies, misc = row
    parents = (
        (node_at(sentence_start, int(word), int(rank or 0)), relation)
        for word, rank, relation in _DEPENDENCY.findall(dependencies)
    )
    return EmptyNode(tuple(parents), (*columns, "|".join(other_attributes(misc)) or "_"))


def empty_row(node: Node, empty: EmptyNode, sentence_start: int) -> list[str]:
    *columns, misc = empty.columns
    parents = (f"{id_of(at, sentence_start)}:{relation}" for at, relation in empty.dependencies)
    return [id_of(node, sentence_start), *columns, "|".join(parents) or "_", misc]


def other_attributes(misc: str) -> list[str]:
    """Those that are not about entities."""
    return [each for each in misc.split("|") if each != "_" and not _ABOUT_ENTITIES.match(each)]
