"""What the Merge tab can export."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from corefviz.api.export_request import Request
from corefviz.app.exports import (
    NO_KEY,
    Exportable,
    ExportField,
    ExportTask,
    Fitting,
    Reproducible,
    WholeCorpus,
)
from corefviz.app.merge.messages import MergeView
from corefviz.app.selection import Merging, exportable_collections
from corefviz.ensemble.registry import PAPERS_METHOD, SAVABLE_METHOD
from corefviz.ensemble.settings import MergeSettings
from corefviz.figures.merging.excerpts import anchors, sentences_at
from corefviz.figures.merging.replay import Replay
from corefviz.figures.views import ENSEMBLE_LINE, TABLES, VIEWS
from corefviz.figures.wording import ranges
from corefviz.formats.files.writing import choose_format
from corefviz.formats.registry import ONE_FILE_LABELS

_OF_A_DOCUMENT = {
    "text": "Text",
    "entities": "Entity table",
    "strip": "Strip of steps",
    "tree": "Merge tree",
    "score-curve": "Score curve",
    "merges": "Table of merges",
    "scores": "Scores, this document",
}
_HINTS = {"words": "auto, or 1-80", "entities": "auto, or 2,5"}
_ALL_ENTITIES = ExportField("all_entities", "Boxes", options=[("", "the step's"), ("yes", "all")])


def merge_exports(
    merging: Merging, shown: MergeView, replay: Replay | None, is_demo: bool
) -> Iterator[Exportable]:
    if merging.refusal:
        return
    document, alignment = merging.document, merging.collection.alignment
    step = last = shown.step or 0
    hidden, excerpts = shown.chart.hidden, {}
    if replay:
        replay = replace(replay, key=None, key_text=None)
        last, excerpts = replay.last, _excerpts(replay, shown)
    steps = {"strip": ",".join(map(str, sorted({step, min(step + 1, last), last}))), "merges": ""}
    subjects: dict[object, Any] = {}
    model, is_reviewed = merging.model, merging.selection.is_reviewed

    def prepare(view: str, label: str | None, task: ExportTask) -> Reproducible:
        from corefviz.api.export_subjects import compute_subject

        request = Request(
            view=view,
            document=label,
            without=[name for name in alignment.system_names if name in merging.selection.left_out],
            settings=merging.merge_settings(),
            choices=task.choices,
        )
        # Kept, so that another view or format comes at once.
        if (topic := (VIEWS[view].subject, label)) not in subjects:
            fitted = model.fitted if model else None
            answers = merging.selection.answers if is_reviewed else None
            subjects[topic] = compute_subject(request, alignment, model=fitted, answers=answers)
        if "hide" in VIEWS[view].options:
            hide = tuple(n for n in (ENSEMBLE_LINE, *subjects[topic].letters) if n in hidden)
            request = replace(request, choices=replace(task.choices, hide=hide))
        return Reproducible(request, subjects[topic], merging.collection, model, is_reviewed)

    def exportable(view: str, label: str) -> Exportable:
        # With marks the screen shows the result, which a page reaches by its last step.
        own_step = "" if shown.pointed and view != "walk" else str(step)
        step_field = ExportField("step", "Step", "the result", own_step)
        if view in steps:
            step_field = ExportField("step", "Steps", "auto, or 3,7-9", steps[view])
        fields = {"step": step_field} | {
            name: ExportField(name, name.title(), hint, excerpts.get((view, name), ""))
            for name, hint in _HINTS.items()
        }
        fields["all_entities"] = _ALL_ENTITIES
        return Exportable(
            view,
            label,
            VIEWS[view].kinds,
            partial(prepare, view, document.labels[0]),
            NO_KEY if VIEWS[view].needs_key and document.key is None else "",
            [fields[name] for name in VIEWS[view].options if name != "hide"],
        )

    own = choose_format(alignment.corpora[min(merging.voters, default=0)], "")
    formats = tuple(dict.fromkeys([own, *ONE_FILE_LABELS]))
    yield Exportable("corpus", "Merged corpus", formats, lambda _: WholeCorpus(merging))
    yield from (exportable(view, label) for view, label in _OF_A_DOCUMENT.items())
    if len(alignment.documents) > 1:
        obstacle = NO_KEY if all(each.key is None for each in alignment.documents) else ""
        whole = partial(prepare, "scores", None)
        yield Exportable("all-scores", "Scores, all documents", TABLES, whole, obstacle)
    yield exportable("walk", "Standalone page")
    yield _class_page(merging, is_demo)
    if merging.selection.settings["method"] == SAVABLE_METHOD:
        obstacle = "" if model or any(d.key is not None for d in alignment.documents) else NO_KEY
        yield Exportable("model", "Fitted model", ("json",), lambda _: Fitting(merging), obstacle)


def _class_page(merging: Merging, is_demo: bool) -> Exportable:
    """It teaches the paper's method, whichever is on screen."""
    chosen, alignment = merging.selection.settings, merging.collection.alignment
    kept = ["singletons", "match", "zeros", "mentions"]
    kept += ["metric", "threshold"] * (
        chosen["method"] == PAPERS_METHOD and chosen["votes"] != "continuous"
    )
    given: dict[str, Any] = {name: chosen[name] for name in kept} | {
        "scope": merging.collection.entity_scope
    }

    def prepare(task: ExportTask) -> Reproducible:
        from corefviz.api.class_material import class_material

        left_out = () if is_demo else merging.selection.left_out
        request = Request(
            view="class",
            without=[name for name in alignment.system_names if name in left_out],
            settings=MergeSettings(method=PAPERS_METHOD, **given),
            choices=task.choices,
        )
        material = class_material(request, None if is_demo else alignment)
        return Reproducible(
            request, material, exportable_collections()[0] if is_demo else merging.collection
        )

    fields = [
        ExportField("parts", "Parts", "all, or voting,learning"),
        ExportField("documents", "Documents", "auto, or names with commas"),
        ExportField("passage", "Passage", "a text file of yours"),
    ]
    return Exportable("class", "Class page", VIEWS["class"].kinds, prepare, fields=fields)


def _excerpts(replay: Replay, shown: MergeView) -> dict[tuple[str, str], str]:
    """By view and option: what is on screen, where the step alone would lead elsewhere."""
    place, frame = shown.place, replay.frame(min(shown.step or 0, replay.last))
    marked = [span[:2] for span in shown.pointed.spans] if shown.pointed else []
    in_view = [(place.first, place.last)] if place else marked[:1]
    at_step = [] if marked else [start for start, _ in anchors(frame)]
    if not in_view or any(in_view[0][0] <= start <= in_view[0][1] for start in at_step):
        return {}

    def typed(numbers: Iterable[int]) -> str:
        return ranges(numbers, "-", ",")

    def words(spans: list[tuple[int, int]]) -> str:
        return typed(token + 1 for token in sentences_at(replay, spans))

    if len(sentences_at(replay, in_view)) == len(replay.text.words):
        return {}
    excerpts = {(view, "words"): words(in_view) for view in ("text", "strip", "walk")}
    if marked:
        own = {number for span, number in frame.numbers.items() if tuple(span) in marked}
        excerpts["entities", "words"] = words(marked)
        excerpts["tree", "entities"] = typed(sorted(own - {0}))
    return excerpts
