"""The method of an ensemble, and the choices that it leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from math import isfinite
from typing import Any, Literal, get_args

from corefviz.ensemble.registry import KEYLESS_METHOD, METHODS, PAPERS_METHOD, Method
from corefviz.metrics.scores import signature
from corefviz.model import (
    MATCH_CHOICES,
    SINGLETON_POLICIES,
    CorefError,
    EntityScope,
    Match,
    MatchRules,
    Mentions,
    Singletons,
    Zeros,
    check_choice,
)

Similarity = Literal["muc", "bcub", "ceafe", "mela"]
Votes = Literal["cached", "fresh", "continuous"]
LoneMentions = Literal["paper", "remove", "keep"]
NestedMentions = Literal["remove", "keep"]

CHOICES: dict[str, tuple[str, ...]] = {
    "method": tuple(METHODS),
    "metric": get_args(Similarity),
    "votes": get_args(Votes),
    "lone": get_args(LoneMentions),
    "nested": get_args(NestedMentions),
    "singletons": SINGLETON_POLICIES,
    **MATCH_CHOICES,
}

NO_CHANGE = 1e-12
"""Differences up to this size are rounding, in a metric and in a total alike."""
TOTAL_DECIMALS = 9
"""Binary totals are rounded, so that weights of 0.1 and 0.2 tie with one of 0.3."""

_LARGEST_FACTOR = 1e6


@dataclass(frozen=True, kw_only=True)
class MergeSettings:
    """Apart from the method, the defaults are those of the paper's experiments."""

    method: str = KEYLESS_METHOD
    metric: Similarity = "mela"
    votes: Votes = "cached"
    threshold: float = 0
    """Merging goes on while the best total is greater than this."""
    up: float = 2
    """The binary vote for a merge that raises the metric."""
    down: float = -1
    """The binary vote for a merge that lowers it."""
    weights: tuple[float, ...] | None = None
    """A factor on each system's votes, in the order of the systems."""
    lone: LoneMentions = "paper"
    """Clean-up of the mentions that only one system found."""
    nested: NestedMentions = "remove"
    """Clean-up of nested mentions within one entity."""
    singletons: Singletons = "keep"
    match: Match = "exact"
    """How mentions match the key's. By head, those with one head are also voted on as one."""
    zeros: Zeros = "dependent"
    mentions: Mentions = "all"
    scope: EntityScope = "auto"

    def __post_init__(self) -> None:
        for setting, choices in CHOICES.items():
            check_choice(setting, getattr(self, setting), choices)
        if not isfinite(self.threshold):
            raise CorefError(f"the threshold must be a finite number; got {self.threshold}")
        # Taking a block in one go is right only while no vote can beat a vote in favour.
        if not -_LARGEST_FACTOR <= self.down <= 0 < self.up <= _LARGEST_FACTOR:
            raise CorefError(
                "the up vote must be above 0 and the down vote 0 or below, each within a million; "
                f"got {self.up:g} and {self.down:g}"
            )
        if self.weights is not None:
            if isinstance(self.weights, Mapping | str):
                raise CorefError("weights must be a list of numbers, in the order of the systems")
            object.__setattr__(self, "weights", tuple(map(float, self.weights)))
            if not any(self.weights) or not all(0 <= w <= _LARGEST_FACTOR for w in self.weights):
                raise CorefError("weights must lie between 0 and a million, and not all be 0")

    def weights_for(self, system_count: int) -> tuple[float, ...]:
        if self.weights is None:
            return (1.0,) * system_count
        if len(self.weights) != system_count:
            raise CorefError(f"there are {system_count} systems but {len(self.weights)} weights")
        return self.weights

    @property
    def rules(self) -> MatchRules:
        return MatchRules.among(vars(self))

    @property
    def entry(self) -> Method:
        """The method's, in the registry."""
        return METHODS[self.method]

    @property
    def is_continuous(self) -> bool:
        """Totals are then changes in the metric, on a scale of their own."""
        return self.votes == "continuous" and self.entry.uses("votes")

    @property
    def unused(self) -> list[str]:
        """The settings that mean nothing to the method."""
        return [name for name in SETTING_NAMES if not self.entry.uses(name)]

    @property
    def notes(self) -> list[str]:
        """A warning for each unused setting that was changed."""
        changed = (n for n in self.unused if getattr(self, n) != getattr(MergeSettings, n))
        return [f"the {self.method} method has no use for the setting {name}" for name in changed]

    def signature(self) -> str:
        fields = vars(self) | {n: in_full(getattr(self, n)) for n in ("threshold", "up", "down")}
        fields |= {name: self.rules.signed.get(name) for name in ("mentions", "scope")}
        fields["weights"] = ",".join(map(in_full, self.weights or ()))
        return signature(**{n: v for n, v in fields.items() if v and n not in self.unused})


SETTING_NAMES = tuple(vars(MergeSettings()))


@dataclass(frozen=True, kw_only=True)
class FittedSettings(MergeSettings):
    model: str
    """A digest of the weights that labels gave, so that a signature tells two models apart."""


def with_model(settings: MergeSettings, digest: str) -> FittedSettings:
    fields: dict[str, Any] = vars(settings) | {"model": digest}
    return FittedSettings(**fields)


def in_full(number: float, minus: str = "-") -> str:
    """The shortest digits that read back as this very number.

    Without an exponent, since the command line would take -1e-05 for a flag.
    """
    return f"{Decimal(repr(float(number) + 0.0)).normalize():f}".replace("-", minus)


def settings_from(given: Mapping[str, Any], default: str = KEYLESS_METHOD) -> MergeSettings:
    """What a user gave. A setting that only the paper's method has selects it, at any value."""
    if (method := given.get("method")) is None:
        own = set(METHODS[PAPERS_METHOD].own_settings) - set(METHODS[default].own_settings)
        method = PAPERS_METHOD if any(given.get(name) is not None for name in own) else default
    return MergeSettings(**{**given, "method": method})


def settings_in_use(chosen: Mapping[str, Any]) -> MergeSettings:
    """Without those that mean nothing to the chosen method, which are not even checked."""
    unused = MergeSettings(method=chosen["method"]).unused
    return MergeSettings(**{name: value for name, value in chosen.items() if name not in unused})


def threshold_scale(chosen: Mapping[str, Any]) -> str:
    """Each kind of total has a scale of its own, on which another's threshold means nothing."""
    is_continuous = MergeSettings(method=chosen["method"], votes=chosen["votes"]).is_continuous
    return f"{chosen['method']}{' continuous' * is_continuous}"
