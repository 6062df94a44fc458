"""An ensemble of aligned systems, by any method."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from corefviz.ensemble.combiner import Combiner
from corefviz.ensemble.settings import MergeSettings, require_ensemble
from corefviz.ensemble.trace import Outcome, Trace
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.model import CorefError

if TYPE_CHECKING:
    from corefviz.ensemble.trust.saved import SavedModel

ENSEMBLE = "ensemble"
MOST_FOLDS = 6


class Fitted(Protocol):
    """What knows whom to trust already: a saved model, or a review."""

    def notes(self, documents: Sequence[AlignedDocument], names: Sequence[str]) -> list[str]: ...

    def combiner(
        self, documents: Sequence[AlignedDocument], names: Sequence[str], settings: MergeSettings
    ) -> Combiner: ...


class Ensemble:
    """It is given the alignment's own documents, whichever `systems` are chosen."""

    def __init__(
        self,
        alignment: Alignment,
        settings: MergeSettings,
        systems: Sequence[int] | None = None,
        model: Fitted | None = None,
    ) -> None:
        """A `model` takes the place of a key. Mentions match by the alignment's rules."""
        self._systems = range(len(alignment.system_names)) if systems is None else systems
        self.names = tuple(alignment.system_names[k] for k in self._systems)
        self.settings = settings = replace(settings, **vars(alignment.rules))
        require_ensemble(self.names)
        method = settings.entry
        if method.uses("weights"):
            settings.weights_for(len(self.names))
        documents = [document.with_systems(self._systems) for document in alignment.documents]
        self.notes = model.notes(documents, self.names) if model else []
        if model:
            self._combiner: Combiner = model.combiner(documents, self.names, settings)
            return
        if method.needs_key and not any(d.key is not None and any(d.present) for d in documents):
            raise CorefError(
                f"the {settings.method} method needs a key, from which it learns whom to trust; "
                "give one for some of the documents, or choose another method"
            )
        self._combiner = method.combiner(documents, self.names, settings)

    def outcome(self, document: AlignedDocument) -> Outcome:
        return self.outcomes(document, [self.settings.threshold])[0]

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        """The result at each threshold, from one search."""
        return self._combiner.outcomes(document.with_systems(self._systems), thresholds)

    def trace(self, document: AlignedDocument) -> Trace:
        return self._combiner.trace(document.with_systems(self._systems))

    def warnings(self, document: AlignedDocument) -> list[str]:
        return self._combiner.warnings(document.with_systems(self._systems))

    def fitted(self) -> "SavedModel":
        return self._combiner.saved()

    def batches(self, documents: Sequence[AlignedDocument]) -> list[list[int]]:
        """The documents' places, grouped for workers: a fold shares its model."""
        batches = defaultdict(list)
        for place, document in enumerate(documents):
            batches[self._combiner.folds.get(document.labels[0], -1 - place)].append(place)
        return list(batches.values())


def make_folds(labels: Sequence[str]) -> list[int]:
    """Each document's fold, so that nothing is scored on what it was tuned on.

    Dealing them out by name spreads a corpus's genres over the folds.
    """
    places = {label: place for place, label in enumerate(sorted(labels))}
    return [places[label] % MOST_FOLDS for label in labels]
