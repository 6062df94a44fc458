"""Table 1 of Laws et al. (2012), ready to typeset."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from corefviz.active.settings import as_budgets, series_label
from corefviz.active.trace import SCORE_LABELS
from corefviz.experiments.curves import Curves
from corefviz.experiments.table_one import (
    check_budgets,
    default_budgets,
    describe_runs,
    sign_test_note,
    table_one,
)
from corefviz.figures.table import Cell, Column, Row, Table, Value, make_rows, with_best
from corefviz.metrics.scores import signature
from corefviz.model import listed


def curves_signature(curves: Curves) -> str:
    """Curves from elsewhere may have none of their own."""
    return " ".join(curves.signature.split()) or signature()


def budgets_table(curves: Curves, at: Sequence[int]) -> Table:
    budgets = sorted(as_budgets(at) or default_budgets(curves.rounds, ()))
    check_budgets(budgets, curves.rounds)
    cells = table_one(curves.rounds, budgets)
    has_runs, has_p = len({cell.runs for cell in cells}) > 1, any(c.is_tested for c in cells)
    columns = (
        *(Column("Strategy", "text"), Column("Links", "count")),
        *[Column("Runs", "count")] * has_runs,
        *map(Column, SCORE_LABELS.values()),
        *[Column("p", "p")] * has_p,
    )
    groups: dict[int, list[list[Cell | Value]]] = defaultdict(list)
    for (name, links), own in groupby(cells, lambda cell: (cell.strategy, cell.links)):
        *_, mean = row = list(own)
        scores = (Cell(cell.f1, mark="†" * cell.significant) for cell in row)
        runs, p = [mean.runs] * has_runs, [mean.p if mean.is_tested else None] * has_p
        groups[links].append([series_label(name, mean.learner), links, *runs, *scores, *p])
    series_count = len({one.strategy for one in curves.rounds})

    def rows_at(links: int) -> tuple[Row, ...]:
        rows = make_rows(groups[links])
        return with_best(rows, columns) if len(rows) == series_count else rows

    notes = (
        describe_runs(cell.runs for cell in cells),
        sign_test_note(cells),
        *["The last column has p for Mean."] * has_p,
        *_gaps([links for links in budgets if len(groups[links]) < series_count]),
        *(() if at else _beyond(curves, budgets[-1])),
    )
    title, rows = "Active learning, after Laws et al. (2012)", tuple(map(rows_at, budgets))
    return Table("learning", title, columns, rows, notes, curves_signature(curves))


def _gaps(budgets: Sequence[int]) -> Iterator[str]:
    if budgets:
        links = listed([f"{each:,}" for each in budgets])
        yield f"Not every strategy was scored at {links} links, so no score there is marked best."


def _beyond(curves: Curves, last: int) -> Iterator[str]:
    if any(one.links > last for one in curves.rounds):
        yield f"The table ends at {last:,} links, the last point that every strategy has."
