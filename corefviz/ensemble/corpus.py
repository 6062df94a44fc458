"""An ensemble of aligned systems, by any method."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tqdm import tqdm

from corefviz.ensemble.collaborate import merge_partitions, trace_merges
from corefviz.ensemble.settings import MergeSettings, require_ensemble
from corefviz.ensemble.trace import Outcome, Trace
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.model import CorefError, Corpus, Document

ENSEMBLE = "ensemble"


class Ensemble:
    """Its methods take the alignment's own documents, whichever `systems` are chosen."""

    def __init__(
        self, alignment: Alignment, settings: MergeSettings, systems: Sequence[int] | None = None
    ) -> None:
        self._systems = range(len(alignment.system_names)) if systems is None else systems
        self.names = tuple(alignment.system_names[k] for k in self._systems)
        self.settings = settings
        require_ensemble(self.names)
        settings.weights_for(len(self.names))

    def outcome(self, document: AlignedDocument) -> Outcome:
        return self.outcomes(document, [self.settings.threshold])[0]

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        """The result at each threshold, from one search."""
        chosen = document.with_systems(self._systems)
        with _naming(document.text):
            return merge_partitions(chosen.systems, _fitted(self.settings, chosen), thresholds)

    def trace(self, document: AlignedDocument) -> Trace:
        chosen = document.with_systems(self._systems)
        with _naming(document.text):
            return trace_merges(chosen.systems, self.names, _fitted(self.settings, chosen))


def merge_corpus(
    alignment: Alignment, settings: MergeSettings, progress: bool
) -> tuple[Corpus, list[Outcome]]:
    """Merge every document that some system has."""
    ensemble = Ensemble(alignment, settings)
    documents = [document for document in alignment.documents if any(document.present)]
    with tqdm(documents, "Merging", unit=" documents", disable=not progress) as bar:
        outcomes = list(map(ensemble.outcome, bar))
    merged = (d.text.with_entities(o.entities) for d, o in zip(documents, outcomes, strict=True))
    return Corpus(ENSEMBLE, tuple(merged)), outcomes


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
