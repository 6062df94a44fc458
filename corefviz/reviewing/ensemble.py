"""The reviewed ensemble as a trace, which steps, explains and exports like any method's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

from corefviz.ensemble.cleanup import Removal, Remover, Rule, always, if_alone
from corefviz.ensemble.combiner import Combiner, Description
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.forest import Link
from corefviz.ensemble.methods import KEYLESS_METHOD, Method
from corefviz.ensemble.methods.auto import Auto
from corefviz.ensemble.reasons import stance
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Merge, Outcome, Trace, passes
from corefviz.ensemble.trust.evidence import Evidence
from corefviz.ensemble.trust.explanation import Decisions, votes_on
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.labelling.inference import Grouping
from corefviz.model import Span
from corefviz.reviewing.committee import Reviewed, ReviewedCorpus
from corefviz.reviewing.selective import SelectiveDocument

_STRUCK = Rule(
    "answered",
    "not mentions",
    "A person has answered that these spans are not mentions, or have another boundary.",
)
_UNMARKED = Rule(
    "unmarked",
    "unmarked entities",
    "The answers show that only some entities are wanted, and these mentions are in none of them.",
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
        is_selective=bool(corpus.leads),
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
    is_selective: bool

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
        first = (
            "The links that a person confirmed come first, then those that follow from answers "
            "about whole entities. None is made against an answer."
        )
        return replace(
            own,
            introduction=(f"{first} {own.introduction[0]}",),
            rules=(_STRUCK, *[_UNMARKED] * settings.is_selective, *own.rules),
            title=f"Auto, reviewed with {settings.answers:,} answer{'s' * (settings.answers != 1)}",
        )

    @classmethod
    def reasons(cls, trace: Trace, merges: Iterable[Merge]) -> Iterator[list[str]]:
        merges = list(merges)
        for merge, words in zip(merges, super().reasons(trace, merges), strict=True):
            yield [stance(vote, merge) for vote in merge.votes] if merge.is_answered else words


class _Answered(Decisions):
    """Its merges above a threshold of 0, once cleaned up, give the document's entities."""

    def __init__(self, document: Reviewed, evidence: Evidence, settings: MergeSettings) -> None:
        whole = range(len(evidence.words)), document.model, document.judgement
        super().__init__([whole], evidence, settings)
        self._document, self._known = document, document.known
        self._spans = sorted({*self._spans, *self._known.confirmed, *self._known.struck})

    def _forest(self, entities: Sequence[Mapping[Span, int]]) -> list[Link]:
        def answered(earlier: Span, later: Span, rank: float) -> Link:
            votes = votes_on(earlier, later, [0.0] * len(entities), entities)
            return Link(earlier, later, rank, votes, rank, is_answered=True)

        likely = sorted(super()._forest(entities), key=lambda link: (-link.total, link.later))
        top = max([1, *(ceil(link.total) + 1 for link in likely[:1])])
        said = sorted((max(link), min(link)) for link, yes in self._known.said if yes)
        links = list(_joining((answered(a, b, top + 1) for b, a in said), Grouping([])))
        final, grouping = self._document.entity_of, Grouping(self._known.said)
        within = (k for k in likely if final.get(k.earlier, -1) == final.get(k.later))
        links += _joining((link for link in within if passes(link.total, 0)), grouping)
        # What is still apart was joined by answers about other mentions of the same parts.
        for entity in self._document.entities:
            gaps = (pair for pair in pairwise(entity) if not grouping.corefer(*pair))
            links += _joining((answered(*pair, top) for pair in gaps), grouping)
        return [*links, *_joining((k for k in likely if not passes(k.total, 0)), grouping)]

    def _removers(self) -> dict[str, Remover]:
        struck, final = self._known.struck, self._document.entity_of
        unmarked = []
        if isinstance(self._document, SelectiveDocument):
            unmarked = [Removal(s, _UNMARKED.name) for s in self._spans]

        def sparing(remover: Remover) -> Remover:
            return lambda partition: (
                r for r in remover(partition) if r.mention not in final and r.mention not in struck
            )

        removers = super()._removers() | {_UNMARKED.name: if_alone(unmarked)}
        answered = always(Removal(span, _STRUCK.name) for span in struck)
        return {_STRUCK.name: answered} | {name: sparing(r) for name, r in removers.items()}


def _joining(links: Iterable[Link], grouping: Grouping) -> Iterator[Link]:
    """Those that close no cycle and contradict no answer."""
    for link in links:
        if grouping.corefer(link.earlier, link.later) is None:
            grouping.join(link.earlier, link.later)
            yield link
