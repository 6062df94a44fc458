"""The learned ensemble, which judges each mention by a model that never saw its gold."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from corefviz.ensemble.corpus import make_folds
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trust.adapting import adapted
from corefviz.ensemble.trust.estimate import Estimate
from corefviz.ensemble.trust.evidence import Voters
from corefviz.ensemble.trust.examples import KeyedDocument
from corefviz.ensemble.trust.model import Model, Stretches
from corefviz.ensemble.trust.saved import SavedModel
from corefviz.ensemble.trust.training import Training
from corefviz.ensemble.trust.weighing import Weighing, evidence_of, shared_by, voters_on
from corefviz.formats.alignment import AlignedDocument
from corefviz.metrics.mention_matching import key_on

_LEAST_COMPLETE_SHARE = 1 / 3
_STRETCHES = 3
"""A key of one document is cut into so many folds."""


class Learned(Weighing):
    """Fits each model when a document first needs it."""

    origin = "a key, but never from the gold of what they judge"
    grounds = "the key taught that"

    def __init__(
        self, documents: Sequence[AlignedDocument], names: Sequence[str], settings: MergeSettings
    ) -> None:
        super().__init__(documents, names, settings)
        self._documents = [document for document in documents if any(document.present)]
        known = (document for document in self._documents if document.key is not None)
        self._known = sorted(known, key=lambda document: document.labels[0])
        labels = [document.labels[0] for document in self._known]
        self.folds = dict(zip(labels, make_folds(labels), strict=True))
        self._keyed = {d.labels[0]: _keyed(d) for d in self._known}
        self._models: dict[tuple[int | None, Voters], Model] = {}
        self._adapted: dict[Voters, Model] = {}
        self._estimates: dict[tuple[Voters, Voters], Estimate] = {}

    def stretches(self, document: AlignedDocument) -> Stretches:
        systems, fold = voters_on(document, self.names), self.folds.get(document.labels[0])
        if fold is None:
            if systems not in self._adapted:
                new = shared_by((d for d in self._documents if d.key is None), systems)
                self._adapted[systems] = adapted(
                    self._model(None, systems), [*map(evidence_of, new)]
                )
            return [(0, self._adapted[systems])]
        if len(self._known) > 1:
            return [(0, self._model(fold, systems))]
        return [(t.start, self._model(n, systems)) for n, t in enumerate(_thirds(document))]

    def saved(self) -> SavedModel:
        everyone = tuple(sorted(range(len(self.names)), key=self.names.__getitem__))
        wanted = dict.fromkeys([everyone, *(voters_on(d, self.names) for d in self._documents)])
        return SavedModel.of(
            self.names,
            self.settings,
            {systems: self._model(None, systems) for systems in wanted},
            [(document, self.stretches(document)) for document in self._known],
        )

    def _model(self, held_out: int | None, systems: Voters) -> Model:
        if (held_out, systems) not in self._models:
            self._models[held_out, systems] = self._fit(held_out, systems)
        return self._models[held_out, systems]

    def _fit(self, held_out: int | None, systems: Voters) -> Model:
        # A system's silence counts against it only if too little would be left to learn from.
        usable = [d for d in self._known if any(d.present[k] for k in systems)]
        complete = [d for d in usable if all(d.present[k] for k in systems)]
        chosen = complete if len(complete) >= _LEAST_COMPLETE_SHARE * len(usable) else usable

        def estimate(voters: Voters) -> Estimate:
            """From the key's documents alone, so that the model does not depend on the others."""
            if (systems, voters) not in self._estimates:
                seen = [self._keyed[d.labels[0]].evidence for d in chosen] or [
                    evidence_of(d) for d in self._documents if any(d.present[k] for k in systems)
                ]
                seen = seen or list(map(evidence_of, self._documents))
                self._estimates[systems, voters] = Estimate(seen, voters)
            return self._estimates[systems, voters]

        keyed = [self._keyed[d.labels[0]] for d in chosen if self.folds[d.labels[0]] != held_out]
        if chosen and held_out is not None and len(self._known) == 1:
            whole, thirds = self._keyed[chosen[0].labels[0]], _thirds(chosen[0])
            keyed = [whole.excerpt(tokens) for n, tokens in enumerate(thirds) if n != held_out]
        return Training(keyed, systems, self.settings.singletons, estimate).fit()


def _keyed(document: AlignedDocument) -> KeyedDocument:
    found = {span for system in document.systems for entity in system for span in entity}
    return KeyedDocument(evidence_of(document), key_on(document.key or (), found))


def _thirds(document: AlignedDocument) -> list[range]:
    """Cut where no system's span goes on."""
    length = len(document.text.words)
    depth = np.zeros(length + 2, dtype=np.int64)
    for first, last in (span for system in document.systems for e in system for span in e):
        depth[first + 1] += 1
        depth[last + 1] -= 1
    free = np.flatnonzero(depth[: length + 1].cumsum() == 0)
    cuts = free[np.searchsorted(free, np.linspace(0, length, _STRETCHES + 1))].tolist()
    return [range(*ends) for ends in pairwise(cuts) if ends[0] < ends[1]] or [range(length)]
