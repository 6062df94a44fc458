"""What all versions share: a fitted model that can merge without its key."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, Any

import msgspec

from corefviz.formats.alignment import AlignedDocument
from corefviz.model import CorefError, Singletons
from corefviz.reliability.voters import present_in

FORMAT = "corefviz model"

Number = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
Place = Annotated[int, msgspec.Meta(ge=0)]
SOME = msgspec.Meta(min_length=1)
Sections = Annotated[list[tuple[Place, Place]], SOME]
"""The parts of a document: for each, its first token and the number of the model that judges it."""
KeyDocuments = list[tuple[int, Sections]]
"""The sections of each of the key's documents, with its checksum."""


class Stored(msgspec.Struct, forbid_unknown_fields=True):
    """A part of a model's file. Each version has its own, which never change."""


@dataclass(frozen=True, eq=False, kw_only=True)
class SavedModel(ABC):
    """Each version of the file has a subclass."""

    names: tuple[str, ...]
    singletons: Singletons
    threshold: float
    key_documents: KeyDocuments
    """These are merged by models that never saw them."""
    source: str = "the model"

    @abstractmethod
    def stored(self) -> Stored:
        """The whole file."""

    @property
    @abstractmethod
    def digest(self) -> str:
        """Of the weights that merge new documents."""

    def text(self) -> str:
        fields = msgspec.to_builtins(self.stored()).items()
        lines = (f'"{name}": {json.dumps(value, separators=(",", ":"))}' for name, value in fields)
        return "{\n" + ",\n".join(lines) + "\n}\n"

    def check_names(self, names: Sequence[str]) -> None:
        missing = [name for name in self.names if name not in names]
        unknown = [name for name in names if name not in self.names]
        faults = [
            f"{', '.join(each)} {'is' if len(each) == 1 else 'are'} {fault}"
            for each, fault in ((missing, "missing"), (unknown, "not among them"))
            if each
        ]
        if faults:
            raise CorefError(
                f"{self.source}: it was fitted on the systems {', '.join(self.names)}; "
                f"{', and '.join(faults)}. A system is known by its file's name"
            )

    def notes(self, documents: Sequence[AlignedDocument], names: Sequence[str]) -> list[str]:
        """Warnings about merging these documents. Other systems than its own are refused."""
        self.check_names(names)
        return []

    def check(self, model_count: int) -> None:
        """Raises a ValueError if its parts do not fit together."""
        require(len(set(self.names)) == len(self.names), "a system is unknown or repeated")
        require(abs(self.threshold) < float("inf"), "its threshold is no number")
        for _, sections in self.key_documents:
            starts = [start for start, _ in sections]
            require(starts == sorted({0, *starts}), "a document's sections are out of order")
            for _, number in sections:
                require(number < model_count, f"it lacks model {number}")


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def checksum(document: AlignedDocument, names: Sequence[str]) -> int:
    """A number that changes with anything that a model sees of the document."""
    outputs = [(names[k], document.systems[k]) for k in present_in(document, names)]
    return int(_hashed([document.text.words, outputs])[:12], 16)


def digest_of(weights: Any) -> str:
    return _hashed(msgspec.to_builtins(weights))[:8]


def _hashed(value: Any) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()
