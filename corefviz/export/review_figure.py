"""A review's score by answers beside the single systems, or without a key what still changes."""

from typing import Any

from matplotlib.ticker import MaxNLocator

from corefviz.annotation.review.points import PERSON, SCORES, ReviewCurves
from corefviz.export.charts import LEVEL_LINE, EndLabel, draw_labels, fit_scores, plot, single_axes
from corefviz.export.choices import Choices
from corefviz.export.printing import PrintFigure
from corefviz.export.sheet import Sheet
from corefviz.figures.review_curves import review_lines, review_signature, singletons_note
from corefviz.figures.wording import without_common_start
from corefviz.metrics.scores import METRIC_LABELS
from corefviz.model import CorefError, check_choice


def review_figure(curves: ReviewCurves, choices: Choices) -> PrintFigure:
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
    ends = [
        EndLabel(
            "A person" if line.name == PERSON else line.label,
            factor * line.points[-1][1],
            line.colour,
            True,
        )
        for line in lines
    ]
    sheet, last = (
        Sheet(choices.width or "column", choices.font),
        max(line.points[-1][0] for line in every),
    )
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
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    if curves.is_scored:
        fit_scores(axes, min(values), max(values))
    else:
        axes.set_ylim(0, 1.05 * max(1, *values))
    draw_labels(sheet, axes, [*levels, *ends])
    remark = "Flat lines are single systems. Each strategy is one run, answered from the key."
    return sheet.finish(
        [remark * curves.is_scored, singletons_note(curves)], review_signature(curves)
    )
