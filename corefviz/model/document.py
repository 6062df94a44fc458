"""Documents and corpora."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import pairwise

from corefviz.model.errors import CorefError
from corefviz.model.layers import Layers
from corefviz.model.partition import Partition, Span, make_partition


@dataclass(frozen=True)
class SourceLines:
    """A document as its CoNLL file had it, so that a writer can keep the other columns."""

    header: str
    rows: tuple[str, ...]
    """Each token's line, up to its coreference cell."""


@dataclass(frozen=True)
class Document:
    """A text and one grouping of its mentions into entities."""

    name: str
    words: tuple[str, ...] = field(repr=False)
    """Empty strings where the file gave tokens but no words."""
    entities: Partition = field(default=(), repr=False)
    sentence_starts: tuple[int, ...] = field(default=(0,), repr=False)
    part: int = 0
    _: KW_ONLY
    spaced: tuple[bool, ...] | None = field(default=None, repr=False, compare=False)
    """Whether a space was typed before each word, where the file tells."""
    layers: Layers = field(default=Layers(), repr=False, compare=False)
    source_lines: SourceLines | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", tuple(self.words))
        object.__setattr__(self, "entities", make_partition(self.entities))
        object.__setattr__(self, "sentence_starts", tuple(sorted({0, *self.sentence_starts})))
        seen: set[Span] = set()
        for span in (span for entity in self.entities for span in entity):
            if not 0 <= span[0] <= span[1] < len(self.words):
                raise CorefError(
                    f"document {self.label}: {span} is not a span of its {len(self.words)} tokens"
                )
            if span in seen:
                raise CorefError(f"document {self.label}: the span {span} is given twice")
            seen.add(span)

    @property
    def label(self) -> str:
        """The name that identifies this document among a corpus's parts."""
        return f"{self.name} (part {self.part})" if self.part else self.name

    @property
    def mentions(self) -> tuple[Span, ...]:
        return tuple(sorted(span for entity in self.entities for span in entity))

    @property
    def sentences(self) -> tuple[range, ...]:
        """The token numbers of each sentence."""
        bounds = pairwise((*self.sentence_starts, len(self.words)))
        return tuple(range(start, stop) for start, stop in bounds if start < stop)

    def text(self, span: Span) -> str:
        return " ".join(self.words[span[0] : span[1] + 1])

    def with_entities(self, entities: Iterable[Iterable[Sequence[int]]]) -> "Document":
        """The same text with another grouping."""
        return replace(self, entities=make_partition(entities))


@dataclass(frozen=True)
class Corpus:
    """A key, or one system's output: iterate over its documents, or index it by their labels."""

    name: str
    documents: tuple[Document, ...] = field(repr=False)
    source: str = field(default="", compare=False)
    """The file or folder that it was read from."""
    notes: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """The repairs that reading it took."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "documents", tuple(self.documents))
        for label, count in Counter(document.label for document in self.documents).items():
            if count > 1:
                raise CorefError(f"{self.origin}: there are {count} documents named {label}")

    @property
    def origin(self) -> str:
        """How messages refer to this corpus."""
        return self.source or self.name

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __len__(self) -> int:
        return len(self.documents)

    def __getitem__(self, label: str) -> Document:
        for document in self.documents:
            if document.label == label:
                return document
        raise KeyError(f"{self.origin} has no document named {label}")
