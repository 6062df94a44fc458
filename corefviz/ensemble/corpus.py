"""An ensemble of aligned systems, by any method."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import mul

from corefviz.ensemble.collaborate import merge_partitions, trace_merges
from corefviz.ensemble.settings import MergeSettings, require_ensemble
from corefviz.ensemble.trace import Outcome, Trace
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.model import CorefError, Document

ENSEMBLE = "ensemble"


class Ensemble:
    """Its methods take the alignment's own documents, whichever `systems` are chosen.

    Methods other than the paper's load on demand, as scipy would slow every start.
    """

    def __init__(
        self, alignment: Alignment, settings: MergeSettings, systems: Sequence[int] | None = None
    ) -> None:
        self._systems = range(len(alignment.system_names)) if systems is None else systems
        self.names = tuple(alignment.system_names[k] for k in self._systems)
        self.settings = settings
        require_ensemble(self.names)
        self._learner = None
        if settings.method == "learned":
            from corefviz.ensemble.learned.crossfitting import CrossFitter

            documents = [document.with_systems(self._systems) for document in alignment.documents]
            self._learner = CrossFitter(documents, self.names, settings)
        else:
            settings.weights_for(len(self.names))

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
        chosen = document.with_systems(self._systems)
        if self._learner:
            return self._learner.trace(chosen)
        settings = _fitted(self.settings, chosen)
        if settings.method == "paper":
            with _naming(document.text):
                return trace_merges(chosen.systems, self.names, settings)
        from corefviz.ensemble.baselines import trace_baseline

        return trace_baseline(chosen.systems, self.names, settings)

    def batches(self, documents: Sequence[AlignedDocument]) -> list[list[int]]:
        """The documents' places, grouped for workers: a fold shares its learned model."""
        folds = self._learner.folds if self._learner else {}
        batches = defaultdict(list)
        for place, document in enumerate(documents):
            batches[folds.get(document.labels[0], -1 - place)].append(place)
        return list(batches.values())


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
