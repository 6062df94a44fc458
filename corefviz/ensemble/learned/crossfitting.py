"""Giving each document a model that never saw its gold."""

from collections.abc import Sequence

from corefviz.ensemble.folds import make_folds
from corefviz.ensemble.learned.explanation import explain
from corefviz.ensemble.learned.model import Model, Training
from corefviz.ensemble.learned.spans import Evidence
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Trace
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import CorefError

_LEAST_COMPLETE_SHARE = 1 / 3


class CrossFitter:
    """Fits each model when a document first needs it."""

    def __init__(
        self, documents: Sequence[AlignedDocument], names: Sequence[str], settings: MergeSettings
    ) -> None:
        self._names, self._settings = names, settings
        known = sorted(
            (d for d in documents if d.key is not None and any(d.present)),
            key=lambda d: d.labels[0],
        )
        if not known:
            raise CorefError(
                "the learned method needs a key, from which it learns whom to trust; "
                "give one for some of the documents, or choose another method"
            )
        if len(known) == 1:
            raise CorefError(
                "the learned method needs a key of at least two documents, as it never learns "
                f"from the document that it merges; this key has only {known[0].labels[0]}"
            )
        labels = [document.labels[0] for document in known]
        self._known = known
        self.folds = dict(zip(labels, make_folds(labels), strict=True))
        self._evidence = {d.labels[0]: Evidence(d.text.words, d.systems) for d in known}
        self._models: dict[tuple[int | None, tuple[bool, ...]], Model] = {}

    def trace(self, document: AlignedDocument) -> Trace:
        label = document.labels[0]
        wanted = self.folds.get(label), document.present
        if wanted not in self._models:
            self._models[wanted] = self._fit(*wanted)
        evidence = self._evidence.get(label) or Evidence(document.text.words, document.systems)
        return explain(self._models[wanted], evidence, self._names, self._settings)

    def _fit(self, held_out: int | None, present: tuple[bool, ...]) -> Model:
        """A system that lacks the document is left out, or its silence would count as a no."""
        # By name, so that sums round the same way for any order of the systems.
        by_name = sorted(range(len(present)), key=self._names.__getitem__)
        systems = [k for k in by_name if present[k]] or by_name
        usable = [
            d
            for d in self._known
            if self.folds[d.labels[0]] != held_out and any(d.present[k] for k in systems)
        ]
        # So is its silence in training, unless that leaves too little to learn from.
        complete = [d for d in usable if all(d.present[k] for k in systems)]
        is_enough = len(complete) >= _LEAST_COMPLETE_SHARE * len(usable)
        examples = [
            (self._evidence[d.labels[0]], d.key or ()) for d in (complete if is_enough else usable)
        ]
        return Training(examples, systems, self._settings.singletons).fit()
