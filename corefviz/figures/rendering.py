"""From something already computed to the bytes of a file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from corefviz.annotation.review.points import ReviewCurves
from corefviz.datasets.teaching import ClassMaterial
from corefviz.experiments.agreement import Team
from corefviz.experiments.curves import Curves
from corefviz.experiments.ensemble_runs import Runs
from corefviz.figures.agreement import agreement_figure
from corefviz.figures.annotation import review_figure, review_signature, review_table
from corefviz.figures.cast import Cast, cast_figure, cast_table
from corefviz.figures.drawing.sheet import Sheet
from corefviz.figures.learning import budgets_table, learning_figure
from corefviz.figures.merging.entities import entities_table, entity_figure
from corefviz.figures.merging.excerpts import select_rows
from corefviz.figures.merging.merges import merges_table
from corefviz.figures.merging.replay import Replay
from corefviz.figures.merging.scores import score_figure
from corefviz.figures.merging.text import strip_figure, text_figure
from corefviz.figures.merging.tree import tree_figure
from corefviz.figures.metrics import Explained, metric_figure
from corefviz.figures.results_section import breakdown_figure, errors_figure, gains_figure
from corefviz.figures.sweep import sweep_figure, sweep_table
from corefviz.figures.tables.files import format_tables
from corefviz.figures.tables.table import Table
from corefviz.figures.team import TEAM_TABLES
from corefviz.figures.views import FIGURES, Choices

if TYPE_CHECKING:
    from corefviz.figures.drawing.print_figure import PrintFigure

Subject = Replay | Cast | Table | Runs | Curves | ReviewCurves | Explained | Team | ClassMaterial
"""For a view of a document, of a corpus, of a comparison (its runs complete), and of curves."""

_FIGURES: dict[str, Callable[[Any, Choices], Sheet]] = {
    "text": text_figure,
    "entities": entity_figure,
    "cast": cast_figure,
    "strip": strip_figure,
    "tree": tree_figure,
    "score-curve": score_figure,
    "sweep": sweep_figure,
    "agreement": agreement_figure,
    "learning": learning_figure,
    "review": review_figure,
    "methods": gains_figure,
    "gains": gains_figure,
    "breakdown": breakdown_figure,
    "errors": errors_figure,
    "metrics": metric_figure,
}


@dataclass(frozen=True)
class Rendered:
    content: bytes
    signature: str
    notes: tuple[str, ...] = ()
    """Warnings to pass on."""
    drawn: "PrintFigure | Table | None" = None
    """What the file shows, unless it is a page."""


def draw(view: str, subject: Subject, choices: Choices) -> "PrintFigure":
    from corefviz.figures.drawing.print_figure import house_style

    if isinstance(subject, Team):
        subject = TEAM_TABLES[view](subject, False)
    with house_style():
        return _FIGURES[view](subject, choices).figure


def render_print(view: str, subject: Subject, kind: str, choices: Choices) -> Rendered:
    """A figure or a table. `kind` is an extension without its dot."""
    if kind in FIGURES:
        figure = draw(view, subject, choices)
        return Rendered(figure.as_bytes(kind), figure.signature, figure.notes, figure)
    if isinstance(subject, Team):
        return render_table(TEAM_TABLES[view](subject, kind == "csv"), kind)
    return render_table(_table(view, subject, choices, shorten=kind == "tex"), kind)


def render_table(table: Table, kind: str) -> Rendered:
    text, notes = format_tables([table], kind)
    return Rendered(text.encode(errors="backslashreplace"), table.signature, tuple(notes), table)


def _table(view: str, subject: Subject, choices: Choices, shorten: bool) -> Table:
    """Only a table for print is shortened."""
    if isinstance(subject, Table):
        return subject
    if isinstance(subject, Runs):
        return sweep_table(subject)
    if isinstance(subject, ReviewCurves):
        return review_table(subject, review_signature(subject))
    if isinstance(subject, Curves):
        return budgets_table(subject, choices.at)
    if isinstance(subject, Cast):
        return cast_table([subject], [subject.chosen(choices) or subject.members], shorten)
    assert isinstance(subject, Replay)
    if view == "merges":
        return merges_table(subject, choices.step, shorten)
    frame = subject.frame(choices.only_step)
    groups, excerpt = select_rows(subject, frame, choices.entities, choices.words, shorten)
    return entities_table(subject, frame, groups, excerpt, shorten)
