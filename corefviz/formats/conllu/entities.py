"""The `Entity=` brackets of CorefUD, of which only the spans and the ids are read.

A mention is a span of words. So a discontinuous one reaches from its first word to its last, and
one that holds only empty nodes is left out. Both come with a warning.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from corefviz.formats import limits
from corefviz.formats.mentions import MentionCollector, Repairs
from corefviz.model import CorefError, Partition

_ATTRIBUTE = re.compile(r"(?:^|\|)\s*+Entity=([^|]*)")
_BRACKET = re.compile(r"\(([^()]++)(\))?|(?<![^)])([^()]++)\)")
_PIECE = re.compile(r"([^\[]++)\[(\d++)/(\d++)\]")
_ID_FIELDS = ("eid", "GRP")
_TYPE_THEN_ID = re.compile(r"[A-Za-z]++-[0-9]++(-|$)")
"""As older releases of GUM have it, in opening and closing brackets alike."""


class _OpenBracket(NamedTuple):
    token: int
    line: int


class EntityBrackets:
    """Collects one document's mentions, row by row."""

    def __init__(self, document: str, repairs: Repairs, fields: str) -> None:
        self.fields = fields
        """As `# global.Entity` declares them."""
        self._document = document
        self._repairs = repairs
        self._mentions = MentionCollector(document, repairs)
        self._open: dict[str, list[_OpenBracket]] = defaultdict(list)
        self._depth = 0
        self._unfinished: dict[str, list[_OpenBracket]] = defaultdict(list)
        """The discontinuous mentions that await their last piece."""

    def read(self, misc: str, line: int, *, first: int, last: int) -> None:
        """A mention that opens here begins at token `first`; one that closes ends at `last`."""
        for value in _ATTRIBUTE.findall(misc):
            if _BRACKET.sub("", value):
                raise self._error(
                    line, f"Entity={value:.60} is not brackets such as (e1-person or e1)"
                )
            for opened, is_whole, closed in _BRACKET.findall(value):
                label = self._label(opened or closed, line) if opened or "-" in closed else closed
                if opened:
                    self._mentions.announce(_entity_and_piece(label)[0])
                    self._open[label].append(_OpenBracket(first, line))
                    self._depth += 1
                    limits.check_depth(self._depth, self._repairs.place(line), self._document)
                if closed or is_whole:
                    self._close(label, last, line)

    def partition(self) -> Partition:
        for waiting, fault in (
            (self._open, "a mention that is never closed"),
            (self._unfinished, "a discontinuous mention that lacks its last piece"),
        ):
            if left := [(each[0].line, label) for label, each in waiting.items() if each]:
                line, label = min(left)
                raise self._error(line, f"'({label}' opens {fault}")
        return self._mentions.partition()

    def _label(self, opened: str, line: int) -> str:
        names, values = self.fields.split("-"), opened.split("-")
        column = next((at for at, name in enumerate(names) if name in _ID_FIELDS), 0)
        if not self.fields and _TYPE_THEN_ID.match(opened):
            column = 1
        if column >= len(values) or not values[column]:
            raise self._error(line, f"'({opened}' has no entity id")
        return values[column]

    def _close(self, label: str, last: int, line: int) -> None:
        if not self._open[label]:
            raise self._error(line, f"'{label})' closes a mention that was never opened")
        opening = self._open[label].pop()
        self._depth -= 1
        entity, is_first, is_last = _entity_and_piece(label)
        if is_first:
            self._unfinished[entity].append(opening)
        elif not self._unfinished[entity]:
            raise self._error(line, f"'{label}' continues a mention that has no first piece")
        if not is_last:
            return
        start, line = self._unfinished[entity].pop()
        if start > last:
            message = f"a mention of entity {entity} holds only empty nodes, and is left out"
            self._repairs.note("empty mention", line, message)
            return
        if not is_first:
            message = f"a discontinuous mention of entity {entity} is read with its gaps filled"
            self._repairs.note("discontinuous mention", line, message)
        self._mentions.add(entity, (start, last), line)

    def _error(self, line: int, message: str) -> CorefError:
        return CorefError(
            f"{self._repairs.source}, line {line}: {message}, in document {self._document}"
        )


def _entity_and_piece(label: str) -> tuple[str, bool, bool]:
    """The entity's id, and whether this is its mention's first piece and its last."""
    piece = _PIECE.fullmatch(label)
    return (piece[1], piece[2] == "1", piece[2] == piece[3]) if piece else (label, True, True)
