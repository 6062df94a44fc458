"""A review's curves and a simulation's questions, as tables."""

from corefviz.annotation.review.points import SCORES, ReviewCurves
from corefviz.api.reviewing import QUESTION_COLUMNS, SimulatedReview
from corefviz.figures.review_curves import singletons_note
from corefviz.figures.table import Column, Table, make_rows
from corefviz.metrics.scores import METRIC_LABELS


def review_table(curves: ReviewCurves, signature: str) -> Table:
    scores = SCORES if curves.is_scored else ()
    columns = (
        Column("Curve", "text", "strategy"),
        *(Column(name.capitalize(), "count", name) for name in ("answers", "changed")),
        *(Column(METRIC_LABELS[name], name=name) for name in scores),
    )
    groups = [
        make_rows((name, p.answers, p.changed, *map(p.scores.get, scores)) for p in points)
        for name, points in curves.curves.items()
    ]
    note = "Changed counts the mentions that are resolved otherwise than in the row above."
    notes = note, singletons_note(curves)
    title = "The ensemble by the number of answers"
    return Table("review", title, columns, tuple(groups), notes, signature)


def questions_table(run: SimulatedReview, signature: str) -> Table:
    columns = tuple(Column(name, "text") for name in QUESTION_COLUMNS)
    return Table("questions", "Questions", columns, (make_rows(run.questions),), (), signature)
