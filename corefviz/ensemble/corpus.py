"""Collaborative partitioning of aligned documents."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tqdm import tqdm

from corefviz.ensemble.collaborate import merge_partitions, trace_merges
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Outcome, Trace
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.model import CorefError, Corpus, Document

ENSEMBLE = "ensemble"


def merge_corpus(
    alignment: Alignment, settings: MergeSettings, progress: bool
) -> tuple[Corpus, list[Outcome]]:
    """Merge every document that some system has. The key plays no part."""
    settings.weights_for(len(alignment.system_names))
    documents = [document for document in alignment.documents if any(document.present)]
    merged, outcomes = [], []
    with tqdm(documents, "Merging", unit=" documents", disable=not progress) as bar:
        for document in bar:
            with _naming(document.text):
                outcomes.append(merge_partitions(document.systems, _fitted(settings, document)))
            merged.append(document.text.with_entities(outcomes[-1].entities))
    return Corpus(ENSEMBLE, tuple(merged)), outcomes


def trace_document(
    document: AlignedDocument, names: Sequence[str], settings: MergeSettings
) -> Trace:
    settings.weights_for(len(names))
    with _naming(document.text):
        return trace_merges(document.systems, names, _fitted(settings, document))


def _fitted(settings: MergeSettings, document: AlignedDocument) -> MergeSettings:
    """Where only one system has the document, nobody could have seconded its mentions."""
    return settings if sum(document.present) > 1 else replace(settings, lone="keep")


@contextmanager
def _naming(document: Document) -> Iterator[None]:
    """The search sees only partitions, so its refusals lack the document's name."""
    try:
        yield
    except CorefError as error:
        raise CorefError(f"document {document.label}: {error}") from error
