"""What the two baselines share: votes on pairs of mentions, and keeping what most systems found."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from math import fsum

from corefviz.ensemble.cleanup import CleanUp, Removal, Rule, always
from corefviz.ensemble.combiner import Combiner, rules_in_force
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Merge, Outcome, Step, Trace, outcomes_of, passes
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import Partition, Span

ON_PAIRS = "A system votes +1 on a pair of mentions that it links, and −1 on any other."
MINORITY = Rule(
    "minority",
    "mentions that most systems lack",
    "A mention stays if more than half the votes found it.",
    "has {support} of the votes",
)


class PairVoting(Combiner):
    @staticmethod
    @abstractmethod
    def merges(systems: Sequence[Partition], weights: tuple[float, ...]) -> Iterable[Merge]: ...

    @staticmethod
    @abstractmethod
    def steps(
        systems: Sequence[Partition], weights: tuple[float, ...], threshold: float
    ) -> Iterable[Step]:
        """The merges without their votes, at least as far as the first that the threshold stops."""

    def trace(self, document: AlignedDocument) -> Trace:
        settings, systems = self.settings_for(document), document.systems
        weights = settings.weights_for(len(systems))
        shares, merges = _vote_shares(systems, weights), tuple(self.merges(systems, weights))
        clean_up = _clean_up(shares, settings)
        return Trace(self.names, systems, settings, tuple(shares), merges, clean_up)

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        settings, systems = self.settings_for(document), document.systems
        weights = settings.weights_for(len(systems))
        shares = _vote_shares(systems, weights)
        steps = self.steps(systems, weights, min(thresholds))
        return outcomes_of(list(shares), steps, _clean_up(shares, settings), thresholds)


def _vote_shares(systems: Sequence[Partition], weights: Sequence[float]) -> dict[Span, float]:
    """For each mention in text order, the share of the votes that found it."""
    votes, total = defaultdict(list), fsum(weights)
    for system, weight in zip(systems, weights, strict=True):
        for span in chain.from_iterable(system):
            votes[span].append(weight)
    return {span: fsum(votes[span]) / total for span in sorted(votes)}


def _clean_up(shares: Mapping[Span, float], settings: MergeSettings) -> CleanUp:
    minority = (span for span, share in shares.items() if not passes(share, 0.5))
    removals = (Removal(span, MINORITY.name, support=shares[span]) for span in minority)
    return CleanUp(rules_in_force(settings), {MINORITY.name: always(removals)})
