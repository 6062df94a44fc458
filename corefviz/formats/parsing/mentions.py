"""Collecting the mentions that a reader finds into entities."""

import re
from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from corefviz.formats.parsing import limits
from corefviz.model import (
    CorefError,
    Document,
    EmptyNode,
    MentionLayers,
    Node,
    Note,
    Partition,
    Relation,
    Shaped,
    Span,
)
from corefviz.model.layers import value_of
from corefviz.model.nodes import BEFORE

NO_ID = re.compile(
    r"(?i:((cluster|entity|chain)\\?[_ ])?"
    r"(-1(\.0|00)?|[-_?*]*|none|null|nil|n/a|undefined|singleton|unlinked))"
)
"""What tools write for a mention that they did not link."""
ENTITY_TYPE = re.compile(
    r"(?i:per(s|son)?|org(ani[sz]ation)?|loc(ation)?|place|gpe|fac(ility)?|veh(icle)?|norp|misc"
    r"|date|time|event|object|abstract|animal|plant|substance|quantity|number|product|other"
    r"|mention|markable|entity|np|pron(oun)?|prop|nom)"
)
NO_ID_IN_A_CELL = re.compile(f"{NO_ID.pattern}|{ENTITY_TYPE.pattern}|nan|NaN|NA")
"""In the brackets of columns, where people do not choose the ids."""
_DAMAGED, _LEFT_OUT = "damaged", ". It is left out, and the rest is read"


@dataclass
class Repairs:
    """What a reader had to mend in one file, and the errors for what it cannot mend."""

    source: str
    made: list[Note] = field(default_factory=list)

    def note(self, kind: str, line: int | None, message: str) -> None:
        self.made.append(Note(kind, self.source, message, line))

    def place(self, line: int | None) -> str:
        return Note("", self.source, "", line).place

    def error(self, line: int | None, message: str) -> CorefError:
        return CorefError(f"{self.place(line)}: {message}")

    @contextmanager
    def damage(self) -> Iterator[None]:
        """A part of a project that cannot be read is named, and left out."""
        try:
            yield
        except CorefError as error:
            place = re.match(rf"{re.escape(self.source)}(?:, line (\d+))?[:,] ", str(error))
            line = int(place[1]) if place and place[1] else None
            self.note(_DAMAGED, line, f"{str(error)[place.end() if place else 0 :]}{_LEFT_OUT}")

    def refuse_if_all_damaged(self, read: Sized) -> None:
        for note in () if len(read) else (note for note in self.made if note.kind == _DAMAGED):
            raise CorefError(str(note).removesuffix(_LEFT_OUT))

    @contextmanager
    def faults_in(self, document: str, line: int | None) -> Iterator[None]:
        """Turns a ValueError into a message that says where the fault is."""
        try:
            yield
        except CorefError:
            raise
        except ValueError as error:
            raise self.error(line, f"in document {document}, {error}") from None


class Said(NamedTuple):
    """What a file says of a mention besides its place and its entity."""

    name: str = ""
    """Of its entity. One mention's is enough."""
    type: str = ""
    comment: str = ""
    attributes: Mapping[str, str] | None = None
    relations: Sequence[tuple[str, Hashable]] = ()
    """Each is a kind, and the `key` of the antecedent."""
    key: Hashable = None


@dataclass
class MentionCollector:
    """A span given twice stays in the entity whose id appears first in the document."""

    document: str
    repairs: Repairs
    no_id: re.Pattern[str] = NO_ID
    """Mentions with such an id are singletons."""
    _found: dict[str, list[tuple[Span, int | None]]] = field(default_factory=dict)
    _count: int = 0
    _said: dict[tuple[str, Span], Said] = field(default_factory=dict)
    _owners: dict[Span, tuple[str, int | None]] = field(default_factory=dict)
    _entities: Partition = ()

    def __post_init__(self) -> None:
        limits.check_name(self.document, self.repairs.source)

    def announce(self, entity_id: str) -> None:
        self._found.setdefault(entity_id, [])

    def add(self, entity_id: str, span: Span, line: int | None, said: Said | None = None) -> None:
        self._found.setdefault(entity_id, []).append((span, line))
        if said and any(said):
            self._said.setdefault((entity_id, span), said)
        self._count += 1
        if self._count > limits.MOST_MENTIONS:
            limits.check_mention_count(self._count, self.repairs.place(line), self.document)

    def partition(self) -> Partition:
        owners = self._owners = {}
        entities: dict[str | Span, list[Span]] = defaultdict(list)
        unlinked = set(filter(self.no_id.fullmatch, self._found))
        for entity_id, found in sorted(self._found.items(), key=lambda item: item[0] in unlinked):
            if entity_id in unlinked and len(found) > 1:
                self.repairs.note(
                    "no id",
                    found[0][1],
                    f"in document {self.document}, {len(found):,} mentions have "
                    f"{entity_id!r:.60} in place of an entity's id; each is a singleton",
                )
            for span, line in found:
                if span in owners:
                    self.repairs.note(
                        "repeated span",
                        line,
                        f"document {self.document} repeats the span of tokens {span[0]}-{span[1]}; "
                        f"it counts once, in entity {owners[span][0]:.60}",
                    )
                else:
                    owners[span] = entity_id, line
                    entities[span if entity_id in unlinked else entity_id].append(span)
        if len(owners) > limits.MOST_NESTING:
            depth, span = limits.deepest(owners)
            limits.check_depth(depth, self.repairs.place(owners[span][1]), self.document)
        self._entities = tuple(sorted(tuple(sorted(spans)) for spans in entities.values()))
        return self._entities

    def entity_ids(self) -> dict[Span, str]:
        """After the `partition`. Mentions that were left unlinked have none."""
        unlinked = set(filter(self.no_id.fullmatch, self._found))
        return {span: own for span, (own, _) in self._owners.items() if own not in unlinked}

    def annotation(self) -> MentionLayers:
        """What was said of the mentions in the `partition`, which must be made first."""
        kept = {s: said for (e, s), said in self._said.items() if self._owners[s][0] == e}
        places = {said.key: span for (_, span), said in reversed(self._said.items())}
        names = {span: said.name for span, said in kept.items() if said.name}
        named = ((entity, value_of(entity, names)) for entity in self._entities if names)
        relations = (
            (span, tuple(Relation(kind, places[to]) for kind, to in said.relations if to in places))
            for span, said in kept.items()
            if said.relations
        )
        return MentionLayers(
            names={span: name for entity, name in named if name for span in entity},
            types={span: said.type for span, said in kept.items() if said.type},
            comments={span: said.comment for span, said in kept.items() if said.comment},
            attributes={span: said.attributes for span, said in kept.items() if said.attributes},
            relations={span: own for span, own in relations if own},
        )


