"""Learning curves and their rounds, as types.js describes them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from corefviz.active.strategies import strategy_of
from corefviz.active.trace import Round
from corefviz.figures.curve_table import Curve, SeriesKey, average_curves


def tell_curves(rounds: Sequence[Round]) -> list[dict[str, Any]]:
    """Without the rounds themselves, which are many: a view asks for the run that it shows."""
    lengths: dict[SeriesKey, Counter[int]] = defaultdict(Counter)
    for one in rounds:
        lengths[one.strategy, one.learner][one.run] += 1

    def tell(curve: Curve) -> dict[str, Any]:
        scores = {score: vars(band) for score, band in curve.scores.items()}
        strategy = strategy_of(curve.name)
        return vars(curve) | {
            "scores": scores,
            "lengths": lengths[curve.name, curve.learner],
            "reason": strategy.reason if strategy else "",
            "tieReason": strategy.tie_reason if strategy else "",
        }

    return list(map(tell, average_curves(rounds)))


def tell_run(
    rounds: Sequence[Round], series: SeriesKey, run: int, skip: int = 0
) -> list[dict[str, Any]]:
    own = [one for one in rounds if (one.strategy, one.learner) == series and one.run == run]
    return [asdict(one) for one in sorted(own, key=lambda one: one.links)[skip:]]
