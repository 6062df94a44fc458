"""The threshold sweep: each ensemble's score at every threshold, and its peak."""

from corefviz.experiments.comparison import labels_of
from corefviz.experiments.ensemble_plan import Recipe, size_label, swept_recipes
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.tuning import ALL_SCORES, at_threshold, scores_of
from corefviz.figures.drawing.charts import (
    LEVEL_LINE,
    fit_scores,
    plot,
    round_ticks,
    series_marker,
    single_axes,
)
from corefviz.figures.drawing.chips import Chip, grid
from corefviz.figures.drawing.sheet import Sheet
from corefviz.figures.results_section import scored_table
from corefviz.figures.tables.table import Column, Table, make_rows, metric_column, with_best
from corefviz.figures.theme import FAINT, MUTED, SMALL
from corefviz.figures.views import Choices
from corefviz.figures.wording import counted, plain, policy
from corefviz.metrics.scores import F1_SCORES, METRIC_LABELS
from corefviz.model import check_choice

_SINGLE = "Best single"
_DASHES = ((), (4, 1.7), (1.1, 1.7), (5, 1.7, 1.1, 1.7))


def sweep_table(runs: Runs) -> Table:
    """A group of rows is one curve, and its best cells are the peaks.

    The curves are those of the ensembles of the paper's Table 6, and then that of equal votes.
    """
    columns = (
        *(Column("Ensemble", "text"), Column("Votes", "text"), Column("Threshold", "number")),
        *map(metric_column, ALL_SCORES),
    )
    groups = []
    for recipe, names in _curves(runs).items():
        sweeps = runs.sweeps(recipe)
        scores = {at: scores_of(at_threshold(sweeps, at)) for at in sweeps[0]}
        rows = make_rows([*names, at, *own.values()] for at, own in scores.items())
        groups.append(with_best(rows, columns))
    notes = [
        "Merging goes on while the best total is above the threshold.",
        "A peak is tuned on test, so it promises more than new documents will give.",
    ]
    return scored_table(runs, "sweep", "Threshold sweep", columns, groups, notes)


def sweep_lines(runs: Runs) -> list[str]:
    """Their names, as on screen."""
    return [*(f"{size}, {votes} votes" for size, votes in _curves(runs).values()), _SINGLE]


def _curves(runs: Runs) -> dict[Recipe, tuple[str, str]]:
    """The labels of each ensemble's size and votes."""
    return {
        recipe: (size_label(recipe.systems, runs.ranked), METRIC_LABELS[recipe.metric])
        for recipe in swept_recipes(runs.ranked)
    }


def sweep_figure(runs: Runs, choices: Choices) -> Sheet:
    score = choices.score or "mela"
    check_choice("score", score, F1_SCORES)
    choices.check_lines(names := sweep_lines(runs))
    table, best = sweep_table(runs), runs.ranked[0]
    across, up = map(table.names.index, ("threshold", score))
    single = 100 * scores_of(runs.singles[best])[score]
    sheet = Sheet(choices.width or "column", choices)
    axes = single_axes(sheet, "Threshold", f"{METRIC_LABELS[score]} against gold")
    axes.axvline(0, color=FAINT, linewidth=0.5)
    if _SINGLE not in choices.hide:
        plot(axes, [0, 1], [single] * 2, LEVEL_LINE, transform=axes.get_yaxis_transform())
    legend, scores = [], list[float]()
    for k, (name, rows) in enumerate(zip(names, table.groups, strict=False)):
        if name in choices.hide:
            continue
        values = {row[across].number: 100 * row[up].number for row in rows}
        peak = max(sorted(values, key=abs), key=values.__getitem__)
        line = series_marker(k) | {"weight": 1.1, "dashes": _DASHES[k % len(_DASHES)]}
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
    return sheet.finish(remarks, table.signature)