class DocumentList(list[Document]):
    """Documents that share a name are numbered, and their texts must then identify them."""

    def __init__(self, repairs: Repairs) -> None:
        self._repairs = repairs
        self._places: dict[str, int] = {}
        self._namesakes: dict[str, list[tuple[Document, int]]] = defaultdict(list)

    def add(self, document: Document, line: int) -> None:
        for earlier, its_line in self._namesakes[document.label]:
            if are_duplicates(earlier, document):
                raise self._repairs.error(
                    line, f"a document named {document.label} already began on line {its_line}"
                )
        self._namesakes[document.label].append((document, line))
        if (first := self._places.get(document.label)) is not None:
            if self[first].is_named:
                self[first] = replace(self[first], is_named=False)
            document = unused_label(document, self._places, len(self) + 1)
        self._places[document.label] = len(self)
        self.append(document)


def are_duplicates(earlier: Document, later: Document) -> bool:
    """Neither their name nor their text tells them apart."""
    return later.is_named and (earlier.words == later.words or not any(later.words))


def unused_label(document: Document, taken: Container[str], number: int = 2) -> Document:
    if document.label not in taken:
        return document
    numbered = (
        replace(document, name=f"{document.name}-{n}", is_named=False) for n in count(number)
    )
    return next(each for each in numbered if each.label not in taken)


class LenientBrackets:
    """Whatever does not make a mention is left out, with a warning."""

    def __init__(self, document: str, repairs: Repairs) -> None:
        self._document, self._repairs = document, repairs
        self._mentions = MentionCollector(document, repairs)
        self._open: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._empty_nodes: dict[Node, EmptyNode] = {}

    def pass_empty_node(self, words_before: int) -> None:
        """It depends on the word before. A mention that holds it and no word is a zero."""
        token, start = (words_before - 1, 1) if words_before else (0, BEFORE + 1)
        last = next(reversed(self._empty_nodes), None)
        rank = last[1] + 1 if last and last >= (token, start) else start
        self._empty_nodes[token, rank] = EmptyNode((((token, 0), "dep"),) if words_before else ())

    def pass_node(self, node: Node) -> None:
        """As `pass_empty_node`, where the file numbers them and gives no parent."""
        self._empty_nodes[node] = EmptyNode(())

    def layers(self) -> MentionLayers:
        return MentionLayers(empty_nodes=self._empty_nodes or None)

    def open(self, entity: str, first: int, line: int) -> None:
        self._mentions.announce(entity)
        self._open[entity].append((first, line))

    def close(self, entity: str, last: int, line: int) -> None:
        if not self._open[entity]:
            self._lose("lost mention", entity, f"ends at token {last} but never began", line)
        elif (first := self._open[entity].pop()[0]) <= last:
            self._mentions.add(entity, (first, last), line)
        elif node := next(reversed(self._empty_nodes), None):
            self._mentions.add(entity, Shaped([(node, node)]), line)
        else:
            self._lose("empty mention", entity, "has no word", line)

    def partition(self) -> Partition:
        for entity, opened in self._open.items():
            for first, line in opened:
                self._lose("lost mention", entity, f"begins at token {first} but never ends", line)
        return self._mentions.partition()

    def _lose(self, kind: str, entity: str, fault: str, line: int) -> None:
        mention = f"in document {self._document}, a mention of entity {entity:.60}"
        self._repairs.note(kind, line, f"{mention} {fault}, and is left out")
