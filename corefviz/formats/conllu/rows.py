"""A document's lines of CoNLL-U, with all its empty nodes and nothing about entities."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain

from corefviz.formats.conll.writer import head_in_sentence, value_at
from corefviz.formats.conllu.empty_nodes import empty_row, node_at, other_attributes
from corefviz.formats.conllu.reader import split_row
from corefviz.model import Document, Node
from corefviz.model.nodes import BEFORE

Line = str | tuple[Node | None, list[str]]
"""A comment or a blank line; or a row's cells, with its node unless it is a multiword token."""

_OWN_COMMENT = re.compile(r"#\s*(newdoc|global\.Entity)\b")
_BREAK = re.compile(r"[^\S ]")


def lines_of(document: Document) -> Iterator[Line]:
    original, layers = document.original_in("conllu"), document.mention_layers
    waiting, empty_nodes = deque(layers.empty_places), layers.empty_nodes or {}
    token = start = 0

    def empty_rows_before(place: Node) -> Iterator[Line]:
        while waiting and waiting[0] < place:
            node = waiting.popleft()
            yield node, empty_row(node, empty_nodes[node], start)

    for line in chain(original.lines if original else _fresh_lines(document), [""]):
        if not line or line.startswith("#"):
            yield from empty_rows_before((token, BEFORE))
            if not _OWN_COMMENT.match(line):
                yield line
            continue
        *cells, misc = split_row(line)
        word, kind, rank = (*re.split("([-.])", cells[0]), "", "0")[:3]
        node = None if kind == "-" else (token, 0)
        if int(word) == (kind != ".") and start != token:
            yield from empty_rows_before((token, BEFORE))
            start = token
        if kind == ".":
            node = node_at(start, int(word), int(rank))
        yield from empty_rows_before(node or (token, 0))
        if waiting and waiting[0] == node:
            waiting.popleft()
        yield node, [*cells, "|".join(other_attributes(misc)) or "_"]
        token += not kind


def _fresh_lines(document: Document) -> Iterator[str]:
    layers, words = document.layers, document.words
    spaced = (*(document.spaced or [True] * len(words))[1:], True)
    for number, sentence in enumerate(document.sentences, 1):
        if number > 1:
            yield ""
        text = "".join(_cell(words[at]) + " " * spaced[at] for at in sentence).strip()
        # udapi takes what follows a slash for the name of a parallel tree.
        yield "# sent_id = " + re.sub(r"[\s/]", "_", f"{document.label}-{number}")
        for role, voices in (("speaker", layers.speakers), ("addressee", layers.addressees)):
            if value_at(voices, sentence.start):
                yield f"# {role} = {_cell(voices[sentence.start])}"
        yield f"# text = {text}"
        for token in sentence:
            tags = (layers.lemmas, layers.universal_tags, layers.tags, layers.morphology)
            cells = [
                str(token - sentence.start + 1),
                words[token],
                *(value_at(layer, token) for layer in tags),
                head_in_sentence(document, sentence, token),
                value_at(layers.relations, token),
                "",
                "" if spaced[token] else "SpaceAfter=No",
            ]
            yield "\t".join(map(_cell, cells))


def _cell(text: str) -> str:
    return _BREAK.sub("_", text).strip() or "_"
