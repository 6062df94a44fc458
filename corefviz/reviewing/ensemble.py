"""The reviewed ensemble as a trace, which steps, explains and exports like any method's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

from corefviz.ensemble.cleanup import Removal, Remover, Rule, always
from corefviz.ensemble.combiner import Combiner, Description
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.forest import Link
from corefviz.ensemble.methods import KEYLESS_METHOD, Method
from corefviz.ensemble.methods.auto import Auto
from corefviz.ensemble.reasons import stance
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Merge, Outcome, Trace
from corefviz.ensemble.trust.evidence import Evidence
from corefviz.ensemble.trust.explanation import Decisions, votes_on
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.labelling.inference import Grouping
from corefviz.model import Span
from corefviz.reviewing.committee import ReviewedCorpus
from corefviz.reviewing.document import ReviewedDocument

_STRUCK = Rule(
    "answered",
    "not mentions",
    "A person has answered that these spans are not mentions, or have another boundary.",
)


def reviewed_ensemble(
    alignment: Alignment, systems: Sequence[int], corpus: ReviewedCorpus, settings: MergeSettings
) -> Ensemble:
    """Of the settings, the threshold and the singletons count."""
    own = _ReviewedSettings(
        method=KEYLESS_METHOD,
        threshold=settings.threshold,
        singletons=settings.singletons,
        answers=len(corpus.ledger.given),
    )
    return Ensemble(alignment, own, systems, _Answers(corpus))


class _ReviewedMethod(Method):
    @property
    def combiner(self) -> type[Combiner]:
        return _Reviewed


@dataclass(frozen=True, kw_only=True)
class _ReviewedSettings(MergeSettings):
    """It is not among the registry's methods, as systems alone are not enough for it."""

    answers: int

    @property
    def entry(self) -> Method:
        return _ReviewedMethod("Reviewed", "", ("answers",))


@dataclass(frozen=True)
class _Answers:
    corpus: ReviewedCorpus

    def notes(self, documents: Sequence[AlignedDocument], names: Sequence[str]) -> list[str]:
        return []

    def combiner(
        self, documents: Sequence[AlignedDocument], names: Sequence[str], settings: MergeSettings
    ) -> Combiner:
        combiner = _Reviewed(documents, names, settings)
        combiner.corpus = self.corpus
        return combiner


class _Reviewed(Auto):
    origin = "how the systems agree with each other, and from a person's answers"
    corpus: ReviewedCorpus

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        return self.trace(document).outcomes(thresholds)

    def _decide(self, document: AlignedDocument) -> Decisions:
        if not (outputs := self.corpus.committee.outputs.get(document.labels[0])):
            return super()._decide(document)
        return _Answered(self.corpus[document.labels[0]], outputs.evidence, self.settings)

    @classmethod
    def describe(cls, settings: MergeSettings) -> Description:
        assert isinstance(settings, _ReviewedSettings)
        own = super().describe(settings)
        first = "The links that a person confirmed come first, and none is made against an answer."
        return replace(
            own,
            introduction=(f"{first} {own.introduction[0]}",),
            rules=(_STRUCK, *own.rules),
            title=f"Auto, reviewed with {settings.answers:,} answer{'s' * (settings.answers != 1)}",
        )

    @classmethod
    def reasons(cls, trace: Trace, merges: Iterable[Merge]) -> Iterator[list[str]]:
        merges = list(merges)
        for merge, words in zip(merges, super().reasons(trace, merges), strict=True):
            yield [stance(vote, merge) for vote in merge.votes] if merge.is_answered else words


class _Answered(Decisions):
    def __init__(
        self, document: ReviewedDocument, evidence: Evidence, settings: MergeSettings
    ) -> None:
        whole = range(len(evidence.words)), document.model, document.judgement
        super().__init__([whole], evidence, settings)
        self._known = known = document.known
        self._spans = sorted({*self._spans, *known.confirmed, *known.struck})

    def _forest(self, entities: Sequence[Mapping[Span, int]]) -> list[Link]:
        likely = sorted(super()._forest(entities), key=lambda link: (-link.total, link.later))
        total = max([1, *(ceil(link.total) + 1 for link in likely[:1])])
        links, grouping = [], Grouping([])
        for later, earlier in sorted(
            (max(link), min(link)) for link, yes in self._known.said if yes
        ):
            if not grouping.corefer(earlier, later):
                grouping.join(earlier, later)
                votes = votes_on(earlier, later, [0.0] * len(entities), entities)
                links.append(Link(earlier, later, total, votes, total, is_answered=True))
        grouping = Grouping(self._known.said)
        for link in likely:
            if grouping.corefer(link.earlier, link.later) is None:
                grouping.join(link.earlier, link.later)
                links.append(link)
        return links

    def _removers(self) -> dict[str, Remover]:
        answered = self._known.struck | self._known.confirmed

        def sparing(remover: Remover) -> Remover:
            return lambda partition: (r for r in remover(partition) if r.mention not in answered)

        struck = always(Removal(span, _STRUCK.name) for span in self._known.struck)
        return {_STRUCK.name: struck} | {n: sparing(r) for n, r in super()._removers().items()}
