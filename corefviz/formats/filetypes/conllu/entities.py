"""The `Entity=` brackets of CorefUD: each mention's nodes, entity, head and annotation."""

import re
from bisect import insort
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from corefviz.formats.filetypes.conllu.annotation import ID_FIELDS, NO_HEAD, TYPE_FIELDS, said_in
from corefviz.formats.parsing import limits
from corefviz.formats.parsing.labels import PercentEscapes, name_in
from corefviz.formats.parsing.mentions import (
    ENTITY_TYPE,
    NO_ID_IN_A_CELL,
    MentionCollector,
    Repairs,
    Said,
)
from corefviz.model import CorefError, MentionLayers, Node, Partition, Span
from corefviz.model.layers import BRIDGE, SPLIT_ANTECEDENT
from corefviz.model.nodes import Piece, mention_of, mention_on, nodes_in

_ATTRIBUTE = re.compile(r"(?:^|\|)\s*+Entity=([^|]*)")
_BRACKET = re.compile(r"\(([^()]++)(\))?|(?<![^)])([^()]++)\)")
_STRAY = re.compile(r"\b[Ee]ntity=[^|()]*+[()][^|]*|\|(\(\w[^|=]*+|\w++\))(?!=)")
_PIECE = re.compile(r"([^\[]++)\[(\d++)/(\d++)\]")
_NUMBER = re.compile("[0-9]{1,9}")
_RELATIONS = re.compile(r"(?:^|\|)\s*+(Bridge|SplitAnte|Split(?==[^|]*<))=([^|]*)")
_LINK = re.compile(r"([^<:]++)<([^<:]++)(?::(.*))?")
_USUAL_FIELDS, _OLD_FIELDS = "eid-etype-head-other", "etype-eid"
_UNDECLARED = "undeclared"
"""The attribute that keeps any further fields."""
_TYPE_THEN_ID = re.compile(r"[A-Za-z]++-[0-9]++(-|$)")
"""As older releases of GUM have it, in opening and closing brackets alike."""
_BARE_WORD = re.compile(r"[^\W\d]{3,}")


class _OpenBracket(NamedTuple):
    node: Node
    line: int
    fields: dict[str, str]
    relations: list[tuple[str, str]]


@dataclass(eq=False)
class _Mention:
    line: int
    piece_count: str
    relations: list[tuple[str, str]]
    pieces: list[Piece] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)


