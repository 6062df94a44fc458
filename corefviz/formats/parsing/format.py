"""What a file format declares about itself. `formats/registry.py` lists the formats."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from corefviz.formats.parsing.brackets import crossing
from corefviz.formats.parsing.mentions import Repairs
from corefviz.formats.parsing.standoff import Standoff
from corefviz.model import Document, Span


class Sign(Enum):
    """Why a text is taken for a format, the strongest first. The registry's order breaks ties."""

    DECLARATION = auto()
    """The text names its format."""
    DIALECT = auto()
    """Something that only one tool writes, in a text that a general format would also claim."""
    OPENING = auto()
    """How the text begins."""
    LINE = auto()
    """A typical line, anywhere in it."""
    GUESS = auto()
    """True of much that is no document. Such a file is reported if its folder has other kinds."""


@dataclass(frozen=True)
class InputFile:
    """All that a reader is given."""

    text: str
    default_name: str
    """For a document that the text does not name."""
    repairs: Repairs
    field: str = ""
    """Where the user says that the entities are."""
    companion: tuple[str, str] | None = None
    """The name and the text of the file that this one annotates, with its own line ends."""


@dataclass(frozen=True)
class Companion:
    """The extensions of a format whose text is in a file of its own."""

    own: str
    text: str
    extras: tuple[str, ...] = ()
    """Of the tool's other files, which hold no coreference."""


def _crossing_in_entities(document: Document) -> set[Span]:
    return {span for entity in document.entities for span in crossing(entity, may_touch=True)}


@dataclass(frozen=True)
class Writer:
    extensions: tuple[str, ...]
    """The first is that of the files which we name."""
    lines: Callable[[Sequence[Document]], Iterable[str]]
    cannot_hold: Callable[[Document], set[Span]] = _crossing_in_entities
    """Mentions to leave out, with a warning. The default suits brackets that carry an id."""
    outdates: Callable[[Document], str | None] = lambda _: None
    """What the input said about its own entities, and is left out with them."""
    holds_tokens: bool = True
    """Or else it counts the characters of the text."""
    holds_one_document: bool = False
    companion: Callable[[Document], str] | None = None
    """The text of the second file, in a format that takes two for each document."""
    doubts: Callable[[Document], str | None] = lambda _: None
    """Why other tools may not take the file as it is meant."""
    holds_nodes: bool = False
    """It has heads, zeros and gaps. Other formats are given plain spans."""
    holds_gaps: bool = False
    """Of all that, it has only gaps between words."""
    on_key: Callable[[Document, Document | None], Document] = lambda document, _: document
    """Gives a response what the format's scorer needs of the key's file."""
    lines_after: Callable[[Sequence[Document], int], Iterable[str]] | None = None
    """As `lines`, after so many entities in other files, if their ids must not repeat."""
    regroup: Callable[[Sequence[Document]], Sequence[Document]] = lambda documents: documents
    """Splits or joins the documents, into those that the file will have."""


@dataclass(frozen=True, kw_only=True)
class Format:
    name: str
    """As `--format` takes it, and as saved states keep it."""
    label: str
    signs: Mapping[Sign, Callable[[str], object]]
    """Each tests a text, as a pattern's `search` does."""
    read: Callable[[InputFile], Sequence[Document] | Sequence[Standoff]]
    writer: Writer | None = None
    companion: Companion | None = None
    has_fields: bool = False
    """The user may say where the entities are, after a `#` in the path."""
    lists_mentions: bool = False
    """It has ids or places in place of a text, which is made up from those."""
    is_llm_output: bool = False
    """Language models write it, so its text may differ from the one that they were given."""
