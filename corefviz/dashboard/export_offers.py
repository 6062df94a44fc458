"""What the Export dialog offers on each tab."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from corefviz.active.trace import SCORE_LABELS
from corefviz.dashboard.snapshot import Snapshot
from corefviz.experiments.methods import F1_SCORES
from corefviz.export.choices import FIGURES, PAGES, TABLES, VIEWS
from corefviz.metrics.scores import METRIC_LABELS

STATE = "state"
_NO_KEY = "This needs a key. Add one in the Data tab."
_OF_A_DOCUMENT = {
    "text": "Text",
    "entities": "Entity table",
    "strip": "Strip of steps",
    "tree": "Merge tree",
    "score-curve": "Score curve",
    "merges": "Table of merges",
    "scores": "Scores, this document",
}
_OF_A_COMPARISON = {
    "methods": "Methods",
    "documents": "MELA by document",
    "errors": "Errors",
    "agreement": "Agreement matrix",
    "oracle": "Picking against merging",
    "similarity": "Ensembles by metric",
    "tiers": "Ensembles by tier",
    "sizes": "Ensembles by size",
    "sweep": "Threshold sweep",
}
_FIELDS = {
    "step": ("Step", "the result"),
    "words": ("Words", "auto, or 1-80"),
    "entities": ("Entities", "auto, or 2,5"),
    "at": ("Links", "auto, or 50,200"),
}


@dataclass(frozen=True)
class Offer:
    name: str
    """Also the stem of its file."""
    label: str
    view: str
    kinds: tuple[str, ...]
    obstacle: str = ""
    """Why it cannot be had."""
    fields: list[dict[str, Any]] = field(default_factory=list)
    fixed: Mapping[str, Any] = field(default_factory=dict)
    """Choices that the offer makes itself."""


def offers(snapshot: Snapshot) -> list[Offer]:
    by_tab = {"Merge": _merge, "Compare": _compare, "Learn": _learn, "Teach": _teach, "Data": _data}
    own = by_tab.get(snapshot.page["view"]["tab"])
    saved = Offer(STATE, "Saved state", STATE, ("json",))
    return [*(own(snapshot) if own else ()), saved]


def _merge(snapshot: Snapshot) -> Iterator[Offer]:
    merging, step, last = snapshot.merging, snapshot.page["view"]["step"], snapshot.page["lastStep"]
    if merging.refusal:
        return
    has_key = merging.document.key is not None
    steps = {"strip": ",".join(map(str, sorted({step, min(step + 1, last), last}))), "merges": ""}

    def offer(name: str, label: str, view: str) -> Offer:
        obstacle = _NO_KEY if VIEWS[view].needs_key and not has_key else ""
        fields = [_field(option) for option in VIEWS[view].options]
        if fields:
            fields[0]["value"] = steps.get(view, str(step))
        if view in steps:
            fields[0] |= {"label": "Steps", "hint": "auto, or 3,7-9"}
        return Offer(name, label, view, VIEWS[view].kinds, obstacle, fields)

    yield from (offer(view, label, view) for view, label in _OF_A_DOCUMENT.items())
    documents = merging.collection.alignment.documents
    if len(documents) > 1:
        obstacle = _NO_KEY if all(each.key is None for each in documents) else ""
        yield Offer("all-scores", "Scores, all documents", "scores", TABLES, obstacle)
    yield offer("walk", "Standalone page", "walk")


def _compare(snapshot: Snapshot) -> Iterator[Offer]:
    study = snapshot.study
    if not study:
        return
    has_key = any(each.key is not None for each in study.collection.alignment.documents)
    for view, label in _OF_A_COMPARISON.items():
        obstacle = _NO_KEY if VIEWS[view].needs_key and not has_key else ""
        scores = [(score, METRIC_LABELS[score]) for score in F1_SCORES]
        fields = [_field("score") | {"value": "mela", "options": scores}] if view == "sweep" else []
        yield Offer(view, label, view, VIEWS[view].kinds, obstacle, fields)


def _learn(snapshot: Snapshot) -> Iterator[Offer]:
    obstacle = "" if snapshot.experiment else "There are no curves yet. Press Start, or load some."
    yield Offer("learning", "Four panels", "learning", FIGURES, obstacle)
    for score, label in SCORE_LABELS.items():
        fixed = {"score": score}
        yield Offer(f"learning-{score}", f"{label} alone", "learning", FIGURES, obstacle, [], fixed)
    yield Offer("learning-table", "Table 1", "learning", TABLES, obstacle, [_field("at")])
    yield Offer("learning-page", "Animated page", "learning", PAGES, obstacle)


def _teach(snapshot: Snapshot) -> Iterator[Offer]:
    obstacle = "" if snapshot.bench else "Open the lesson “Break the ensemble” first."
    yield Offer("breaking", "Break the ensemble", "breaking", TABLES, obstacle)


def _data(snapshot: Snapshot) -> Iterator[Offer]:
    checked = snapshot.checked
    obstacle = "" if checked.alignment else checked.problem or "Add a system or a key first."
    yield Offer("report", "Load report", "report", TABLES, obstacle)


def _field(name: str) -> dict[str, Any]:
    label, hint = _FIELDS.get(name, (name.title(), ""))
    kinds = {"score": FIGURES}.get(name)
    return {"name": name, "label": label, "hint": hint, "value": "", "kinds": kinds}
