"""Table 1 of Laws et al. (2012), ready to typeset."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from corefviz.active.settings import series_label
from corefviz.active.trace import SCORE_LABELS
from corefviz.api.learning import learning_table
from corefviz.experiments.curves import Curves, curves_frame
from corefviz.experiments.table_one import sign_test_note
from corefviz.figures.table import Cell, Column, Table, Value, make_rows, with_best
from corefviz.metrics.scores import signature


def curves_signature(curves: Curves) -> str:
    """Curves from elsewhere may have none of their own."""
    return " ".join(curves.signature.split()) or signature()


def describe_runs(counts: Iterable[int]) -> str:
    fewest, *_, most = sorted(2 * list(counts))
    runs = f"means of {fewest}{f' to {most}' * (most > fewest)} runs" if most > 1 else "one run"
    return f"F1 on the test documents, singletons kept; {runs}."


def budgets_table(curves: Curves, at: Sequence[int]) -> Table:
    cells = learning_table(curves_frame(curves.rounds, ""), at=at or None).reset_index()
    labels = dict(
        zip(cells["strategy"], map(series_label, cells["strategy"], cells["learner"]), strict=True)
    )
    columns = (
        *(Column("Strategy", "text"), Column("Links", "count")),
        *map(Column, SCORE_LABELS.values()),
        Column("p", "p"),
    )
    groups: dict[int, list[list[Cell | Value]]] = defaultdict(list)
    for _, row in cells.groupby(["links", "strategy"], sort=False):
        links, marks = int(row["links"].iloc[0]), ("†" * each for each in row["significant"])
        scores = (Cell(f1, mark=mark) for f1, mark in zip(row["f1"], marks, strict=True))
        p = None if row["p"].isna().iloc[-1] else float(row["p"].iloc[-1])
        groups[links].append([labels[row["strategy"].iloc[0]], links, *scores, p])
    baseline = next(iter(cells["baseline"].dropna()), None)
    test = sign_test_note(baseline and f"“{labels[baseline]}”", max(cells["runs"]))
    rows = tuple(with_best(make_rows(groups[links]), columns) for links in sorted(groups))
    has_gaps = any(len(group) < len({one.strategy for one in curves.rounds}) for group in rows)
    gaps = ["A strategy that was not scored at a budget has no row there."] * has_gaps
    of_mean = ["The last column has p for Mean."] * bool(baseline)
    notes = describe_runs(cells["runs"]), test, *of_mean, *gaps
    title = "Active learning, after Laws et al. (2012)"
    return Table("learning", title, columns, rows, notes, curves_signature(curves))
