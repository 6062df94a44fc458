"""The reviewed ensemble as a trace, which steps, explains and exports like any method's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from corefviz.annotation.review.reviewed_corpus import ReviewedCorpus
from corefviz.ensemble.combiner import Description
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.methods.auto import ANSWERED, Auto
from corefviz.ensemble.registry import KEYLESS_METHOD, Method
from corefviz.ensemble.settings import FittedSettings, MergeSettings
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.reliability.model_file.version_2 import model_digest
from corefviz.reliability.resolution import Resolution


def reviewed_ensemble(
    alignment: Alignment, systems: Sequence[int], corpus: ReviewedCorpus, settings: MergeSettings
) -> Ensemble:
    """Of the settings, the threshold and the singletons count."""
    own = _ReviewedSettings(
        method=KEYLESS_METHOD,
        threshold=settings.threshold,
        singletons=settings.singletons,
        answers=len(corpus.log.given),
        model=model_digest(corpus.model, corpus.systems.names),
    )
    return Ensemble(alignment, own, systems, combiner=partial(_Reviewed, corpus))


@dataclass(frozen=True, kw_only=True)
class _ReviewedSettings(FittedSettings):
    """It is not among the registry's methods, as systems alone are not enough for it."""

    answers: int

    @property
    def entry(self) -> Method:
        return Method("Reviewed", f"{__name__}:_Reviewed")


class _Reviewed(Auto):
    origin = "The weights come from the review's answers."

    def __init__(
        self,
        corpus: ReviewedCorpus,
        documents: Sequence[AlignedDocument],
        names: Sequence[str],
        settings: MergeSettings,
    ) -> None:
        super().__init__(documents, names, settings)
        self._corpus, self.model = corpus, corpus.model

    def resolution(self, document: AlignedDocument) -> Resolution:
        is_reviewed = document.labels[0] in self._corpus.systems.outputs
        return self._corpus[document.labels[0]] if is_reviewed else super().resolution(document)

    @classmethod
    def describe(cls, settings: MergeSettings) -> Description:
        assert isinstance(settings, _ReviewedSettings)
        own = super().describe(settings)
        answered = "Confirmed links come before all that, and no merge goes against an answer."
        return replace(
            own,
            introduction=(f"{own.introduction[0]} {answered}",),
            rules=(ANSWERED, *own.rules),
            title=f"Auto, reviewed with {settings.answers:,} answer{'s' * (settings.answers != 1)}",
        )
