"""What a teacher puts on a class page."""

from dataclasses import dataclass

from corefviz.ensemble.settings import MergeSettings
from corefviz.formats.alignment import Alignment
from corefviz.model import Document


@dataclass(frozen=True)
class ClassDocuments:
    """Documents that share their systems."""

    title: str
    alignment: Alignment


@dataclass(frozen=True)
class ClassMaterial:
    parts: tuple[str, ...]
    settings: MergeSettings
    """Those that the stepper opens on."""
    stepped: tuple[ClassDocuments, ...]
    is_chosen: bool
    """The teacher named these documents, so none may be left out to save room."""
    broken: Alignment | None
    """The ensemble to break, if not the demo's."""
    passage: Document | None
    """An annotated text to explain the metrics on, if not ours."""
    notes: tuple[str, ...]
    own_count: int
    """How many documents the teacher's systems have."""
