"""Scores by threshold: the table that the sweep is drawn from, on screen and in print."""

from itertools import groupby

from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.paper_tables import sweep
from corefviz.figures.comparison_tables import SCORE_HEADS, table_of
from corefviz.figures.table import Column, Table, make_rows, with_best


def sweep_table(runs: Runs) -> Table:
    """A group of rows is one curve, and its best cells are the peaks."""
    columns = (
        *(Column("Ensemble", "text"), Column("Votes", "text"), Column("Threshold", "number")),
        *map(Column, SCORE_HEADS.values()),
    )
    curves = (
        make_rows(
            (p.ensemble, p.votes, p.threshold, *map(p.scores.get, SCORE_HEADS)) for p in curve
        )
        for _, curve in groupby(sweep(runs), lambda point: (point.ensemble, point.votes))
    )
    notes = [
        "Merging goes on while the best total is above the threshold.",
        "A peak is tuned on test, so it promises more than new documents will give.",
    ]
    groups = (with_best(rows, columns) for rows in curves)
    return table_of(runs, "sweep", "Threshold sweep", columns, groups, notes)
