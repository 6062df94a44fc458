"""A review's curves as plain data. Unlike the rest of the package, this loads at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from corefviz.metrics.scores import MELA_PARTS
from corefviz.model import EXACT, MatchRules, Singletons

DEFAULT_STRATEGY = "disagreement"
SCORES = (*MELA_PARTS, "mela")
PERSON = "person"
"""The name of a person's curve, beside those of the strategies."""
SHOWN_ANSWERS = 200
"""How far the dashboard simulates, and an export unless it is told."""
SETTLED_ANSWERS, SETTLED_CHANGES = 30, 3
"""When so many answers have changed no more mentions than this, more are unlikely to help."""


@dataclass(frozen=True)
class ReviewPoint:
    answers: int
    changed: int
    """Mentions, since the point before."""
    scores: Mapping[str, float]
    """F1; empty without a key."""


@dataclass(frozen=True)
class ReviewCurves:
    curves: Mapping[str, Sequence[ReviewPoint]]
    """By strategy, and a person's."""
    systems: Mapping[str, Mapping[str, float]]
    """Each one's scores, by its name."""
    singletons: Singletons
    rules: MatchRules = EXACT
    signed_key: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_scored(self) -> bool:
        return bool(self.systems)

    def beside(self, persons: Sequence[ReviewPoint]) -> "ReviewCurves":
        return replace(self, curves={PERSON: persons, **self.curves})


def has_settled(points: Sequence[ReviewPoint]) -> bool:
    if not points or points[-1].answers < SETTLED_ANSWERS:
        return False
    recent = (p.changed for p in points if p.answers > points[-1].answers - SETTLED_ANSWERS)
    return sum(recent) <= SETTLED_CHANGES
