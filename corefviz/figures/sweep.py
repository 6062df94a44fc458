"""The threshold sweep: each ensemble's score at every threshold, and its peak."""

from itertools import groupby
from typing import Any

from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.methods import F1_SCORES, labels_of, scores_of
from corefviz.experiments.paper_tables import sweep
from corefviz.figures.comparison import sweep_table
from corefviz.figures.drawing.charts import (
    LEVEL_LINE,
    MARKERS,
    fit_scores,
    plot,
    round_ticks,
    single_axes,
)
from corefviz.figures.drawing.chips import Chip, grid
from corefviz.figures.drawing.sheet import Sheet
from corefviz.figures.theme import FAINT, MUTED, PALETTE, SMALL
from corefviz.figures.views import Choices
from corefviz.figures.wording import counted, plain, policy
from corefviz.metrics.scores import METRIC_LABELS
from corefviz.model import check_choice

_SINGLE = "Best single"
_DASHES = ((), (4, 1.7), (1.1, 1.7), (5, 1.7, 1.1, 1.7))


def sweep_lines(runs: Runs) -> list[str]:
    """Their names, as on screen."""
    return [*dict.fromkeys(_name(p.ensemble, p.votes) for p in sweep(runs)), _SINGLE]


def _name(ensemble: str, votes: str) -> str:
    return f"{ensemble}, {votes} votes"


def sweep_figure(runs: Runs, choices: Choices) -> Sheet:
    score = choices.score or "mela"
    check_choice("score", score, F1_SCORES)
    choices.check_lines(sweep_lines(runs))
    points, best = list(sweep(runs)), runs.ranked[0]
    single = 100 * scores_of(runs.singles[best])[score]
    sheet = Sheet(choices.width or "column", choices.font)
    axes = single_axes(sheet, "Threshold", f"{METRIC_LABELS[score]} against gold")
    axes.axvline(0, color=FAINT, linewidth=0.5)
    if _SINGLE not in choices.hide:
        plot(axes, [0, 1], [single] * 2, LEVEL_LINE, transform=axes.get_yaxis_transform())
    legend, scores = [], list[float]()
    for k, ((ensemble, votes), curve) in enumerate(
        groupby(points, lambda p: (p.ensemble, p.votes))
    ):
        if (name := _name(ensemble, votes)) in choices.hide:
            continue
        values = {point.threshold: 100 * point.scores[score] for point in curve}
        peak = max(sorted(values, key=abs), key=values.__getitem__)
        line: dict[str, Any] = {
            **{
                "colour": PALETTE[k % len(PALETTE)],
                "weight": 1.1,
                "dashes": _DASHES[k % len(_DASHES)],
            },
            **{"marker": MARKERS[k % len(MARKERS)], "markersize": 4, "markeredgewidth": 0},
        }
        scores += values.values()
        marked = [list(values).index(peak)]
        plot(axes, list(values), list(values.values()), line, markevery=marked, label=name)
        at_peak = Chip(f"{values[peak]:.1f} at {plain(peak, 3)}", colour=MUTED)
        legend.append([Chip(line=line), Chip(name), at_peak])
    if _SINGLE not in choices.hide:
        name = sheet.type.fit(labels_of(runs)[best], 60, SMALL, is_name=True)
        level = Chip(f"{single:.1f}", colour=MUTED)
        legend.append([Chip(line=LEVEL_LINE), Chip(f"{name} alone"), level])
        scores.append(single)
    fit_scores(axes, min(scores), max(scores))
    axes.margins(x=0.03)
    round_ticks(axes, "x", 8, integer=True)
    grid(sheet, legend)
    scoring = policy(runs.singletons, runs.alignment.rules)
    remarks = [
        f"On {counted(len(runs.documents), 'document')}, {scoring}.",
        "Markers are the peaks, tuned on test; the default threshold is\xa00.",
    ]
    return sheet.finish(remarks, sweep_table(runs).signature)
