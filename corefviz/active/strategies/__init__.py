"""The registry of selection strategies. Each module here defines one, as `STRATEGY`."""

from importlib import import_module

from corefviz.active.strategies import antecedent
from corefviz.active.strategy import CurveStyle, Strategy

_MODULES = (
    "random_pool",
    "random_npool",
    "link",
    "neighborhood",
    "uncertainty",
    "antecedent",
)
"""In the order in which an experiment runs and lists them."""

STRATEGIES: dict[str, Strategy] = {
    strategy.name: strategy
    for strategy in (import_module(f"{__name__}.{module}").STRATEGY for module in _MODULES)
}
LABELLING_DEFAULT = antecedent.STRATEGY
LABELLING_STRATEGIES = {
    strategy.name: strategy
    for strategy in (LABELLING_DEFAULT, *STRATEGIES.values())
    if not strategy.needs_gold
}
"""Those with which a person can label. The first is the default."""

_STYLES = {name: strategy.style for name, strategy in STRATEGIES.items()} | {
    f"{name}:{learner}": style
    for name, strategy in STRATEGIES.items()
    for learner, style in strategy.controls.items()
}
DEFAULT_SERIES = tuple(_STYLES)
"""Each strategy, and then the controls, such as `random:forest`."""
SERIES_STYLES: dict[str, CurveStyle] = dict(
    sorted(_STYLES.items(), key=lambda item: item[1].legend_place)
)
"""In the legend's order."""
PRESELECTED = tuple(n for n in SERIES_STYLES if n in STRATEGIES and STRATEGIES[n].is_preselected)


def strategy_of(series: str) -> Strategy | None:
    """None for a series from a file whose strategy we do not know."""
    return STRATEGIES.get(series.partition(":")[0])
