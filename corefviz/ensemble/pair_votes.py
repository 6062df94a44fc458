"""What the two baselines share: votes on pairs of mentions, and keeping what most systems found."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from math import fsum
from statistics import fmean

from corefviz.ensemble.cleanup import CleanUp, Removal, Rule, always
from corefviz.ensemble.combiner import Combiner
from corefviz.ensemble.mentions import MentionTable
from corefviz.ensemble.trace import Merge, Trace, passes
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import Entity, Span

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
    def merges(table: MentionTable, weights: tuple[float, ...]) -> Iterable[Merge]: ...

    def trace(self, document: AlignedDocument) -> Trace:
        settings, table = self.settings_for(document), MentionTable(document.systems)
        weights = settings.weights_for(len(self.names))
        shares = (
            fsum(weights[k] for k in table.finders(mention)) / fsum(weights)
            for mention in range(len(table))
        )
        minority = always(
            Removal(span, MINORITY.name, support=share)
            for span, share in zip(table.spans, shares, strict=True)
            if not passes(share, 0.5)
        )
        merges = tuple(self.merges(table, weights))
        clean_up = CleanUp(settings, {MINORITY.name: minority})
        return Trace(self.names, table.systems, settings, tuple(table.spans), merges, clean_up)


def mean_votes(
    numbers: Sequence[dict[Span, int]], weights: Sequence[float], left: Entity, right: Entity
) -> list[float]:
    """Each system's, over the pairs of a mention from either side."""
    votes = []
    for own, weight in zip(numbers, weights, strict=True):
        sizes = Counter(own[mention] for mention in left if mention in own)
        linked = fmean(sizes[own.get(mention, -1)] for mention in right) / len(left)
        votes.append(weight * (2 * linked - 1) + 0.0)
    return votes
