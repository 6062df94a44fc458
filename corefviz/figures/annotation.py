"""What a person's answers come to: a review's curves, and the table of labelled links."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from corefviz.annotation.label.labelled_corpus import LINK_COLUMNS, LabelledCorpus
from corefviz.annotation.review.points import PERSON, SCORES, ReviewCurves
from corefviz.figures.drawing.charts import (
    LEVEL_LINE,
    EndLabel,
    draw_labels,
    fit_scores,
    plot,
    round_ticks,
    single_axes,
)
from corefviz.figures.drawing.sheet import Sheet
from corefviz.figures.tables.files import format_csv
from corefviz.figures.tables.table import Column, Table, make_rows, metric_column, plain_table
from corefviz.figures.theme import COLOURS, INK
from corefviz.figures.views import Choices
from corefviz.figures.wording import without_common_start
from corefviz.metrics.scores import METRIC_LABELS, signature
from corefviz.model import CorefError, check_choice

_LOOKS = {PERSON: ("You", INK, ""), "random": ("Random", COLOURS["vermilion"], "6 3")}


@dataclass(frozen=True)
class ReviewLine:
    name: str
    label: str
    colour: str
    dashes: str
    points: list[tuple[int, float]]
    """By answers: the score or, without a key, the mentions that each answer changed."""


def review_signature(curves: ReviewCurves) -> str:
    return signature(
        singletons=curves.singletons, **vars(curves.rules), **curves.signed_key, seed=0
    )


def singletons_note(curves: ReviewCurves) -> str:
    return f"Singletons are {'kept' if curves.singletons == 'keep' else 'dropped'}."


def review_lines(curves: ReviewCurves, score: str = "mela") -> list[ReviewLine]:
    lines = []
    for name, own in curves.curves.items():
        if curves.is_scored:
            points = [(point.answers, point.scores[score]) for point in own]
        else:
            points = [(b.answers, b.changed / (b.answers - a.answers)) for a, b in pairwise(own)]
        looks = _LOOKS.get(name, (name.capitalize(), COLOURS["blue"], ""))
        lines += [ReviewLine(name, *looks, points)] if points else []
    return lines


def review_table(curves: ReviewCurves, signature: str) -> Table:
    scores = SCORES if curves.is_scored else ()
    columns = (
        Column("Curve", "text", "strategy"),
        *(Column(name.capitalize(), "count", name) for name in ("answers", "changed")),
        *map(metric_column, scores),
    )
    groups = [
        make_rows((name, p.answers, p.changed, *map(p.scores.get, scores)) for p in points)
        for name, points in curves.curves.items()
    ]
    note = "Changed counts the mentions that are resolved otherwise than in the row above."
    notes = note, singletons_note(curves)
    title = "The ensemble by the number of answers"
    return Table("review", title, columns, tuple(groups), notes, signature)


def review_figure(curves: ReviewCurves, choices: Choices) -> Sheet:
    score, factor = choices.score or "mela", 100 if curves.is_scored else 1
    check_choice("score", score, SCORES)
    if not (every := review_lines(curves, score)):
        raise CorefError("without a key, the review's curve begins after ten answers")
    choices.check_lines([*(line.name for line in every), *curves.systems])
    lines = [line for line in every if line.name not in choices.hide]
    named = zip(curves.systems.items(), without_common_start(list(curves.systems)), strict=True)
    levels = [
        EndLabel(short, 100 * scores[score])
        for (name, scores), short in named
        if name not in choices.hide
    ]
    ends = []
    for line in lines:
        label = "A person" if line.name == PERSON else line.label
        ends.append(EndLabel(label, factor * line.points[-1][1], line.colour, True))
    sheet = Sheet(choices.width or "column", choices)
    last = max(line.points[-1][0] for line in every)
    up = f"{METRIC_LABELS[score]} F1" if curves.is_scored else "Mentions changed per answer"
    axes, right = single_axes(sheet, "Answers", up, [*levels, *ends]), 1.02 * max(1, last)
    values = [level.value for level in levels]
    for value in values:
        plot(axes, [0, right], [value] * 2, LEVEL_LINE)
    for line in reversed(lines):
        answers, own = [at for at, _ in line.points], [factor * y for _, y in line.points]
        dashes = [float(length) / 2 for length in line.dashes.split()]
        look: dict[str, Any] = {"colour": line.colour, "weight": 1.4, "dashes": dashes}
        plot(axes, answers, own, look, marker="o", markersize=2.5, markevery=[-1])
        plot(axes, [answers[-1], right], [own[-1]] * 2, {"colour": line.colour, "weight": 0.3})
        values += own
    axes.set_xlim(0, right)
    round_ticks(axes, "x", 5, integer=True)
    if curves.is_scored:
        fit_scores(axes, min(values), max(values))
    else:
        axes.set_ylim(0, 1.05 * max(1, *values))
    draw_labels(sheet, axes, [*levels, *ends])
    remark = "Flat lines are single systems. Each strategy is one run, answered from the key."
    return sheet.finish(
        [remark * curves.is_scored, singletons_note(curves)], review_signature(curves)
    )


def links_csv(resolution: LabelledCorpus) -> str:
    table = plain_table("links", LINK_COLUMNS, resolution.links, signature(singletons="keep"))
    return format_csv([table])
