"""What the search did on one document, as plain data that every view replays."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Literal

from corefviz.ensemble.cleanup import CleanUp, Removal
from corefviz.ensemble.settings import NO_CHANGE, MergeSettings
from corefviz.model import Entity, Partition, Span, entity_numbers

RUNNERS_UP = 3


@dataclass(frozen=True)
class Vote:
    value: float
    """With the system's weight applied."""
    change: float
    """In the metric against this system, when the pair was scored; 0 if no metric votes."""
    links: bool
    """The system has an entity with mentions on both sides."""
    has_left: bool
    has_right: bool
    linked: int = 0
    """If the systems are weighed: the pairs, of a mention from each side, that it links."""
    parted: int = 0
    """Those that it has, and keeps apart."""
    pairs: int = 0
    """All of them."""
    is_left_out: bool = False

    def mirrored(self) -> "Vote":
        return replace(self, has_left=self.has_right, has_right=self.has_left)


@dataclass(frozen=True)
class Trust:
    """A system's weights, in log-odds, under a method that weighs the systems."""

    link: float
    """What it adds to a merge by linking all the mentions of the two entities."""
    mention: float
    """What it adds to a span by finding it."""


@dataclass(frozen=True)
class Step:
    """Two entities that merge, each named by its first mention; `left` is the earlier."""

    left: Span
    right: Span
    total: float


@dataclass(frozen=True)
class Merge(Step):
    """A step with its reasons."""

    votes: tuple[Vote, ...]
    _: KW_ONLY
    runners_up: tuple[Step, ...]
    within_block: bool = False
    scored_after: int | None = None
    """How many merges had been made when the votes were taken, if that matters."""
    witness: tuple[Span, Span] | None = None
    """A mention of each entity, if the votes are on the link between those two."""
    prior: float = 0
    """The part of the total that is no system's vote."""
    terms: tuple[tuple[str, float], ...] = ()
    """What that part is made of: each feature of the words, and what it adds."""
    is_answered: bool = False
    """A person decided it, in a review. Its total does not count, and is never shown."""

    @property
    def named_by(self) -> tuple[Span, Span]:
        """The mention that stands for each entity wherever the merge is shown."""
        return self.witness or (self.left, self.right)

    @property
    def disputed(self) -> bool:
        """Some system with mentions on both sides keeps them apart or votes against."""
        return any(
            vote.has_left and vote.has_right and (not vote.links or vote.value < 0 or vote.parted)
            for vote in self.votes
        )


@dataclass(frozen=True)
class Outcome:
    """The result at one threshold."""

    merges: int
    stopped_by: Literal["threshold", "no candidates"]
    removals: tuple[Removal, ...] = field(repr=False)
    entities: Partition = field(repr=False)


@dataclass(frozen=True)
class Trace:
    """`merges` runs past the threshold to the last candidate, so one trace serves any threshold."""

    system_names: tuple[str, ...]
    systems: tuple[Partition, ...] = field(repr=False)
    settings: MergeSettings
    mentions: tuple[Span, ...] = field(repr=False)
    merges: tuple[Merge, ...] = field(repr=False)
    clean_up: CleanUp = field(repr=False, compare=False)
    trust: tuple[Trust, ...] | None = None
    weigh: Callable[[Entity, Entity], tuple[Merge, bool] | None] | None = field(
        default=None, repr=False, compare=False
    )
    """Gives the votes on any two entities, and whether they may merge."""

    def partition(self, step: int) -> Partition:
        """The entities after `step` merges, before any clean-up."""
        return dict(self.partitions_at([step]))[step]

    def partitions_at(self, steps: Iterable[int]) -> Iterator[tuple[int, Partition]]:
        return partitions_after(self.mentions, self.merges, steps)

    def system_entities(self) -> list[dict[Span, int]]:
        return system_entities(self.systems, self.clean_up.variants)

    def merged_entities(self, index: int) -> tuple[Entity, Entity]:
        """The two entities of `merges[index]`, in full."""
        merge = self.merges[index]
        by_first = {entity[0]: entity for entity in self.partition(index)}
        return by_first[merge.left], by_first[merge.right]

    def outcome(self, threshold: float | None = None) -> Outcome:
        """Stop at the first total that is not above the threshold, then clean up."""
        return self.outcomes([self.settings.threshold if threshold is None else threshold])[0]

    def outcomes(self, thresholds: Sequence[float]) -> list[Outcome]:
        return outcomes_of(self.mentions, self.merges, self.clean_up, thresholds)

    def cut(self, threshold: float) -> int:
        """How many merges this threshold lets through."""
        return self.cuts_at([threshold])[0]

    def cuts_at(self, thresholds: Sequence[float]) -> list[int]:
        return _cuts(self.merges, thresholds)

    @cached_property
    def cuts(self) -> tuple[int, ...]:
        """Every number of merges that some threshold gives: each new low total, and the end."""
        lows, lowest = [], inf
        for index, merge in enumerate(self.merges):
            if passes(lowest, merge.total) and not merge.is_answered:
                lows.append(index)
                lowest = merge.total
        return (*lows, len(self.merges))


def system_entities(
    systems: Sequence[Partition], variants: Mapping[Span, Span]
) -> list[dict[Span, int]]:
    """Each system's entity of each mention, or of its variant if the system has only that."""
    numbers = list(map(entity_numbers, systems))
    for variant, kept in variants.items():
        for own in numbers:
            if variant in own:
                own.setdefault(kept, own[variant])
    return numbers


def outcomes_of(
    mentions: Sequence[Span],
    steps: Iterable[Step],
    clean_up: CleanUp,
    thresholds: Sequence[float],
) -> list[Outcome]:
    """Takes no more steps than the lowest threshold needs."""
    taken, lowest = [], min(thresholds)
    for step in steps:
        taken.append(step)
        if not _is_made(step, lowest):
            break

    cuts = _cuts(taken, thresholds)
    outcomes = {}
    for made, partition in partitions_after(mentions, taken, cuts):
        kept, removals = clean_up.apply(partition)
        refused = made < len(taken)
        outcomes[made] = Outcome(made, "threshold" if refused else "no candidates", removals, kept)
    return [outcomes[made] for made in cuts]


def _cuts(steps: Sequence[Step], thresholds: Sequence[float]) -> list[int]:
    """A lower threshold lets through all that a higher one does."""
    made, cuts = 0, {}
    for threshold in sorted(thresholds, reverse=True):
        while made < len(steps) and _is_made(steps[made], threshold):
            made += 1
        cuts[threshold] = made
    return [cuts[threshold] for threshold in thresholds]


def _is_made(step: Step, threshold: float) -> bool:
    return passes(step.total, threshold) or (isinstance(step, Merge) and step.is_answered)


def passes(total: float, threshold: float) -> bool:
    return total > threshold + NO_CHANGE


def partitions_after(
    mentions: Sequence[Span], steps: Sequence[Step], counts: Iterable[int]
) -> Iterator[tuple[int, Partition]]:
    """Each number of steps in rising order, with the entities after it, from one pass."""
    entities: dict[Span, Entity] = {mention: (mention,) for mention in sorted(mentions)}
    for start, count in pairwise([0, *sorted(set(counts))]):
        # Only the entities that grow are sorted again.
        grown: dict[Span, list[Span]] = {}
        for step in steps[start:count]:
            if step.left not in grown:
                grown[step.left] = list(entities[step.left])
            absorbed = entities.pop(step.right)
            grown[step.left] += grown.pop(step.right, absorbed)
        entities.update(zip(grown, map(tuple, map(sorted, grown.values())), strict=True))
        yield count, tuple(entities.values())
