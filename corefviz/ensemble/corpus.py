"""An ensemble of aligned systems, by any method."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import mul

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
        self._trace = _tracer(
            [document.with_systems(self._systems) for document in alignment.documents],
            self.names,
            settings,
        )

    def outcome(self, document: AlignedDocument) -> Outcome:
        return self.outcomes(document, [self.settings.threshold])[0]

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        """The result at each threshold, from one search."""
        if self.settings.method != "paper":
            return self.trace(document).outcomes(thresholds)
        chosen = document.with_systems(self._systems)
        with _naming(document.text):
            return merge_partitions(chosen.systems, _fitted(self.settings, chosen), thresholds)

    def trace(self, document: AlignedDocument) -> Trace:
        with _naming(document.text):
            return self._trace(document.with_systems(self._systems))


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


def _tracer(
    documents: Sequence[AlignedDocument], names: Sequence[str], settings: MergeSettings
) -> Callable[[AlignedDocument], Trace]:
    """The other methods load on demand, as scipy would slow every start."""
    if settings.method == "learned":
        from corefviz.ensemble.learned.crossfitting import Learner

        return Learner(documents, names, settings).trace
    settings.weights_for(len(names))
    trace = trace_merges
    if settings.method != "paper":
        from corefviz.ensemble.baselines import trace_baseline

        trace = trace_baseline
    return lambda document: trace(document.systems, names, _fitted(settings, document))


def _fitted(settings: MergeSettings, document: AlignedDocument) -> MergeSettings:
    """A system that lacks the document neither seconds a mention nor counts against a majority."""
    present = document.present
    if settings.method == "paper":
        return settings if sum(present) > 1 else replace(settings, lone="keep")
    if all(present) or not any(present):
        return settings
    weights = tuple(map(mul, settings.weights_for(len(present)), present))
    return replace(settings, weights=weights if any(weights) else present)


@contextmanager
def _naming(document: Document) -> Iterator[None]:
    """The search sees only partitions, so its refusals lack the document's name."""
    try:
        yield
    except CorefError as error:
        raise CorefError(f"document {document.label}: {error}") from error
