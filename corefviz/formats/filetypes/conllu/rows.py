"""A document's lines of CoNLL-U, with all its empty nodes and nothing about entities."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from corefviz.formats.filetypes.conll.writer import head_in_sentence, value_at
from corefviz.formats.filetypes.conllu.attributes import empty_row, other_attributes, split_row
from corefviz.formats.parsing.node_ids import node_at
from corefviz.model import Document, Node, tree_of
from corefviz.model.nodes import BEFORE

Line = str | tuple[Node | None, list[str]]
"""A comment or a blank line; or a row's cells, with its node unless it is a multiword token."""

SALIENT = "meta::salientEntities"
"""GUM's comment, which lists entities by ids that we do not keep."""
_OWN_COMMENT = re.compile(rf"#\s*(newdoc|global\.Entity|{SALIENT})\b")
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


def sentence_starts(document: Document) -> tuple[int, ...]:
    """No mention may cross a break. So such a break goes, unless other annotation rests on it."""
    if document.original_in("conllu") or tree_of(document) or document.mention_layers.empty_nodes:
        return document.sentence_starts
    starts, crossed = document.sentence_starts, set[int]()
    for first, last in document.mentions:
        crossed.update(starts[bisect_right(starts, first) : bisect_right(starts, last)])
    return tuple(start for start in starts if start not in crossed)


def _fresh_lines(document: Document) -> Iterator[str]:
    document = replace(document, sentence_starts=sentence_starts(document))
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
