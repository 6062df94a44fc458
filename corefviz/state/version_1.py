"""Version 1 of the saved state, which is frozen, and its way to version 2."""

from typing import Any, Literal

import msgspec

from corefviz.state.schema import Count, Number, Stored


class _View(Stored):
    tab: Literal["Merge", "Compare", "Learn", "Label", "Teach", "Data"]
    step: Count
    section: str
    links: Count
    series: str


class _Settings(Stored):
    method: Literal["paper", "majority", "cspa", "learned"]
    metric: Literal["muc", "bcub", "ceafe", "mela"]
    votes: Literal["cached", "fresh", "continuous"]
    threshold: Number
    up: Number
    down: Number
    lone: Literal["paper", "remove", "keep"]
    nested: Literal["remove", "keep"]
    singletons: Literal["keep", "drop"]


class _Selection(Stored):
    collection: Any
    document: Any
    left_out: Any
    weights: Any
    settings: _Settings


class _State(Stored):
    """What is `Any` here has the same shape in version 2, and is checked there."""

    format: str
    version: int
    view: _View
    selection: _Selection
    form: dict[str, Any]
    shown: Any
    inputs: Any
    collections: Any
    texts: Any
    experiment: dict[str, Any] | None


def from_version_1(record: dict[str, Any]) -> dict[str, Any]:
    old = msgspec.convert(record, _State)
    view, form, experiment = old.view, old.form, old.experiment
    views = {
        "Merge": {"step": view.step},
        "Compare": {"section": view.section},
        "Learn": {"links": view.links, "series": view.series, "form": form},
    }
    work = {} if experiment is None else {"Learn": experiment | {"form": form}}
    kept = {name: v for name, v in record.items() if name not in ("view", "form", "experiment")}
    return kept | {"version": 2, "tab": view.tab, "views": views, "work": work}
