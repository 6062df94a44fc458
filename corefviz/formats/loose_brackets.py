"""Brackets with an entity's id, from a writer that may leave some without a partner."""

from collections import defaultdict

from corefviz.formats.mentions import MentionCollector, Repairs
from corefviz.model import Partition


class LooseBrackets:
    """Whatever does not make a mention is left out, with a warning."""

    def __init__(self, document: str, repairs: Repairs) -> None:
        self._document, self._repairs = document, repairs
        self._mentions = MentionCollector(document, repairs)
        self._open: dict[str, list[tuple[int, int]]] = defaultdict(list)

    def open(self, entity: str, first: int, line: int) -> None:
        self._mentions.announce(entity)
        self._open[entity].append((first, line))

    def close(self, entity: str, last: int, line: int) -> None:
        if not self._open[entity]:
            self._lose("lost mention", entity, f"ends at token {last} but never began", line)
        elif (first := self._open[entity].pop()[0]) > last:
            self._lose("empty mention", entity, "holds only empty nodes", line)
        else:
            self._mentions.add(entity, (first, last), line)

    def partition(self) -> Partition:
        for entity, opened in self._open.items():
            for first, line in opened:
                self._lose("lost mention", entity, f"begins at token {first} but never ends", line)
        return self._mentions.partition()

    def _lose(self, kind: str, entity: str, fault: str, line: int) -> None:
        mention = f"in document {self._document}, a mention of entity {entity}"
        self._repairs.note(kind, line, f"{mention} {fault}, and is left out")
