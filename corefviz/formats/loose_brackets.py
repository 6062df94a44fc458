"""Brackets with an entity's id, from a writer that may leave some without a partner."""

from collections import defaultdict

from corefviz.formats.mentions import MentionCollector, Repairs
from corefviz.model import EmptyNode, MentionLayers, Node, Partition, Shaped
from corefviz.model.nodes import BEFORE


class LooseBrackets:
    """Whatever does not make a mention is left out, with a warning."""

    def __init__(self, document: str, repairs: Repairs) -> None:
        self._document, self._repairs = document, repairs
        self._mentions = MentionCollector(document, repairs)
        self._open: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._empty_nodes: dict[Node, EmptyNode] = {}

    def pass_empty_node(self, words_before: int, parent: int | None = None) -> None:
        """A mention that opens and closes before the next word is a zero."""
        token, start = (words_before - 1, 1) if words_before else (0, BEFORE + 1)
        last = next(reversed(self._empty_nodes), None)
        self.pass_node((token, last[1] + 1 if last and last >= (token, start) else start), parent)

    def pass_node(self, node: Node, parent: int | None = None) -> None:
        """As `pass_empty_node`, where the file numbers them."""
        self._empty_nodes[node] = EmptyNode(() if parent is None else (((parent, 0), "dep"),))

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
