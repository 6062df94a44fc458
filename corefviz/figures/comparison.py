"""The tables of a comparison: the methods, and the experiments of Uryupina and Moschitti (2017)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from corefviz.ensemble.registry import METHODS
from corefviz.experiments import ensemble_plan as plan
from corefviz.experiments.comparison import ORACLE, VOTING, EnsembleResults, labels_of
from corefviz.experiments.ensemble_plan import Recipe, Systems, size_label
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.results import Entry
from corefviz.experiments.tuning import (
    ALL_SCORES,
    DEFAULT_THRESHOLD,
    Response,
    at_threshold,
    at_thresholds,
    best_threshold,
    held_out_thresholds,
    mela_of,
    oracle,
    scores_of,
)
from corefviz.figures.agreement import matrix_table
from corefviz.figures.results_section import (
    GAIN_COLUMNS,
    HELD_OUT,
    gain_cells,
    scored_table,
    significance_notes,
)
from corefviz.figures.tables.table import (
    SYSTEM,
    Column,
    Table,
    Value,
    grouped,
    make_rows,
    metric_column,
    system_column,
    with_best,
)
from corefviz.figures.views import in_order
from corefviz.metrics.scores import F1_SCORES, METRIC_LABELS

_SOURCE = "Uryupina and Moschitti (2017)"
_METHOD = f"Collaborative partitioning, after {_SOURCE}"
_RANKED = "The systems are ranked on these same documents."
_ORACLE = "The oracle looks at the key to pick the best system for each document."
_BEST_SINGLE = "Best single system"
_THRESHOLD = Column("Threshold", "number")

Record = dict[str, Any]
"""A row of an experiment: its group, its system or ensemble, and its scores."""


def methods_table(results: EnsembleResults) -> Table:
    best, entries = results.best, results.entries
    tested = results.gains(best, "mela")
    gains = [None, *tested, results.gain(entries[-1], best, "mela")]
    columns = (SYSTEM, *map(metric_column, F1_SCORES), *GAIN_COLUMNS)
    *usable, bound = make_rows(
        (entry.label, *(results.score(entry, m).f1 for m in F1_SCORES), *gain_cells(gain))
        for entry, gain in zip(entries, gains, strict=True)
    )
    notes = (
        f"Gain is in MELA over {best.label}, the best single system on these documents.",
        *significance_notes(results, [gain.entry.kind for gain in tested]),
        HELD_OUT,
        _ORACLE,
        *results.notes,
    )
    # The oracle cannot be used, and so is never the best.
    groups = grouped((*with_best(usable, columns), bound), (entry.kind for entry in entries))
    table = scored_table(results, "methods", "Systems and ensembles", columns, groups, notes)
    return replace(table, signature=results.seeded_signature)


def documents_table(results: EnsembleResults, entry: Entry, sort: str | None = None) -> Table:
    """An ensemble against the best single system."""
    pair = results.best, entry
    columns = (
        Column("Document", "text"),
        *(system_column(each.label) for each in pair),
        GAIN_COLUMNS[0],
        _THRESHOLD,
    )
    rows = make_rows(
        (label, theirs, ours, ours - theirs, threshold)
        for label, theirs, ours, threshold in zip(
            results.runs.labels, *map(results.document_scores, pair), entry.thresholds, strict=True
        )
    )
    notes = ["The overall score sums the counts of all documents, so it is not the mean of these."]
    ordered = tuple(in_order(rows, sort)) if sort else rows
    return scored_table(results, "documents", "MELA by document", columns, [ordered], notes)


def similarity_table(runs: Runs) -> Table:
    """Tables 3 and 8. The ensembles of all systems stand beside the best system only."""
    top, records = runs.ranked[: plan.TIER], []
    for systems in dict.fromkeys([top, runs.ranked]):
        group = size_label(systems, runs.ranked)
        records += _singles(runs, group, top if systems == top else top[:1])
        records += [_votes(runs, group, Recipe(systems, metric=m)) for m in plan.SIMILARITIES]
    note = f"{_METHOD}, with equal votes and threshold 0."
    return _experiment(runs, "similarity", "Ensembles by metric", records, F1_SCORES, [note])


def tiers_table(runs: Runs) -> Table:
    """Tables 4 and 5. The paper gives MUC's recall and precision wherever MUC votes."""
    records = []
    for number, tier in enumerate(plan.tiers(runs.ranked), 1):
        group = f"Tier {number}"
        records += _singles(runs, group, tier)
        records += [_votes(runs, group, Recipe(tier, metric=m)) for m in plan.TIER_VOTES]
    note = (
        f"{_METHOD}, with threshold 0. A tier has three systems; two left "
        "over make a tier, and one joins the last."
    )
    return _experiment(runs, "tiers", "Ensembles by tier", records, ALL_SCORES, [note])


