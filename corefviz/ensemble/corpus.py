"""An ensemble of aligned systems, by any method."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from corefviz.ensemble.combiner import Combiner, combiner_of
from corefviz.ensemble.settings import MergeSettings, with_model
from corefviz.ensemble.trace import Outcome, Trace
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.formats.roles import require_ensemble
from corefviz.model import CorefError

if TYPE_CHECKING:
    from corefviz.reliability.model_file.saved import SavedModel
    from corefviz.reliability.weights import WeightRow

ENSEMBLE = "ensemble"

MakeCombiner = Callable[[Sequence[AlignedDocument], Sequence[str], MergeSettings], Combiner]


class Ensemble:
    """It is given the alignment's own documents, whichever `systems` are chosen."""

    def __init__(
        self,
        alignment: Alignment,
        settings: MergeSettings,
        systems: Sequence[int] | None = None,
        model: "SavedModel | None" = None,
        combiner: MakeCombiner | None = None,
    ) -> None:
        """A `model` takes the place of a key, and a `combiner` that of the method's own.

        Mentions match by the alignment's rules.
        """
        self._saved = model
        self.systems = range(len(alignment.system_names)) if systems is None else systems
        self.names = tuple(alignment.system_names[k] for k in self.systems)
        settings = replace(settings, **vars(alignment.rules))
        require_ensemble(self.names)
        method = settings.entry
        if method.uses("weights"):
            settings.weights_for(len(self.names))
        documents = [document.with_systems(self.systems) for document in alignment.documents]
        self.notes = model.notes(documents, self.names) if model else []
        if model:
            # Like any method's code, it is loaded only when it is needed.
            from corefviz.ensemble.methods.learned import combiner_for

            combiner, settings = combiner_for(model), with_model(settings, model.digest)
        elif method.needs_key and not any(d.key is not None and any(d.present) for d in documents):
            raise CorefError(
                f"the {settings.method} method needs a key, from which it learns whom to trust; "
                "give one for some of the documents, or choose another method"
            )
        self._combiner = (combiner or combiner_of(method))(documents, self.names, settings)
        self.settings = self._combiner.settings
        """With the digest of a fitted model."""

    def outcome(self, document: AlignedDocument) -> Outcome:
        return self.outcomes(document, [self.settings.threshold])[0]

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        """The result at each threshold, from one search."""
        return self._combiner.outcomes(document.with_systems(self.systems), thresholds)

    def trace(self, document: AlignedDocument) -> Trace:
        return self._combiner.trace(document.with_systems(self.systems))

    def warnings(self, document: AlignedDocument) -> list[str]:
        return self._combiner.warnings(document.with_systems(self.systems))

    def fitted(self) -> "SavedModel":
        return self._saved or self._combiner.saved()

    def weight_rows(self) -> "Iterable[WeightRow]":
        return self._combiner.weight_rows()

    def batches(self, documents: Sequence[AlignedDocument]) -> list[list[int]]:
        """The documents' places, grouped for workers: a fold shares its model."""
        batches = defaultdict(list)
        for place, document in enumerate(documents):
            batches[self._combiner.folds.get(document.labels[0], -1 - place)].append(place)
        return list(batches.values())