class EntityBrackets:
    """Collects one document's mentions, row by row."""

    def __init__(self, document: str, repairs: Repairs, fields: str) -> None:
        self.fields = fields
        """As `# global.Entity` declares them."""
        self._document = document
        self._repairs = repairs
        self._mentions = MentionCollector(document, repairs, NO_ID_IN_A_CELL)
        self._open: dict[str, list[_OpenBracket]] = defaultdict(list)
        self._depth = 0
        self._bare_words: set[str] = set()
        self._heads: dict[Span, Node] = {}
        self._relations: dict[str, list[tuple[str, str]]] = {}
        """Those of each entity's latest mention, which may have closed already."""
        self._antecedents: dict[str, int] = {}
        """With the line that first names each."""
        self._empty_nodes: list[Node] = []
        self._unfinished: dict[str, list[_Mention]] = defaultdict(list)
        """The discontinuous mentions that await their last piece."""

    def add_empty_node(self, node: Node) -> None:
        insort(self._empty_nodes, node)

    def read(self, misc: str, line: int, node: Node) -> None:
        for value in _ATTRIBUTE.findall(misc):
            if _BRACKET.sub("", value):
                raise self._error(
                    line, f"Entity={value:.60} is not brackets such as (e1-person or e1)"
                )
            for opened, is_whole, closed in _BRACKET.findall(value):
                label = closed
                if opened or "-" in closed:
                    label, fields = self._read_fields(opened or closed, line)
                if opened:
                    entity, piece, _ = _entity_and_piece(label)
                    self._mentions.announce(entity)
                    self._open[label].append(bracket := _OpenBracket(node, line, fields, []))
                    if piece == "1":
                        self._relations[entity] = bracket.relations
                    self._depth += 1
                    limits.check_depth(self._depth, self._repairs.place(line), self._document)
                if closed or is_whole:
                    self._close(label, node, line)

    def read_relations(self, misc: str, line: int) -> None:
        """After the row's brackets."""
        for attribute, value in _RELATIONS.findall(misc):
            for link in map(str.strip, value.split(",")):
                found = _LINK.fullmatch(link)
                antecedent, entity = map(self._id_in, found.group(1, 2)) if found else ("", "")
                if not found or entity not in self._relations:
                    fault = "does not lead from an entity to one that has begun, as e1<e2 does"
                    self._lose_relation(line, f"{attribute}={link:.60} {fault}")
                    continue
                subtype = f":{PercentEscapes.read(found[3])}" if found[3] else ""
                kind = BRIDGE + subtype if attribute == BRIDGE else SPLIT_ANTECEDENT
                self._relations[entity].append((kind, antecedent))
                self._antecedents.setdefault(antecedent, line)

    def _id_in(self, label: str) -> str:
        return label.split("-")[1] if _TYPE_THEN_ID.match(label) else label

    def _lose_relation(self, line: int, fault: str) -> None:
        self._repairs.note("lost relation", line, f"{fault}, so the relation is left out")

    def note_strays(self, features: str, misc: str, line: int) -> None:
        """Brackets beside the attribute, which the official tools pass over too."""
        if found := _STRAY.search(f"{features}|{_ATTRIBUTE.sub('', misc)}"):
            message = f"{found[0].lstrip('|')!r:.60} is left out; brackets belong in one Entity="
            self._repairs.note("stray text", line, f"{message}, in the last column")

    def partition(self) -> Partition:
        for waiting, fault in (
            (self._open, "a mention that is never closed"),
            (self._unfinished, "a discontinuous mention that lacks its last piece"),
        ):
            if left := [(each[0].line, label) for label, each in waiting.items() if each]:
                line, label = min(left)
                raise self._error(line, f"'({label}' opens {fault}")
        return self._mentions.partition()

    def entity_ids(self) -> dict[Span, str]:
        return self._mentions.entity_ids()

    def layers(self) -> MentionLayers:
        """After the `partition`."""
        for antecedent, line in self._antecedents.items():
            if antecedent not in self._relations:
                self._lose_relation(line, f"the antecedent {antecedent:.60} has no mention")
        return replace(self._mentions.annotation(), heads=self._heads)

    def _read_fields(self, opened: str, line: int) -> tuple[str, dict[str, str]]:
        """The id, and all the fields by name."""
        if opened == "-1":
            return opened, {}
        names = (self.fields or _usual_fields(opened)).split("-")
        fields = dict(zip([*names, _UNDECLARED], opened.split("-", len(names)), strict=False))
        if not (label := fields.get(next((n for n in names if n in ID_FIELDS), names[0]))):
            raise self._error(line, f"'({opened:.60}' has no entity id")
        return label, fields

    @property
    def _has_ids(self) -> bool:
        names = self.fields.split("-")
        return names[0] not in TYPE_FIELDS or any(name in ID_FIELDS for name in names)

    def _check_id(self, entity: str, line: int) -> None:
        """A word that recurs would link its mentions, though it may only be their type."""
        if self.fields or not _BARE_WORD.fullmatch(entity) or NO_ID_IN_A_CELL.fullmatch(entity):
            return
        if entity in self._bare_words:
            raise self._error(
                line,
                f"{entity!r:.60} may be an entity's id or a type; say which with a first line "
                "'# global.Entity = eid' or '# global.Entity = etype'",
            )
        self._bare_words.add(entity)

    def _close(self, label: str, node: Node, line: int) -> None:
        if not self._open[label]:
            raise self._error(line, f"'{label})' closes a mention that was never opened")
        opening = self._open[label].pop()
        self._depth -= 1
        entity, number, count = _entity_and_piece(label)
        waiting = self._unfinished[entity]
        if number == "1":
            mention = _Mention(opening.line, count, opening.relations)
            waiting.append(mention)
        elif earlier := [each for each in waiting if each.pieces[-1][1] < opening.node]:
            due = (m for m in earlier if (m.piece_count, str(len(m.pieces) + 1)) == (count, number))
            # Of two that are due, the inner ends first.
            mention = max(due, key=lambda each: each.pieces[0][0], default=earlier[-1])
        else:
            raise self._error(line, f"'{label}' continues a mention that has no first piece")
        mention.pieces.append((opening.node, node))
        mention.fields |= {name: value for name, value in opening.fields.items() if value}
        if number == count:
            waiting.remove(mention)
            self._add(entity, mention)

    def _add(self, entity: str, mention: _Mention) -> None:
        span, fields = mention_of(mention.pieces), mention.fields
        if len(mention.pieces) > 1:
            # Pieces that touch leave no gap.
            span = mention_on(nodes_in(mention.pieces, self._empty_nodes), self._empty_nodes)
        self._check_id(entity, mention.line)
        said = said_in(fields)
        name = said.name or ("" if NO_ID_IN_A_CELL.fullmatch(entity) else name_in(entity))
        said = Said(name if self._has_ids else said.name, *said[1:4], mention.relations, entity)
        self._mentions.add(entity if self._has_ids else "", span, mention.line, said)
        if (head := fields.get("head")) and NO_HEAD not in fields.get("other", "").split(","):
            nodes = nodes_in(mention.pieces, self._empty_nodes)
            if _NUMBER.fullmatch(head) and 0 < int(head) <= len(nodes):
                self._heads.setdefault(span, nodes[int(head) - 1])
            elif self.fields:
                fault = f"has the head {head!r:.20}, but {len(nodes)} nodes; it counts as not given"
                self._repairs.note("head", mention.line, f"a mention of entity {entity} {fault}")

    def _error(self, line: int, message: str) -> CorefError:
        return self._repairs.error(line, f"{message}, in document {self._document}")


def _usual_fields(bracket: str) -> str:
    if _TYPE_THEN_ID.match(bracket):
        return _OLD_FIELDS + "-identity" * (bracket.count("-") == 2)
    return TYPE_FIELDS[0] if ENTITY_TYPE.fullmatch(bracket.partition("-")[0]) else _USUAL_FIELDS


def _entity_and_piece(label: str) -> tuple[str, str, str]:
    """The entity's id, the number of this piece, and how many its mention has."""
    piece = _PIECE.fullmatch(label)
    return (piece[1], piece[2], piece[3]) if piece else (label, "1", "1")
