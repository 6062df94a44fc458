"""A fitted ensemble that can merge without its key."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from corefviz.ensemble.methods.auto import Auto
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trust.adapting import adapted
from corefviz.ensemble.trust.evidence import Voters
from corefviz.ensemble.trust.model import Model, Stretches
from corefviz.ensemble.trust.weighing import Weighing, evidence_of, shared_by, voters_on
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import CorefError, Singletons


@dataclass(frozen=True, eq=False)
class SavedModel:
    """Its models' voters are numbers among `names`."""

    names: tuple[str, ...]
    singletons: Singletons
    threshold: float
    for_new: Mapping[frozenset[int], Model]
    """Fitted on the whole key; by the systems that have the document."""
    for_keyed: Mapping[int, Stretches]
    """Those that never saw a document of the key, by its checksum."""
    source: str = "the model"

    @classmethod
    def of(
        cls,
        names: Sequence[str],
        settings: MergeSettings,
        for_new: Mapping[Voters, Model],
        for_keyed: Sequence[tuple[AlignedDocument, Stretches]],
    ) -> "SavedModel":
        return cls(
            tuple(names),
            settings.singletons,
            settings.threshold,
            {frozenset(systems): model for systems, model in for_new.items()},
            {_checksum(document, names): stretches for document, stretches in for_keyed},
        )

    def check_names(self, names: Sequence[str]) -> None:
        missing = [name for name in self.names if name not in names]
        unknown = [name for name in names if name not in self.names]
        faults = [
            f"{', '.join(each)} {'is' if len(each) == 1 else 'are'} {fault}"
            for each, fault in ((missing, "missing"), (unknown, "not among them"))
            if each
        ]
        if faults:
            raise CorefError(
                f"{self.source}: it was fitted on the systems {', '.join(self.names)}; "
                f"{', and '.join(faults)}. A system is known by its file's name"
            )

    def notes(self, documents: Sequence[AlignedDocument], names: Sequence[str]) -> list[str]:
        self.check_names(names)
        unfitted = [
            d
            for d in documents
            if any(d.present) and not self.for_systems(voters_on(d, names), names)
        ]
        return [
            f"{self.source} was not fitted on just the systems that have {unfitted[0].labels[0]}, "
            f"so such documents ({len(unfitted):,}) are merged as by the auto method"
            for _ in unfitted[:1]
        ]

    def combiner(
        self, documents: Sequence[AlignedDocument], names: Sequence[str], settings: MergeSettings
    ) -> Weighing:
        self.check_names(names)
        return _Applying(self, documents, names, settings)

    def for_systems(self, systems: Voters, names: Sequence[str]) -> Model | None:
        return self.for_new.get(frozenset(self.names.index(names[k]) for k in systems))


class _Applying(Weighing):
    def __init__(
        self,
        saved: SavedModel,
        documents: Sequence[AlignedDocument],
        names: Sequence[str],
        settings: MergeSettings,
    ) -> None:
        super().__init__(documents, names, settings)
        self._saved, self._auto = saved, Auto(documents, names, settings)
        self._new = [d for d in documents if _checksum(d, names) not in saved.for_keyed]
        self._adapted: dict[Voters, Model] = {}

    def stretches(self, document: AlignedDocument) -> Stretches:
        if keyed := self._saved.for_keyed.get(_checksum(document, self.names)):
            return [(start, self._renumbered(model)) for start, model in keyed]
        systems = voters_on(document, self.names)
        if not (model := self._saved.for_systems(systems, self.names)):
            return self._auto.stretches(document)
        if systems not in self._adapted:
            new = list(map(evidence_of, shared_by(self._new, systems)))
            self._adapted[systems] = adapted(self._renumbered(model), new)
        return [(0, self._adapted[systems])]

    def saved(self) -> SavedModel:
        return self._saved

    def _renumbered(self, model: Model) -> Model:
        voters = tuple(self.names.index(self._saved.names[k]) for k in model.voters)
        return replace(model, voters=voters)


def _checksum(document: AlignedDocument, names: Sequence[str]) -> int:
    """Of all that a model sees of it."""
    outputs = [(names[k], document.systems[k]) for k in voters_on(document, names)]
    digest = sha256(json.dumps([document.text.words, outputs]).encode())
    return int(digest.hexdigest()[:12], 16)
