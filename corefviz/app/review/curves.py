"""The Review tab's curves, with the key in the place of a person, and their exports."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from corefviz.annotation.answers import Answer
from corefviz.annotation.review.points import SHOWN_ANSWERS, ReviewCurves, has_settled
from corefviz.api.export_request import Request
from corefviz.app.exports import Exportable, ExportField, ExportTask, Reproducible
from corefviz.app.review.messages import CurvesScreen
from corefviz.app.selection import Scope
from corefviz.app.ui.answering.answering import switching_often
from corefviz.app.ui.jobs import Job
from corefviz.ensemble.settings import MergeSettings
from corefviz.figures.annotation import review_lines
from corefviz.figures.views import FIGURES, TABLES

if TYPE_CHECKING:
    from corefviz.app.editing.live_review import LiveReview

_NOTHING_YET = "Without a key, the curve is of your answers. Give ten or more."


class SimulatedCurves:
    def __init__(self, scope: Scope, has_key: bool) -> None:
        self.scope, self.has_key, self.failure = scope, has_key, ""
        self.is_running = has_key
        self.curves = ReviewCurves({}, {}, scope.singletons)
        self._identity = uuid4().hex

    def work(self, job: Job[Any]) -> None:
        from corefviz.annotation.review.curves import simulated_curves

        scope, alignment = self.scope, self.scope.collection.alignment
        with switching_often():
            for curves in simulated_curves(
                alignment, scope.systems, scope.singletons, SHOWN_ANSWERS
            ):
                self.curves = curves
                job.report(None)

    def end(self, failure: str | None) -> None:
        self.is_running, self.failure = False, failure or ""

    def screen(self, reviewing: "LiveReview | None") -> CurvesScreen:
        own_points = reviewing.points if reviewing else []
        curves, is_ready = self.curves, self.curves.is_scored == self.has_key
        systems = self.scope.lettered if curves.systems else []
        return CurvesScreen(
            identity=self._identity,
            is_running=self.is_running,
            is_scored=self.has_key,
            singletons=curves.singletons,
            match=self.scope.rules.match,
            zeros=self.scope.rules.zeros,
            budget=SHOWN_ANSWERS,
            lines=review_lines(
                curves.beside(own_points) if is_ready and own_points[1:] else curves
            ),
            levels=[(system, curves.systems[system.name]["mela"]) for system in systems],
            has_settled=has_settled(own_points),
            is_finished=bool(reviewing and reviewing.session.is_finished),
            failure=self.failure,
        )


def review_exports(
    scope: Scope, answers: tuple[Answer, ...], hidden: Sequence[str]
) -> Iterator[Exportable]:
    alignment = scope.collection.alignment
    has_key = any(document.key is not None for document in alignment.documents)

    @cache
    def curves(budget: int) -> ReviewCurves:
        from corefviz.annotation.review.curves import review_curves

        return review_curves(alignment, scope.systems, scope.singletons, budget, answers)

    def prepare(task: ExportTask) -> Reproducible:
        drawn, choices = curves(task.choices.budget), task.choices
        if task.kind in FIGURES:
            hide = tuple(name for name in (*drawn.curves, *drawn.systems) if name in hidden)
            choices = replace(choices, hide=hide)
        settings = MergeSettings(singletons=scope.singletons, **vars(scope.rules))
        request = Request(view="review", without=scope.without, settings=settings, choices=choices)
        return Reproducible(request, drawn, scope.collection, has_answers=bool(answers))

    obstacle = "" if has_key or answers else _NOTHING_YET
    fields = [ExportField("answers", "Answers", f"to simulate: {SHOWN_ANSWERS}")] * has_key
    yield Exportable("review", "Curves", FIGURES, prepare, obstacle, fields)
    yield Exportable("review-table", "Table of the curves", TABLES, prepare, obstacle, fields)
