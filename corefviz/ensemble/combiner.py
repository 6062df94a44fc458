"""What an ensemble method must provide, and the calls by which views ask a trace's method."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum
from operator import mul
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal, cast

from corefviz.ensemble.cleanup import SINGLETONS, Rule
from corefviz.ensemble.reasons import plain_reason
from corefviz.ensemble.registry import SAVABLE_METHOD, Method
from corefviz.ensemble.settings import TOTAL_DECIMALS, MergeSettings
from corefviz.ensemble.trace import Merge, Outcome, Trace, Vote
from corefviz.formats.alignment import AlignedDocument
from corefviz.model import CorefError, Entity, Span, entity_numbers

if TYPE_CHECKING:
    from corefviz.reliability.model_file.saved import SavedModel
    from corefviz.reliability.weights import WeightRow

BEST_FIRST = (
    "The merge with the highest total is made, for as long as that total is above the threshold."
)
_MOST_FOLDS = 6


@dataclass(frozen=True, kw_only=True)
class Description:
    """All that views say of a method under some settings."""

    introduction: tuple[str, ...]
    """Paragraphs on how it works, shown before the first merge."""
    rules: tuple[Rule, ...]
    """Those of its clean-up that are in force, in order."""
    totals: Literal["counts", "graded", "changes"]
    """Sums of a few fixed votes, any numbers within some units of 0, or changes in a metric.
    This decides where the threshold's slider stops, and how numbers are rounded."""
    title: str = ""
    """For captions, if the method's label does not say enough."""
    metric: str = ""
    """The label of the metric whose change each vote holds, if any."""
    threshold: str = "Merging goes on while the best total is above this"
    exhausted: str = "No system links any two of the remaining entities."
    no_candidate: str = "no system links them"

    @property
    def decimals(self) -> int:
        return 4 if self.totals == "changes" else 2


@dataclass(frozen=True)
class Tally:
    """The votes on a pair of entities that someone picked."""

    merge: Merge
    is_candidate: bool
    is_scored: bool = True
    """If not, the votes say what each system makes of the pair, but have no values."""


class Combiner(ABC):
    """One method, set up for one corpus. The documents hold only the systems that vote.

    It is made once for the corpus and copied to the workers, so it may fit itself to all the
    documents. It may read their keys only if its entry in the registry says that it needs one.
    """

    def __init__(
        self, documents: Sequence[AlignedDocument], names: Sequence[str], settings: MergeSettings
    ) -> None:
        self.names, self.settings = tuple(names), settings
        self.folds: Mapping[str, int] = {}
        """By label. Documents of one fold share a model, so one worker takes them all."""

    @abstractmethod
    def trace(self, document: AlignedDocument) -> Trace: ...

    @staticmethod
    @abstractmethod
    def describe(settings: MergeSettings) -> Description: ...

    @staticmethod
    @abstractmethod
    def tally(trace: Trace, step: int, left: Entity, right: Entity) -> Tally:
        """The votes on any two entities after `step` merges; `left` is the earlier."""

    def outcomes(self, document: AlignedDocument, thresholds: Sequence[float]) -> list[Outcome]:
        return self.trace(document).outcomes(thresholds)

    @staticmethod
    def reasons(trace: Trace, merges: Iterable[Merge]) -> Iterator[list[str]]:
        """For each merge, each system's vote in words; see `corefviz.ensemble.reasons`."""
        return ([plain_reason(vote, merge) for vote in merge.votes] for merge in merges)

    @staticmethod
    def thresholds_to_tune(voters: int) -> tuple[float, ...]:
        """If there are any, 0 is among them, and a comparison has a row for the tuned method."""
        return ()

    def warnings(self, document: AlignedDocument) -> list[str]:
        """What to warn the user of before the work begins."""
        return []

    def saved(self) -> "SavedModel":
        """What it has learned from a key."""
        raise CorefError(
            f"there is no model to save: only the {SAVABLE_METHOD} method fits one, to a key"
        )

    def weight_rows(self) -> "Iterable[WeightRow]":
        raise CorefError(f"the {self.settings.method} method has no fitted weights")

    def settings_for(self, document: AlignedDocument) -> MergeSettings:
        """With a weight of 0 for a system that lacks the document, which thus has no say."""
        present = document.present
        if all(present) or not any(present):
            return self.settings
        weights = tuple(map(mul, self.settings.weights_for(len(present)), present))
        return replace(self.settings, weights=weights if any(weights) else present)


def combiner_of(method: Method) -> type[Combiner]:
    """It is loaded on demand, since SciPy would slow every start."""
    return cast(type[Combiner], resolve_name(method.location))


def describe(settings: MergeSettings) -> Description:
    return combiner_of(settings.entry).describe(settings)


def rules_in_force(settings: MergeSettings) -> list[Rule]:
    return [*describe(settings).rules, *[SINGLETONS] * (settings.singletons == "drop")]


def vote_reasons(trace: Trace, merges: Iterable[Merge]) -> Iterator[list[str]]:
    return combiner_of(trace.settings.entry).reasons(trace, merges)


def tally(trace: Trace, step: int, one: Span, other: Span) -> Tally:
    """The votes on merging these mentions' entities after `step` merges."""
    left, right = (e for e in trace.partition(step) if one in e or other in e)
    return combiner_of(trace.settings.entry).tally(trace, step, left, right)


def stances(trace: Trace, left: Entity, right: Entity) -> tuple[Vote, ...]:
    """What each system makes of two sets of mentions, as votes without values."""
    sides = (
        [{own[m] for m in side if m in own} for side in (left, right)]
        for own in map(entity_numbers, trace.systems)
    )
    return tuple(Vote(0.0, 0.0, bool(a & b), bool(a), bool(b)) for a, b in sides)


def tally_of(
    trace: Trace,
    left: Entity,
    right: Entity,
    values: Sequence[float],
    witness: tuple[Span, Span] | None = None,
) -> Tally:
    """For a method whose candidates are the pairs that some system links."""
    held = stances(trace, *((witness[:1], witness[1:]) if witness else (left, right)))
    votes = tuple(replace(vote, value=value) for vote, value in zip(held, values, strict=True))
    total = fsum(values) if trace.settings.is_continuous else round(fsum(values), TOTAL_DECIMALS)
    merge = Merge(left[0], right[0], total, votes, runners_up=(), witness=witness)
    return Tally(merge, any(vote.links for vote in votes))


def unscored_tally(trace: Trace, left: Entity, right: Entity) -> Tally:
    merge = Merge(left[0], right[0], 0.0, stances(trace, left, right), runners_up=())
    return Tally(merge, is_candidate=False, is_scored=False)


def make_folds(labels: Sequence[str]) -> list[int]:
    """Each document's fold, so that nothing is scored on what it was tuned on.

    Dealing them out by name spreads a corpus's genres over the folds.
    """
    places = {label: place for place, label in enumerate(sorted(labels))}
    return [places[label] % _MOST_FOLDS for label in labels]
