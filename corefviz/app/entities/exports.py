"""What the Entities tab can export."""

from functools import cache

from corefviz.api.casts import casts_of
from corefviz.api.export_request import Request
from corefviz.app.editing.live_review import LiveReview
from corefviz.app.exports import Exportable, ExportField, ExportTask, Reproducible
from corefviz.ensemble.settings import MergeSettings
from corefviz.figures.cast import Cast
from corefviz.figures.views import FIGURES, TABLES


def cast_exports(live: LiveReview, label: str) -> list[Exportable]:
    scope, answers = live.scope, live.session.log.distinct
    alignment = scope.collection.alignment

    @cache
    def cast() -> Cast:
        documents = [alignment.find(label)]
        return casts_of(alignment, documents, scope.voters, answers, scope.singletons)[0]

    def prepare(task: ExportTask) -> Reproducible:
        request = Request(
            view="cast",
            document=label,
            without=scope.without,
            settings=MergeSettings(singletons=scope.singletons, **vars(scope.rules)),
            choices=task.choices,
        )
        return Reproducible(request, cast(), scope.collection, has_answers=bool(answers))

    def entities(default: str) -> ExportField:
        return ExportField("entities", "Entities", f"{default}, or 1,3")

    fields = [entities("1-10"), ExportField("words", "Words", "all, or 1-20000")]
    return [
        Exportable("cast", "Cast", FIGURES, prepare, fields=fields),
        Exportable("cast-table", "Table of entities", TABLES, prepare, fields=[entities("all")]),
    ]
