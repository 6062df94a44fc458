"""What the methods that weigh the systems share."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from corefviz.ensemble.ballots import tally_in_trace
from corefviz.ensemble.combiner import Combiner, Description, Tally
from corefviz.ensemble.reasons import EFFECTS, expected_sign, sign, stance
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Merge, Outcome, Trace, Vote
from corefviz.ensemble.trust.evidence import Evidence, Voters
from corefviz.ensemble.trust.explanation import DOUBTFUL, VARIANT, Decisions
from corefviz.ensemble.trust.model import Stretches
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import Entity, entity_numbers


class Weighing(Combiner):
    origin: ClassVar[str]
    """Where the weights come from."""
    grounds: ClassVar[str]
    """Goes before what a vote counts for, where that is a surprise."""

    @abstractmethod
    def stretches(self, document: AlignedDocument) -> Stretches: ...

    def trace(self, document: AlignedDocument) -> Trace:
        return self._decide(document).trace(self.names)

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        return self._decide(document).outcomes(thresholds)

    def _decide(self, document: AlignedDocument) -> Decisions:
        return Decisions.by(self.stretches(document), evidence_of(document), self.settings)

    @classmethod
    def describe(cls, settings: MergeSettings) -> Description:
        return Description(
            introduction=(
                "Each mention's likeliest link is made, the surest first. These weights, in "
                f"log-odds, come from {cls.origin}.",
            ),
            rules=(VARIANT, *[DOUBTFUL] * (settings.singletons == "keep")),
            totals="graded",
            prior="words, distance, rival links and the cut-off",
            threshold="A link is made if its log-odds beat the method's cut-off by more than this",
            exhausted="Each mention's likeliest link has been made.",
            no_candidate="neither is the other's likeliest link",
        )

    @staticmethod
    def tally(trace: Trace, step: int, left: Entity, right: Entity) -> Tally:
        return tally_in_trace(trace, step, left, right)

    @classmethod
    def reasons(cls, trace: Trace, merges: Iterable[Merge]) -> Iterator[list[str]]:
        """The model also hears whether a system gives the later mention any antecedent."""
        exact, entities = list(map(entity_numbers, trace.systems)), trace.system_entities()
        kept = trace.clean_up.variants
        firsts = [[min(kept.get(m, m) for m in e) for e in system] for system in trace.systems]

        def reason(merge: Merge, k: int) -> str:
            (left, right), own = merge.named_by, entities[k]
            one, other, later = own.get(left), own.get(right), max(left, right)
            links = one is not None and one == other
            vote = Vote(merge.votes[k].value, 0, links, one is not None, other is not None)
            words, actual = stance(vote, merge), sign(vote.value)
            if links and not (left in exact[k] and right in exact[k]):
                words += " with other boundaries"
            if actual == expected_sign(vote):
                return words
            if not actual:
                return f"{words}, but its word {EFFECTS[0]} here"
            if links or later not in own:
                return f"{words}, but {cls.grounds} such a link {EFFECTS[actual]}"
            has_both = vote.has_left and vote.has_right
            quote = "the other" if not has_both else "{left}" if later == left else "{right}"
            if firsts[k][own[later]] < later:
                return f"{words}, but says that {quote} refers back, which {EFFECTS[actual]}"
            return f"{words} and takes {quote} as new; {cls.grounds} this {EFFECTS[actual]}"

        return ([reason(merge, k) for k in range(len(exact))] for merge in merges)


def evidence_of(document: AlignedDocument) -> Evidence:
    return Evidence(document.text.words, document.systems)


def voters_on(document: AlignedDocument, names: Sequence[str]) -> Voters:
    """A system that lacks the document is left out, or its silence would count as a no."""
    # By name, so that sums round the same way for any order of the systems.
    by_name = tuple(sorted(range(len(names)), key=names.__getitem__))
    return tuple(k for k in by_name if document.present[k]) or by_name


def shared_by(documents: Iterable[AlignedDocument], systems: Voters) -> list[AlignedDocument]:
    """Those that all the systems have, in an order that does not depend on the files'."""
    shared = (d for d in documents if all(d.present[k] for k in systems))
    return sorted(shared, key=lambda document: document.text.label)
