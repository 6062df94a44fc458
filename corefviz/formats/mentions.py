"""Collecting the mentions that a reader finds into entities."""

from collections import defaultdict
from dataclasses import dataclass, field

from corefviz.model import Partition, Span, make_partition, summarise


class Repairs:
    """What a reader had to mend in one file, by kind, so that many of one kind hide no other."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._by_kind: dict[str, list[str]] = defaultdict(list)

    def note(self, kind: str, line: int, message: str) -> None:
        self._by_kind[kind].append(f"{self.source}, line {line}: {message}")

    def notes(self) -> list[str]:
        return [note for notes in self._by_kind.values() for note in summarise(notes, self.source)]


@dataclass
class MentionCollector:
    """A span given twice stays in the entity whose id appears first in the document."""

    document: str
    repairs: Repairs
    _found: dict[str, list[tuple[Span, int]]] = field(default_factory=dict)

    def announce(self, entity_id: str) -> None:
        self._found.setdefault(entity_id, [])

    def add(self, entity_id: str, span: Span, line: int) -> None:
        self._found.setdefault(entity_id, []).append((span, line))

    def partition(self) -> Partition:
        owners: dict[Span, str] = {}
        entities: dict[str, list[Span]] = defaultdict(list)
        for entity_id, found in self._found.items():
            for span, line in found:
                if span in owners:
                    self.repairs.note(
                        "repeated span",
                        line,
                        f"document {self.document} repeats the span of tokens {span[0]}-{span[1]}; "
                        f"it counts once, in entity {owners[span]}",
                    )
                else:
                    owners[span] = entity_id
                    entities[entity_id].append(span)
        return make_partition(entities.values())
