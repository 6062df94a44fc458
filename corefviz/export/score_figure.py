"""The ensemble's score after each merge, beside the single systems."""

from itertools import compress
from typing import Any

from matplotlib.ticker import MaxNLocator

from corefviz.export.charts import LEVEL_LINE, EndLabel, draw_labels, fit_scores, plot, single_axes
from corefviz.export.chips import Chip, flow
from corefviz.export.choices import ENSEMBLE_LINE, Choices
from corefviz.export.printing import PrintFigure
from corefviz.export.sheet import Sheet
from corefviz.figures.replay import Replay
from corefviz.figures.score_curve import score_table
from corefviz.figures.theme import ACCENT, CLEAN_UP
from corefviz.figures.wording import without_common_start
from corefviz.model import CorefError

_MADE = {"colour": ACCENT, "weight": 1.5}
_BEYOND = {"colour": ACCENT, "weight": 0.9, "dashes": (0.8, 1.4)}
_RESULT: dict[str, Any] = {
    "colour": CLEAN_UP,
    "weight": 0,
    "marker": "D",
    "markersize": 4,
    "markeredgewidth": 0,
}


def score_figure(replay: Replay, choices: Choices) -> PrintFigure:
    if replay.key is None:
        raise CorefError(f"the key has no document named {replay.text.label}")
    choices.check_lines([ENSEMBLE_LINE, *replay.letters])
    table = score_table(replay.trace, replay.key)
    table["mela"] *= 100
    own = dict(iter(table[~table["is_system"]].groupby("series")))
    systems = table[table["is_system"]].drop_duplicates("series")
    named = map(EndLabel, without_common_start(list(systems["series"])), systems["mela"])
    shown = [letter not in choices.hide for letter in replay.letters]
    levels, scores = list(compress(named, shown)), list(compress(systems["mela"], shown))
    has_ensemble = ENSEMBLE_LINE not in choices.hide
    made, beyond = own["ensemble"], own.get("past the threshold")
    at_cut, result = made["mela"].iloc[-1], own["after clean-up"]["mela"].iloc[0]
    labels = levels + [EndLabel("Ensemble", result, CLEAN_UP, True)] * has_ensemble
    sheet, last = Sheet(choices.width or "column", choices.font), max(1, len(replay.trace.merges))
    axes = single_axes(sheet, "Merges", "MELA against gold", labels)
    for level in scores:
        plot(axes, [0, 1.03 * last], [level] * 2, LEVEL_LINE)
    legend = [[Chip(line=_MADE), Chip("merging")]]
    if has_ensemble:
        if beyond is not None:
            plot(axes, beyond["merges"], beyond["mela"], _BEYOND)
            legend.append([Chip(line=_BEYOND), Chip("past the threshold")])
        plot(axes, made["merges"], made["mela"], _MADE, solid_capstyle="round")
        plot(axes, [replay.cut] * 2, [at_cut, result], _RESULT | {"weight": 1}, markevery=[1])
        plot(axes, [replay.cut, 1.03 * last], [result] * 2, {"colour": CLEAN_UP, "weight": 0.4})
        scores += list(table[~table["is_system"]]["mela"])
    axes.set_xlim(0, 1.03 * last)
    axes.xaxis.set_major_locator(
        MaxNLocator(8 if sheet.is_wide else 4, integer=True, steps=[1, 2, 5, 10])
    )
    axes.xaxis.set_major_formatter("{x:,.0f}")
    fit_scores(axes, min(scores), max(scores))
    draw_labels(sheet, axes, labels)
    if has_ensemble:
        flow(sheet, [*legend, [Chip(line=_RESULT), Chip("after clean-up")]])
    return sheet.finish(replay.remarks(), replay.trace.settings.signature())
