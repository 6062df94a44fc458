"""The choices that define an active-learning experiment."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from corefviz.active.strategies import DEFAULT_SERIES, STRATEGIES, strategy_of
from corefviz.active.strategy import Strategy
from corefviz.metrics.scores import signature
from corefviz.model import CorefError, check_choice, check_count

LEARNERS = ("tree", "forest")
USUAL_BUDGETS = (2_000, 20_000)
_BATCH_BY_POOL = ((500_000, 500), (20_000, 100), (0, 25))
_ROUNDS_PER_BATCH_SIZE = 40
_GROWTH = 4
_LEAST = {"committee": 2, "batch": 1, "budget": 2, "runs": 1, "seed": 0}


@dataclass(frozen=True)
class Series:
    """A strategy with its learner: one curve, averaged over runs."""

    name: str
    strategy: Strategy
    learner: Any
    """One of LEARNERS, or a scikit-learn classifier."""


@dataclass(frozen=True)
class LearnSettings:
    strategies: Sequence[str] = ()
    """Names, each with an optional learner of its own, as in `random:forest`; by default all."""
    learner: Any = None
    """By default each strategy's own."""
    committee: int = 10
    batch: int | None = None
    budget: int = 20_000
    runs: int = 10
    seed: int = 0
    at: Sequence[int] = ()
    """The budgets of Table 1. Runs are scored there too, which changes no selection."""

    def __post_init__(self) -> None:
        names = [self.strategies] if isinstance(self.strategies, str) else list(self.strategies)
        if not names:
            names = list(DEFAULT_SERIES if self.learner is None else STRATEGIES)
        object.__setattr__(self, "strategies", tuple(dict.fromkeys(names)))
        object.__setattr__(self, "at", as_budgets(self.at))
        for name in self.strategies:
            strategy, has_learner, learner = name.partition(":")
            check_choice("strategy", strategy, tuple(STRATEGIES))
            if has_learner:
                check_learner(learner)
        if self.learner is not None:
            check_learner(self.learner)
        for setting, least in _LEAST.items():
            if setting != "batch" or self.batch is not None:
                check_count(setting, getattr(self, setting), least)
        for links in self.at:
            if links > self.budget:
                raise CorefError(f"at: {links:,} links lie past the budget of {self.budget:,}")

    @property
    def series(self) -> tuple[Series, ...]:
        def one(name: str) -> Series:
            kind, _, learner = name.partition(":")
            strategy = STRATEGIES[kind]
            default = strategy.learner if self.learner is None else self.learner
            return Series(name, strategy, learner or default)

        return tuple(map(one, self.strategies))

    @property
    def table_budgets(self) -> tuple[int, ...]:
        usual = [links for links in USUAL_BUDGETS if links < self.budget]
        return tuple(sorted(set(self.at or [*usual, self.budget])))

    def signature(self) -> str:
        return signature(
            singletons="keep", committee=self.committee, batch=self.batch or "auto", seed=self.seed
        )


def round_end(labelled: int, strategy: Strategy, pool_size: int, batch: int | None) -> int:
    """Where the round that starts with `labelled` links ends."""
    if batch is not None:
        return (labelled // batch + 1) * batch
    size = next(size for least, size in _BATCH_BY_POOL if pool_size >= least)
    size = max(1, int(size * strategy.batch_share))
    start = 0
    # Curves flatten, so later rounds can be larger.
    while labelled >= (end := start + _ROUNDS_PER_BATCH_SIZE * size):
        start, size = end, size * _GROWTH
    return start + ((labelled - start) // size + 1) * size


def series_label(name: str, learner: str) -> str:
    """How a legend or a table names a series, also one from a file that we do not know."""
    strategy = strategy_of(name)
    label = strategy.label if strategy else name
    return f"{label} ({learner})" if learner else label


def learner_name(learner: Any) -> str:
    return learner if isinstance(learner, str) else type(learner).__name__


def as_budgets(at: Any) -> tuple[int, ...]:
    """One number of links, or several."""
    budgets = list(at) if isinstance(at, Iterable) else [at]
    for links in budgets:
        check_count("at", links, _LEAST["budget"])
    return tuple(map(int, budgets))


def check_learner(learner: Any) -> None:
    is_classifier = hasattr(learner, "fit") and hasattr(learner, "predict")
    if isinstance(learner, str):
        check_choice("learner", learner, LEARNERS)
    elif isinstance(learner, type) or not is_classifier:
        raise CorefError(f"the learner {learner!r} is no scikit-learn classifier object")
