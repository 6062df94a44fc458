"""The ids by which UD's columns name words and empty nodes, such as 5 and 5.1."""

import re

from corefviz.model import ROOT, Node
from corefviz.model.nodes import BEFORE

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


def dependencies_in(cell: str, sentence_start: int) -> tuple[tuple[Node, str], ...]:
    return tuple(
        (node_at(sentence_start, int(word), int(rank or 0)), relation)
        for word, rank, relation in _DEPENDENCY.findall(cell)
    )
