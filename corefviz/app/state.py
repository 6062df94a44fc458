"""What the dashboard can show, and what the user has picked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from corefviz.datasets.demo import Demo, demo, demo_texts, illustration
from corefviz.ensemble.settings import MergeSettings
from corefviz.formats.alignment import Alignment, align


@dataclass(frozen=True)
class Collection:
    """Documents that share their systems. The systems' outputs are made on first use."""

    title: str
    caption: str
    labels: tuple[str, ...]
    load: Callable[[], Alignment]

    @cached_property
    def alignment(self) -> Alignment:
        return self.load()


@dataclass(frozen=True)
class Selection:
    collection: int = 0
    document: str | None = None
    left_out: Sequence[str] = ()
    weights: Mapping[str, float] = field(default_factory=dict)
    """By system name, so that a weight survives its system being switched off and on."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """All other fields of `MergeSettings`, unchecked: a bad one stays beside its message."""


class DashboardState:
    """Views change the selection through `update`, and hear of it through `observe`."""

    def __init__(self, collections: Sequence[Collection], selection: Selection) -> None:
        self.collections = collections
        self.selection = selection
        self._observers: list[Callable[[], None]] = []

    @property
    def collection(self) -> Collection:
        return self.collections[self.selection.collection]

    def observe(self, observer: Callable[[], None]) -> None:
        self._observers.append(observer)

    def update(self, changes: Mapping[str, Any]) -> None:
        """Apply changes to the selection's fields; `settings` holds only the changed settings."""
        old = self.selection
        settings = {**old.settings, **changes.get("settings", {})}
        if _is_continuous(settings) != _is_continuous(old.settings):
            settings["threshold"] = MergeSettings().threshold
        if changes.get("collection", old.collection) != old.collection:
            old = Selection()
        self.selection = replace(old, **{**changes, "settings": settings})
        for observer in self._observers:
            observer()

    def remember_threshold(self, threshold: float) -> None:
        """No observer is told, as one trace serves every threshold."""
        settings = {**self.selection.settings, "threshold": threshold}
        self.selection = replace(self.selection, settings=settings)


def demo_collections() -> list[Collection]:
    def aligned(data: Demo) -> Alignment:
        return align(data.systems, data.key)

    return [
        Collection(
            "Illustration",
            "An illustration: three outputs written to show every rule. "
            "Pick a demo text for real resolvers.",
            tuple(document.label for document in illustration().key),
            lambda: aligned(illustration()),
        ),
        Collection(
            "Demo texts",
            "Real resolvers on an unseen, model-labelled text; C and D are given the mentions. "
            "A weak voter hurts: try without A.",
            tuple(document.label for document in demo_texts("test")),
            lambda: aligned(demo()),
        ),
    ]


def own_collection(alignment: Alignment) -> Collection:
    labels = tuple(document.text.label for document in alignment.documents if any(document.present))
    return Collection("Documents", "", labels, lambda: alignment)


def _is_continuous(settings: Mapping[str, Any]) -> bool:
    """Continuous totals have a scale of their own, on which a binary threshold means nothing."""
    return settings.get("votes") == "continuous"
