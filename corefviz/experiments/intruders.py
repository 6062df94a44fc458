"""Voters that add no knowledge to an ensemble: clones, and systems that never read the text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isqrt
from random import Random
from typing import Literal

from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.model import Document

IntruderKind = Literal["clone", "random", "apart", "lump"]
WEAK_LABELS: dict[IntruderKind, str] = {
    "random": "random",
    "apart": "all singletons",
    "lump": "one big entity",
}


@dataclass(frozen=True)
class Intruder:
    kind: IntruderKind
    original: int = 0
    """The system that a clone copies."""
    number: int = 1
    """Among its like. It seeds a random system."""

    def label(self, names: Sequence[str]) -> str:
        return WEAK_LABELS.get(self.kind) or f"clone of {names[self.original]}"

    def name(self, names: Sequence[str]) -> str:
        return self.label(names) + (f" ({self.number})" if self.number > 1 else "")

    def output(self, document: AlignedDocument) -> Document | None:
        """A weak system takes the mentions that several systems found, so only its links hurt."""
        if self.kind == "clone":
            return document.copies[self.original]
        found = Counter(span for system in document.systems for group in system for span in group)
        spans = sorted(span for span, count in found.items() if count > 1)
        if self.kind == "apart":
            return document.text.with_entities([span] for span in spans)
        entities: list[list[tuple[int, int]]] = [
            [] for _ in range(1 if self.kind == "lump" else 1 + 2 * isqrt(len(spans)))
        ]
        chance = Random(f"{self.number} {document.labels[0]}")
        for span in spans:
            chance.choice(entities).append(span)
        return document.text.with_entities(entities)


def with_intruders(alignment: Alignment, intruders: Sequence[Intruder]) -> Alignment:
    """The key's documents, with the intruders as the last systems."""
    names = alignment.system_names
    documents = (
        replace(document, copies=(*document.copies, *(i.output(document) for i in intruders)))
        for document in alignment.documents
        if document.key is not None
    )
    return replace(
        alignment,
        system_names=(*names, *(intruder.name(names) for intruder in intruders)),
        documents=tuple(documents),
    )
