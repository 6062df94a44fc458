"""What the Export dialog offers on the Merge tab."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from corefviz.dashboard.offers import (
    NO_KEY,
    Fitting,
    Offer,
    OfferField,
    Order,
    Reproducible,
    WholeCorpus,
)
from corefviz.dashboard.selection import Merging
from corefviz.ensemble.methods import SAVABLE_METHOD
from corefviz.ensemble.trace import Trace
from corefviz.export.choices import ENSEMBLE_LINE, TABLES, VIEWS
from corefviz.export.request import Request
from corefviz.figures.replay import Replay
from corefviz.formats.registry import ONE_FILE_LABELS
from corefviz.formats.writing import choose_format

_OF_A_DOCUMENT = {
    "text": "Text",
    "entities": "Entity table",
    "strip": "Strip of steps",
    "tree": "Merge tree",
    "score-curve": "Score curve",
    "merges": "Table of merges",
    "scores": "Scores, this document",
}
_EXCERPTS = {
    "words": OfferField("words", "Words", "auto, or 1-80"),
    "entities": OfferField("entities", "Entities", "auto, or 2,5"),
}


def merge_offers(
    merging: Merging, step: int, trace: Trace | None, hidden: Sequence[str]
) -> Iterator[Offer]:
    if merging.refusal:
        return
    document, alignment, last = merging.document, merging.collection.alignment, step
    if trace:
        settings = replace(trace.settings, threshold=merging.selection.settings["threshold"])
        last = Replay(document.text, replace(trace, settings=settings), None, ()).last
    steps = {"strip": ",".join(map(str, sorted({step, min(step + 1, last), last}))), "merges": ""}
    subjects: dict[object, Any] = {}
    model, is_reviewed = merging.model, merging.selection.is_reviewed

    def prepare(view: str, label: str | None, order: Order) -> Reproducible:
        from corefviz.export.subjects import compute_subject

        request = Request(
            view=view,
            document=label,
            without=[name for name in alignment.system_names if name in merging.selection.left_out],
            settings=merging.merge_settings(),
            choices=order.choices,
        )
        # Kept, so that another view or format comes at once.
        if (topic := (VIEWS[view].subject, label)) not in subjects:
            fitted = model.fitted if model else None
            answers = merging.selection.answers if is_reviewed else None
            subjects[topic] = compute_subject(request, alignment, model=fitted, answers=answers)
        if "hide" in VIEWS[view].options:
            hide = tuple(n for n in (ENSEMBLE_LINE, *subjects[topic].letters) if n in hidden)
            request = replace(request, choices=replace(order.choices, hide=hide))
        return Reproducible(request, subjects[topic], merging.collection, model, is_reviewed)

    def offer(view: str, label: str) -> Offer:
        step_field = OfferField("step", "Step", "the result", str(step))
        if view in steps:
            step_field = OfferField("step", "Steps", "auto, or 3,7-9", steps[view])
        return Offer(
            view,
            label,
            VIEWS[view].kinds,
            partial(prepare, view, document.labels[0]),
            NO_KEY if VIEWS[view].needs_key and document.key is None else "",
            [_EXCERPTS.get(name, step_field) for name in VIEWS[view].options if name != "hide"],
        )

    own = choose_format(alignment.corpora[min(merging.voters, default=0)], "")
    formats = tuple(dict.fromkeys([own, *ONE_FILE_LABELS]))
    yield Offer("corpus", "Merged corpus", formats, lambda _: WholeCorpus(merging))
    yield from (offer(view, label) for view, label in _OF_A_DOCUMENT.items())
    if len(alignment.documents) > 1:
        obstacle = NO_KEY if all(each.key is None for each in alignment.documents) else ""
        whole = partial(prepare, "scores", None)
        yield Offer("all-scores", "Scores, all documents", TABLES, whole, obstacle)
    yield offer("walk", "Standalone page")
    if merging.selection.settings["method"] == SAVABLE_METHOD:
        obstacle = "" if model or any(d.key is not None for d in alignment.documents) else NO_KEY
        yield Offer("model", "Fitted model", ("json",), lambda _: Fitting(merging), obstacle)