def sizes_table(runs: Runs) -> Table:
    """Table 6."""
    default, held_out, on_test = "Default threshold", "Tuned, held out", "Tuned on test"
    has_folds = len(runs.documents) > 1
    records = [each | {"thresholds": ()} for each in _singles(runs, _BEST_SINGLE, runs.ranked[:1])]
    for group in (default, held_out, on_test) if has_folds else (default, on_test):
        for top in plan.tops(runs.ranked):
            sweeps = runs.sweeps(Recipe(top, metric=plan.SIZE_VOTES))
            if group == held_out:
                chosen = held_out_thresholds(sweeps, runs.folds)
            else:
                one = best_threshold(sweeps) if group == on_test else DEFAULT_THRESHOLD
                chosen = [one] * len(sweeps)
            record = _record(group, size_label(top, runs.ranked), at_thresholds(sweeps, chosen))
            records.append(record | {"thresholds": tuple(sorted(set(chosen)))})
    notes = [
        f"{_METHOD}, with MUC votes. Thresholds are tuned for MELA.",
        "Held out, each document takes the best threshold of the other folds."
        if has_folds
        else "Held-out tuning is left out: it needs a second document.",
        "Tuned on test sees the documents that it is scored on, as in that work.",
    ]
    return _experiment(runs, "sizes", "Ensembles by size", records, ALL_SCORES, notes)


def oracle_table(runs: Runs) -> Table:
    """Table 7."""
    ranked = runs.ranked
    records = _singles(runs, _BEST_SINGLE, ranked[:1])
    for top in plan.tops(ranked):
        picked = oracle([runs.singles[k] for k in top])
        records.append(_record(ORACLE, size_label(top, ranked), picked))
    merged = Recipe(ranked[: plan.TIER]), Recipe(ranked), Recipe(ranked, "learned")
    for recipe in dict.fromkeys(merged):
        if recipe not in runs.refusals:
            group, name = METHODS[recipe.method].label, size_label(recipe.systems, ranked)
            records.append(_record(group, name, at_threshold(runs.sweeps(recipe))))
    notes = [_ORACLE, f"Equal votes are by MELA, after {_SOURCE}."]
    subject = "Picking against merging"
    return _experiment(runs, "oracle", subject, records, F1_SCORES, notes, has_one_best=True)


def agreement_table(runs: Runs) -> Table:
    """Table 1. The systems need only have been ranked."""
    to_key = {k: mela_of(runs.singles[k]) for k in runs.ranked}
    return matrix_table(
        runs.alignment, runs.documents, runs.ranked, runs.singletons, labels_of(runs), to_key
    )


EXPERIMENTS = {
    "similarity": similarity_table,
    "tiers": tiers_table,
    "sizes": sizes_table,
    "oracle": oracle_table,
}


def experiment_tables(runs: Runs) -> list[Table]:
    return [agreement_table(runs), *(make(runs) for make in EXPERIMENTS.values())]


def _record(group: str, name: str, responses: Sequence[Response]) -> Record:
    return {"group": group, "name": name, **scores_of(responses)}


def _singles(runs: Runs, group: str, systems: Systems) -> list[Record]:
    return [_record(group, labels_of(runs)[k], runs.singles[k]) for k in systems]


def _votes(runs: Runs, group: str, recipe: Recipe) -> Record:
    name = VOTING.format(METRIC_LABELS[recipe.metric])
    return _record(group, name, at_threshold(runs.sweeps(recipe)))


def _experiment(
    runs: Runs,
    name: str,
    subject: str,
    records: Sequence[Record],
    scores: Sequence[str],
    notes: Iterable[str],
    has_one_best: bool = False,
) -> Table:
    columns = [Column("Group", "text"), SYSTEM, *map(metric_column, scores)]
    cells = [[own[field] for field in ("group", "name", *scores)] for own in records]
    if "thresholds" in records[0]:
        columns.append(_THRESHOLD)
        cells = [[*row, _span(own["thresholds"])] for row, own in zip(cells, records, strict=True)]
    rows, keys = make_rows(cells), [record["group"] for record in records]
    if has_one_best:
        groups, notes = grouped(with_best(rows, columns), keys), [*notes, _RANKED]
    else:
        groups = tuple(with_best(g, columns) if len(g) > 1 else g for g in grouped(rows, keys))
        notes = [*notes, _RANKED, "Each group has its own best."]
    return replace(scored_table(runs, name, subject, columns, groups, notes), data=records)


def _span(thresholds: Sequence[float]) -> Value:
    if len(thresholds) > 1:
        return f"{thresholds[0]:g} to {thresholds[-1]:g}".replace("-", "−")
    return thresholds[0] if thresholds else None
