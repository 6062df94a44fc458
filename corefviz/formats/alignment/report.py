"""The load report: what was read from each input."""

from dataclasses import dataclass

from corefviz.formats.alignment.aligned import Alignment
from corefviz.formats.registry import READABLE_LABELS
from corefviz.model import Corpus, Document


@dataclass(frozen=True)
class Contents:
    """Of one file, or of a whole key or system."""

    source: str
    format: str
    documents: int
    tokens: int
    mentions: int
    entities: int


@dataclass(frozen=True)
class InputReport:
    name: str
    is_key: bool
    total: Contents
    files: tuple[Contents, ...]


def load_report(alignment: Alignment) -> tuple[InputReport, ...]:
    """The key comes first."""
    names = alignment.system_names
    systems = [_input(name, False, c) for name, c in zip(names, alignment.corpora, strict=False)]
    key = [_input(corpus.name, True, corpus) for corpus in alignment.corpora[len(names) :]]
    return (*key, *systems)


def _input(name: str, is_key: bool, corpus: Corpus) -> InputReport:
    by_label = {document.label: document for document in corpus}
    files = (
        _contents(file, [by_label[label] for label in labels if label in by_label])
        for file, labels in corpus.files.items()
    )
    return InputReport(name, is_key, _contents(corpus.origin, list(corpus)), tuple(files))


def _contents(source: str, documents: list[Document]) -> Contents:
    labels = (READABLE_LABELS[d.format] if d.format else "no file" for d in documents)
    return Contents(
        source,
        ", ".join(dict.fromkeys(labels)),
        sum(len({own.label for own in document.sources}) for document in documents),
        sum(len(document.words) for document in documents),
        sum(len(entity) for document in documents for entity in document.entities),
        sum(len(document.entities) for document in documents),
    )
