"""The agreement matrix: MELA of each system against each other one, and against any key."""

from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import Any

from corefviz.experiments.labels import system_labels
from corefviz.figures.drawing.sheet import LINE, BoxStyle, Sheet
from corefviz.figures.tables.table import SYSTEM, Column, Table, Value, make_rows
from corefviz.figures.theme import ACCENT, BODY, FAINT, MUTED, RULE, SMALL, mix
from corefviz.figures.views import Choices
from corefviz.figures.wording import counted, policy, without_common_start
from corefviz.formats.alignment import AlignedDocument, Alignment
from corefviz.metrics.agreement import pairwise_mela
from corefviz.metrics.scores import signature
from corefviz.model import CorefError, Singletons

UNDEFINED = "n/a"
_NARROWEST_NAMES, _NARROWEST_CELL, _CELL_WITH_DECIMAL, _WIDEST_CELL = 42, 10.6, 18, 60
_BETWEEN, _AFTER_KEY = 1.0, 4
_PALEST, _DARKEST = 0.06, 0.6
_SCALE_WIDTH, _SCALE_STEPS = 90, 10
_EMPTY = BoxStyle(edge=RULE, weight=0.4)


def matrix_table(
    alignment: Alignment,
    documents: Sequence[AlignedDocument],
    order: Sequence[int],
    singletons: Singletons,
    labels: Sequence[str],
    to_key: Mapping[int, float] | None = None,
) -> Table:
    """The columns are numbered like the rows, as names would not fit."""
    between, names = pairwise_mela(documents, order, singletons), alignment.system_names
    heads = system_labels(names, ["key", "system"])
    columns = [SYSTEM, *[Column("Key")] * bool(to_key)]
    columns += [Column(f"({n})", name=heads[k], missing=UNDEFINED) for n, k in enumerate(order, 1)]
    rows, data = list[list[Value]](), []
    for number, a in enumerate(order, 1):
        scores: dict[str, float | None] = {"key": to_key[a]} if to_key else {}
        scores |= {heads[b]: 1.0 if a == b else between.get(frozenset((a, b))) for b in order}
        rows.append([f"({number}) {labels[a]}", *scores.values()])
        data.append({"system": names[a], **scores})
    notes = ["MELA of each pair, on the documents that both have."]
    if any(None in row for row in rows):
        notes.append(f"{UNDEFINED}: they have none, or no mention in any.")
    if to_key:
        notes.append(
            "Systems that agree little have most to offer each other; near copies outvote the rest."
        )
    scope = f"{counted(len(documents), 'document')} with {policy(singletons, alignment.rules)}"
    signed = signature(singletons=singletons, **alignment.signed)
    title, groups = f"Agreement, on {scope}", (make_rows(rows),)
    return Table("agreement", title, tuple(columns), groups, tuple(notes), signed, data=data)


def agreement_figure(table: Table, choices: Choices) -> Sheet:
    names = without_common_start([str(row[0].value).partition(" ")[2] for row in table.rows])
    columns = len(table.columns) - 1
    for width in [choices.width] if choices.width else ["column", "page"]:
        sheet = Sheet(width, choices)
        widest = (sheet.width - _NARROWEST_NAMES - _AFTER_KEY) / columns
        if widest >= _CELL_WITH_DECIMAL:
            break
    if widest < _NARROWEST_CELL:
        raise CorefError(f"{len(names)} systems do not fit the {width} width")
    wanted = (sheet.width - 22 - max(map(sheet.type.width, names))) / columns
    cell = min(widest, _WIDEST_CELL, max(wanted, _CELL_WITH_DECIMAL + 3))
    scores = [[*row.values()][1:] for row in table.data]
    _draw(sheet, names, scores, cell)
    scope = table.title.partition(" on ")[2]
    remarks = [f"MELA of each pair on the documents that both have, out of {scope}."]
    remarks += ["An empty cell has nothing to compare."] * any(None in row for row in scores)
    return sheet.finish(remarks, table.signature)


def _draw(sheet: Sheet, names: list[str], scores: list[list[Any]], cell: float) -> None:
    """A row of `scores` begins with that against the key, if there is one."""
    key = [score for row in scores for score in row[: -len(names)]]
    between = [row[-len(names) :] for row in scores]
    count, is_roomy = len(names), cell >= _CELL_WITH_DECIMAL
    size, height = (BODY if cell > 24 else SMALL), max(LINE, min(17, 0.7 * cell))
    lefts = [sheet.width - (count - k) * cell for k in range(count)]
    key_left = lefts[0] - cell - _AFTER_KEY
    others = [value for a, row in enumerate(between) for value in row[:a] if value is not None]
    low, high = _scale_ends(others + key)

    def write(left: float, middle: float, text: str, size: float, **options: Any) -> None:
        sheet.text(left + (cell + _BETWEEN) / 2, middle, text, size, ha="center", **options)

    def shade(left: float, middle: float, value: float | None) -> None:
        look = _EMPTY if value is None else _shaded((100 * value - low) / (high - low))
        sheet.box(left + _BETWEEN, left + cell, middle, height - _BETWEEN, look)
        if value is not None:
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
    _draw_scale(sheet, low, high)


def _scale_ends(scores: Sequence[float]) -> tuple[int, int]:
    """The tens around them, out of 100, as in app/compare/charts.js."""
    high = max(1, ceil(round(10 * max(scores, default=1), 6)))
    return 10 * min(high - 1, floor(round(10 * min(scores, default=0), 6))), 10 * high


def _shaded(share: float) -> BoxStyle:
    return BoxStyle(mix(ACCENT, _PALEST + (_DARKEST - _PALEST) * share))


def _draw_scale(sheet: Sheet, low: int, high: int) -> None:
    sheet.advance(3)
    middle, step = sheet.advance(LINE), _SCALE_WIDTH / _SCALE_STEPS
    start = sheet.width - sheet.type.width(str(high), SMALL) - 4 - _SCALE_WIDTH
    sheet.text(start - 3, middle, f"MELA {low}", SMALL, ha="right")
    for k in range(_SCALE_STEPS):
        look = _shaded(k / (_SCALE_STEPS - 1))
        sheet.box(start + k * step, start + (k + 1) * step, middle, 6, look, (False, False))
    sheet.text(sheet.width, middle, str(high), SMALL, ha="right")
