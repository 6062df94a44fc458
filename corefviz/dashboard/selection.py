"""The documents and systems that the dashboard has, and which of them the user has picked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import Any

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


def shared_settings(settings: MergeSettings) -> dict[str, Any]:
    """All but the weights, which belong to particular systems."""
    return {name: value for name, value in vars(settings).items() if name != "weights"}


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
    settings: Mapping[str, Any] = field(default_factory=lambda: shared_settings(MergeSettings()))
    """All other fields of `MergeSettings`, unchecked: a bad one stays beside its message."""

    def changed(self, **changes: Any) -> "Selection":
        """`settings` holds only the changed settings."""
        given = changes.get("settings", {})
        settings = {**self.settings, **given}
        if threshold_scale(settings) != threshold_scale(self.settings):
            settings["threshold"] = given.get("threshold", MergeSettings().threshold)
        kept = (
            self if changes.get("collection", self.collection) == self.collection else Selection()
        )
        return replace(kept, **{**changes, "settings": settings})


@dataclass(frozen=True)
class Merging:
    """The collections with a selection in them. It never changes, so a job can keep it."""

    collections: tuple[Collection, ...] = ()
    selection: Selection = field(default_factory=Selection)
    refusal: str = ""
    """Why there are no collections."""
    edition: int = 0
    """Counts the times that the collections were replaced."""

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
