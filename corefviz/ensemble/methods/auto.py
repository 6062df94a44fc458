"""The ensemble that estimates whom to trust without a key."""

from collections.abc import Sequence

from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trust.estimate import Estimate
from corefviz.ensemble.trust.evidence import Voters
from corefviz.ensemble.trust.model import Model, Stretches
from corefviz.ensemble.trust.weighing import Weighing, evidence_of, shared_by, voters_on
from corefviz.formats.alignment import AlignedDocument


class Auto(Weighing):
    origin = "how the systems agree with each other and with the words; no key is used"
    grounds = "on balance"

    def __init__(
        self, documents: Sequence[AlignedDocument], names: Sequence[str], settings: MergeSettings
    ) -> None:
        super().__init__(documents, names, settings)
        self._documents = documents
        self._models: dict[Voters, Model] = {}

    def stretches(self, document: AlignedDocument) -> Stretches:
        systems = voters_on(document, self.names)
        if systems not in self._models:
            shared = shared_by(self._documents, systems) or [document]
            self._models[systems] = Estimate(list(map(evidence_of, shared)), systems).model()
        return [(0, self._models[systems])]
