"""What the two baselines share: votes on pairs of mentions, and keeping what most systems found."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import fsum
from statistics import fmean

from corefviz.ensemble.cleanup import CleanUp, Removal, Rule, always
from corefviz.ensemble.combiner import Combiner, rules_in_force
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Merge, Outcome, Step, Trace, outcomes_of, passes
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import Entity, Partition, Span, entity_numbers

ON_PAIRS = "A system votes +1 on a pair of mentions that it links, and −1 on any other."
MINORITY = Rule(
    "minority",
    "mentions that most systems lack",
    "A mention stays if more than half the votes found it.",
    "has {support} of the votes",
)


class MentionTable:
    """All the systems' mentions of one document, numbered in text order.

    The systems' entities are numbered through all systems, and are called groups, to tell them from
    the ensemble's. A block is a set of mentions with the same groups: every system either puts them
    together or lacks them all.
    """

    def __init__(self, systems: Sequence[Partition]) -> None:
        self.systems = tuple(systems)
        self.numbers = numbers = [entity_numbers(system) for system in systems]
        offsets = [0, *accumulate(map(len, systems))][:-1]
        self.spans = sorted({span for found in numbers for span in found})
        self.group_systems = [k for k, system in enumerate(systems) for _ in system]
        self.groups = [
            tuple(
                offset + found[span]
                for offset, found in zip(offsets, numbers, strict=True)
                if span in found
            )
            for span in self.spans
        ]
        """For each mention, one group from each system that found it."""
        blocks: dict[tuple[int, ...], list[int]] = {}
        for mention, groups in enumerate(self.groups):
            blocks.setdefault(groups, []).append(mention)
        self.blocks = list(blocks.values())

    def finders(self, mention: int) -> list[int]:
        """The systems that found a mention."""
        return [self.group_systems[group] for group in self.groups[mention]]


class PairVoting(Combiner):
    @staticmethod
    @abstractmethod
    def merges(table: MentionTable, weights: tuple[float, ...]) -> Iterable[Merge]: ...

    @staticmethod
    @abstractmethod
    def steps(table: MentionTable, weights: tuple[float, ...], threshold: float) -> Iterable[Step]:
        """The merges without their votes, at least as far as the first that the threshold stops."""

    def trace(self, document: AlignedDocument) -> Trace:
        settings, table = self.settings_for(document), MentionTable(document.systems)
        merges = tuple(self.merges(table, settings.weights_for(len(self.names))))
        clean_up = _clean_up(table, settings)
        return Trace(self.names, table.systems, settings, tuple(table.spans), merges, clean_up)

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        settings, table = self.settings_for(document), MentionTable(document.systems)
        steps = self.steps(table, settings.weights_for(len(self.names)), min(thresholds))
        return outcomes_of(table.spans, steps, _clean_up(table, settings), thresholds)


def _clean_up(table: MentionTable, settings: MergeSettings) -> CleanUp:
    weights, minority = settings.weights_for(len(table.systems)), list[Removal]()
    for block in table.blocks:
        share = fsum(map(weights.__getitem__, table.finders(block[0]))) / fsum(weights)
        if not passes(share, 0.5):
            minority += (Removal(table.spans[m], MINORITY.name, support=share) for m in block)
    return CleanUp(rules_in_force(settings), {MINORITY.name: always(minority)})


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
