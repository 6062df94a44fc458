"""What the dashboard can show, and what the user has picked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from threading import RLock
from typing import Any

from corefviz.dashboard.observable import Observable
from corefviz.datasets.demo import Demo, demo, demo_texts, illustration
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.settings import (
    MergeSettings,
    require_ensemble,
    settings_in_use,
    threshold_scale,
)
from corefviz.ensemble.trace import Trace
from corefviz.formats.alignment import AlignedDocument, Alignment, align

_ENSEMBLES_KEPT = 8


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

    @cached_property
    def ensemble(self) -> Callable[[MergeSettings, tuple[int, ...]], Ensemble]:
        return lru_cache(_ENSEMBLES_KEPT)(partial(Ensemble, self.alignment))


@dataclass(frozen=True)
class Selection:
    collection: int = 0
    document: str | None = None
    left_out: Sequence[str] = ()
    weights: Mapping[str, float] = field(default_factory=dict)
    """By system name, so that a weight survives its system being switched off and on."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """All other fields of `MergeSettings`, unchecked: a bad one stays beside its message."""


class DashboardState(Observable):
    """Views change the selection through `update`, and hear of it through `observe`."""

    def __init__(
        self, collections: Sequence[Collection], selection: Selection, refusal: str = ""
    ) -> None:
        super().__init__()
        self.collections = collections
        self.selection = selection
        self.refusal = refusal
        """Why there are no collections."""
        self.edition = 0
        """Counts the times that the collections were replaced."""
        self._lock = RLock()

    @property
    def collection(self) -> Collection:
        return self.collections[self.selection.collection]

    @property
    def document(self) -> AlignedDocument:
        collection = self.collection
        return collection.alignment.find(self.selection.document or collection.labels[0])

    @property
    def voters(self) -> list[int]:
        names = self.collection.alignment.system_names
        return [k for k, name in enumerate(names) if name not in self.selection.left_out]

    def merge_settings(self) -> MergeSettings:
        """Those of the selection that its method uses."""
        names = [self.collection.alignment.system_names[k] for k in self.voters]
        require_ensemble(names)
        weights = tuple(self.selection.weights.get(name, 1) for name in names)
        chosen = {**self.selection.settings, "weights": None if set(weights) == {1} else weights}
        return settings_in_use(chosen)

    def trace(self) -> Trace:
        """Of the chosen document. The last few ensembles are kept, with what they have learned."""
        settings, voters = self.merge_settings(), tuple(self.voters)
        ensemble = self.collection.ensemble(replace(settings, threshold=0), voters)
        trace = ensemble.trace(self.document)
        return replace(trace, settings=replace(trace.settings, threshold=settings.threshold))

    def show(self, collections: Sequence[Collection]) -> None:
        """Other data, from any thread. The settings stay, and the document if it is still there."""
        with self._lock:
            old = self.selection
            document = old.document if old.document in collections[0].labels else None
            kept = Selection(0, document, weights=old.weights, settings=old.settings)
            self.restore(collections, kept)

    def restore(
        self, collections: Sequence[Collection], selection: Selection, refusal: str = ""
    ) -> None:
        with self._lock:
            self.collections, self.selection, self.refusal = collections, selection, refusal
            self.edition += 1
            self._tell()

    def at_threshold(self, threshold: float) -> "DashboardState":
        """A copy that later changes leave alone."""
        with self._lock:
            copy = DashboardState(self.collections, self.selection, self.refusal)
        copy.remember_threshold(threshold)
        return copy

    def update(self, changes: Mapping[str, Any], edition: int) -> None:
        """Apply changes to the selection's fields, unless they were meant for earlier data."""
        with self._lock:
            if edition == self.edition:
                self.selection = self._changed(changes)
            self._tell()

    def remember_threshold(self, threshold: float) -> None:
        """No observer is told, as one trace serves every threshold."""
        with self._lock:
            settings = {**self.selection.settings, "threshold": threshold}
            self.selection = replace(self.selection, settings=settings)

    def _changed(self, changes: Mapping[str, Any]) -> Selection:
        """`settings` holds only the changed settings."""
        old = self.selection
        changed = changes.get("settings", {})
        settings = {**old.settings, **changed}
        if threshold_scale(settings) != threshold_scale(old.settings):
            settings["threshold"] = changed.get("threshold", MergeSettings().threshold)
        if changes.get("collection", old.collection) != old.collection:
            old = Selection()
        return replace(old, **{**changes, "settings": settings})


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


def own_collection(alignment: Alignment, caption: str = "") -> Collection:
    labels = tuple(document.labels[0] for document in alignment.documents if any(document.present))
    return Collection("Documents", caption, labels, lambda: alignment)
