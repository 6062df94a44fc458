"""Learning curves, as the browser gets them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from corefviz.active.strategies import strategy_of
from corefviz.active.trace import Round
from corefviz.figures.learning import Curve, SeriesKey, average_curves
from corefviz.web.messages import Message

Status = Literal["running", "finished", "cancelled", "failed", "loaded"]


@dataclass(frozen=True)
class ShownCurve(Curve):
    """A series, averaged over its runs."""

    lengths: dict[int, int]
    """By run, its rounds so far."""
    reason: str
    """Why its strategy asks a question, with blanks such as `{bits}`."""
    tie_reason: str
    """In its place when the best utility is 0; may be empty."""


class ShownExperiment(Message):
    identity: str
    status: Status
    caption: str
    signature: str
    budget: int
    notes: tuple[str, ...]
    progress: float
    curves: list[ShownCurve]
    unscored_note: str
    """Names the strategies that have no curve, if there are any."""


class ExplainedExperiment(Message):
    """For a page that has no kernel to ask why each round's links were chosen."""

    experiment: ShownExperiment
    rounds: list[Round]
    scores: dict[str, str]
    band_opacity: float


def shown_curves(rounds: Sequence[Round]) -> list[ShownCurve]:
    """Without the rounds themselves, which are many: a view asks for the run that it shows."""
    lengths: dict[SeriesKey, Counter[int]] = defaultdict(Counter)
    for one in rounds:
        lengths[one.strategy, one.learner][one.run] += 1

    def shown(curve: Curve) -> ShownCurve:
        strategy = strategy_of(curve.name)
        return ShownCurve(
            **vars(curve),
            lengths=dict(lengths[curve.name, curve.learner]),
            reason=strategy.reason if strategy else "",
            tie_reason=strategy.tie_reason if strategy else "",
        )

    return list(map(shown, average_curves(rounds)))
