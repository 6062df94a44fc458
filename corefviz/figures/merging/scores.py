"""The ensemble's score beside the single systems: after each merge, and on a whole corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.evaluation import mela, score_curve
from corefviz.ensemble.trace import Trace
from corefviz.experiments.labels import system_labels
from corefviz.figures.drawing.charts import (
    LEVEL_LINE,
    EndLabel,
    draw_labels,
    fit_scores,
    marker,
    plot,
    round_ticks,
    single_axes,
)
from corefviz.figures.drawing.chips import Chip, flow
from corefviz.figures.drawing.sheet import Sheet
from corefviz.figures.merging.replay import Replay
from corefviz.figures.tables.table import SYSTEM, Table, make_rows, metric_column, with_best
from corefviz.figures.theme import ACCENT, CLEAN_UP
from corefviz.figures.views import ENSEMBLE_LINE, Choices
from corefviz.figures.wording import describe_settings, without_common_start
from corefviz.formats.alignment import AlignedDocument
from corefviz.metrics.scores import MELA_PARTS, score_corpus
from corefviz.model import CorefError, Partition

_SCORES = (*MELA_PARTS, "lea", "mela")
ENSEMBLE_LINES = ("ensemble", "past the threshold", "after clean-up")
_MADE = {"colour": ACCENT, "weight": 1.5}
_BEYOND = {"colour": ACCENT, "weight": 0.9, "dashes": (0.8, 1.4)}
_RESULT = marker(CLEAN_UP, "D")


@dataclass(frozen=True)
class ScoreCurve:
    """MELA out of 100. The curves go by the number of merges."""

    systems: dict[str, float]
    made: dict[int, float]
    beyond: dict[int, float]
    """Past the threshold; empty if every merge is made."""
    cut: int
    result: float
    """After the clean-up."""

    @classmethod
    def of(cls, trace: Trace, key: Partition) -> "ScoreCurve":
        outcome, singletons = trace.outcome(), trace.settings.singletons
        cut, curve = outcome.merges, score_curve(trace, key).items()
        named = zip(system_labels(trace.system_names, ENSEMBLE_LINES), trace.systems, strict=True)
        return cls(
            {name: 100 * mela(key, system, singletons) for name, system in named},
            {step: 100 * score for step, score in curve if step <= cut},
            {step: 100 * score for step, score in curve if cut <= step and cut < len(trace.merges)},
            cut,
            100 * mela(key, outcome.entities, singletons),
        )


def score_figure(replay: Replay, choices: Choices) -> Sheet:
    if replay.key is None:
        raise CorefError(f"the key has no document named {replay.text.label}")
    choices.check_lines([ENSEMBLE_LINE, *replay.letters])
    curve = ScoreCurve.of(replay.trace, replay.key)
    named = map(EndLabel, without_common_start(list(curve.systems)), curve.systems.values())
    levels = list(compress(named, (letter not in choices.hide for letter in replay.letters)))
    scores, has_ensemble = [level.value for level in levels], ENSEMBLE_LINE not in choices.hide
    at_cut, result = [*curve.made.values()][-1], curve.result
    labels = levels + [EndLabel("Ensemble", result, CLEAN_UP, True)] * has_ensemble
    sheet, last = Sheet(choices.width or "column", choices), max(1, len(replay.trace.merges))
    axes = single_axes(sheet, "Merges", "MELA against gold", labels)
    for level in scores:
        plot(axes, [0, 1.03 * last], [level] * 2, LEVEL_LINE)
    legend = [[Chip(line=_MADE), Chip("merging")]]
    if has_ensemble:
        if curve.beyond:
            plot(axes, list(curve.beyond), list(curve.beyond.values()), _BEYOND)
            legend.append([Chip(line=_BEYOND), Chip("past the threshold")])
        plot(axes, list(curve.made), list(curve.made.values()), _MADE, solid_capstyle="round")
        plot(axes, [replay.cut] * 2, [at_cut, result], _RESULT | {"weight": 1}, markevery=[1])
        plot(axes, [replay.cut, 1.03 * last], [result] * 2, {"colour": CLEAN_UP, "weight": 0.4})
        scores += [*curve.made.values(), *curve.beyond.values(), result]
    axes.set_xlim(0, 1.03 * last)
    round_ticks(axes, "x", 8 if sheet.is_wide else 4, integer=True)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    fit_scores(axes, min(scores), max(scores))
    draw_labels(sheet, axes, labels)
    if has_ensemble:
        flow(sheet, [*legend, [Chip(line=_RESULT), Chip("after clean-up")]])
    return sheet.finish(replay.remarks(), replay.trace.settings.signature())


def scores_table(
    ensemble: Ensemble, systems: Sequence[int], documents: Sequence[AlignedDocument]
) -> Table:
    """`systems` are the ensemble's, by their place in the documents."""
    keyed = [(document, document.key) for document in documents if document.key is not None]
    if not keyed:
        raise CorefError(f"the key has no document named {documents[0].text.label}")
    responses = [[document.systems[k] for document, _ in keyed] for k in systems]
    responses.append([ensemble.outcome(document).entities for document, _ in keyed])
    settings, keys = ensemble.settings, [key for _, key in keyed]
    scores = (
        score_corpus(zip(keys, response, strict=True), settings.singletons, _SCORES).values()
        for response in responses
    )
    columns = (SYSTEM, *map(metric_column, _SCORES))
    named = zip([*system_labels(ensemble.names, ["Ensemble"]), "Ensemble"], scores, strict=True)
    rows = with_best(make_rows([name, *(s.f1 for s in own)] for name, own in named), columns)
    scope = f"{len(keyed):,} documents" if len(keyed) > 1 else f"“{keyed[0][0].text.label}”"
    groups, notes = (rows[:-1], rows[-1:]), (describe_settings(settings),)
    return Table("scores", f"F1 on {scope}", columns, groups, notes, settings.signature())
