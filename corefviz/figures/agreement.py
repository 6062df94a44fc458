"""The agreement matrix: MELA of each system against the key, and against each other one."""

from dataclasses import replace
from typing import Any

from corefviz.experiments.comparison import labels_of
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.labels import system_labels
from corefviz.experiments.tuning import mela_of
from corefviz.figures.drawing.sheet import LINE, BoxStyle, Sheet
from corefviz.figures.results_section import scored_table
from corefviz.figures.tables.table import SYSTEM, Column, Table, Value, make_rows
from corefviz.figures.theme import ACCENT, BODY, FAINT, MUTED, SMALL, mix
from corefviz.figures.views import Choices
from corefviz.figures.wording import counted, policy, without_common_start
from corefviz.metrics.scores import score_counts
from corefviz.model import CorefError

_NARROWEST_NAMES, _NARROWEST_CELL, _CELL_WITH_DECIMAL, _WIDEST_CELL = 42, 10.6, 18, 60
_BETWEEN, _AFTER_KEY = 1.0, 4
_PALEST, _DARKEST = 0.06, 0.6


def agreement_table(runs: Runs) -> Table:
    """The paper's Table 1. The columns are numbered like the rows, as names would not fit."""

    def between(a: int, b: int) -> float:
        if a == b:
            return 1.0
        return score_counts([pairs[frozenset((a, b))] for pairs in runs.pairs], "mela").f1

    labels, heads = labels_of(runs), system_labels(runs.names, ["key", "system"])
    columns = [SYSTEM, *[Column("Key")] * runs.has_key]
    columns += [Column(f"({number})", name=heads[k]) for number, k in enumerate(runs.ranked, 1)]
    rows, data = list[list[Value]](), []
    for number, a in enumerate(runs.ranked, 1):
        scores = {"key": mela_of(runs.singles[a])} if runs.has_key else {}
        scores |= {heads[b]: between(a, b) for b in runs.ranked}
        rows.append([f"({number}) {labels[a]}", *scores.values()])
        data.append({"system": runs.names[a], **scores})
    notes = [
        "MELA of each system against each other one.",
        "Systems that agree little have most to offer each other; near copies outvote the rest.",
    ]
    table = scored_table(runs, "agreement", "Agreement", columns, [make_rows(rows)], notes)
    return replace(table, data=data)


def agreement_figure(runs: Runs, choices: Choices) -> Sheet:
    table = agreement_table(runs)
    names = without_common_start([labels_of(runs)[k] for k in runs.ranked])
    columns = len(table.columns) - 1
    for width in [choices.width] if choices.width else ["column", "page"]:
        sheet = Sheet(width, choices.font)
        widest = (sheet.width - _NARROWEST_NAMES - _AFTER_KEY) / columns
        if widest >= _CELL_WITH_DECIMAL:
            break
    if widest < _NARROWEST_CELL:
        raise CorefError(f"{len(names)} systems do not fit the {width} width")
    wanted = (sheet.width - 22 - max(map(sheet.type.width, names))) / columns
    cell = min(widest, _WIDEST_CELL, max(wanted, _CELL_WITH_DECIMAL + 3))
    _draw(sheet, names, [[*row.values()][1:] for row in table.data], cell)
    scoring = policy(runs.singletons, runs.alignment.rules)
    scope = f"{counted(len(runs.documents), 'document')}, {scoring}"
    remarks = [f"MELA of each system against each other one, on {scope}.", "Darker is higher."]
    return sheet.finish(remarks, table.signature)


def _draw(sheet: Sheet, names: list[str], scores: list[list[float]], cell: float) -> None:
    """A row of `scores` begins with that against the key, if there is one."""
    key = [score for row in scores for score in row[: -len(names)]]
    between = [row[-len(names) :] for row in scores]
    count, is_roomy = len(names), cell >= _CELL_WITH_DECIMAL
    size, height = (BODY if cell > 24 else SMALL), max(LINE, min(17, 0.7 * cell))
    lefts = [sheet.width - (count - k) * cell for k in range(count)]
    key_left = lefts[0] - cell - _AFTER_KEY
    others = [value for a, row in enumerate(between) for value in row[:a]]
    low, high = (pick(others + key) for pick in (min, max))

    def write(left: float, middle: float, text: str, size: float, **options: Any) -> None:
        sheet.text(left + (cell + _BETWEEN) / 2, middle, text, size, ha="center", **options)

    def shade(left: float, middle: float, value: float) -> None:
        share = _PALEST + (_DARKEST - _PALEST) * (value - low) / (high - low or 1)
        look = BoxStyle(mix(ACCENT, share))
        sheet.box(left + _BETWEEN, left + cell, middle, height - _BETWEEN, look)
        write(left, middle, f"{100 * value:.1f}" if is_roomy else f"{100 * value:.0f}", size)

    middle = sheet.advance(LINE)
    heads = [(key_left, "Key")] * bool(key) + [(x, str(k)) for k, x in enumerate(lefts, 1)]
    for left, head in heads:
        write(left, middle, head, SMALL, bold=True)
    indent = sheet.type.width(str(count), SMALL, True)
    for row, name in enumerate(names):
        middle = sheet.advance(height)
        sheet.text(indent, middle, str(row + 1), SMALL, True, color=MUTED, ha="right")
        room = heads[0][0] - indent - 6
        sheet.text(indent + 4, middle, sheet.type.fit(name, room, size, is_name=True), size)
        if key:
            shade(key_left, middle, key[row])
        for column, left in enumerate(lefts):
            if column == row:
                write(left, middle, "–", size, color=FAINT)
            else:
                shade(left, middle, between[row][column])
