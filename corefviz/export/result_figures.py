"""Gains with their intervals, breakdowns and errors. Each is drawn from its table."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from corefviz.export.charts import BOTTOM_MARGIN, MARKERS
from corefviz.export.chips import Chip, grid
from corefviz.export.choices import Choices
from corefviz.export.printing import BODY, SMALL, PrintFigure
from corefviz.export.sheet import LINE, Sheet, line_options
from corefviz.figures.table import Cell, Row, Table
from corefviz.figures.theme import ACCENT, FAINT, INK, MUTED, PALETTE, PAPER, RULE

_GROUP_GAP, _GAP = 4, 5
_WIDEST_NAME = 0.36


def gains_figure(table: Table, choices: Choices) -> PrintFigure:
    sheet = Sheet(choices.width or "column", choices.font)
    place = next(k for k, column in enumerate(table.columns) if column.style == "gain")
    texts = [table.texts(row)[place] or "baseline" for row in table.rows]
    right = sheet.width - max(sheet.type.width(text, SMALL) for text in texts) - _GAP
    axes, middles = _beside_names(sheet, table.groups, right)
    axes.axvline(0, color=MUTED, linewidth=0.6)
    for row, text, middle in zip(table.rows, texts, middles, strict=True):
        gain, low, high = (100 * _number(cell) for cell in row[place : place + 3])
        colour = MUTED if row[place].value is None else ACCENT
        if row[place + 1].value is not None:
            axes.plot([low, high], [middle] * 2, **line_options(colour, 1.1))
        face = colour if row[place].mark else PAPER
        axes.plot(gain, middle, "o", color=colour, markerfacecolor=face, markersize=4, mew=0.9)
        sheet.text(sheet.width, middle, text, SMALL, bool(row[place].mark), ha="right")
    axes.margins(x=0.05)
    axes.set_xlabel(
        f"Gain in {table.columns[place - 1].label}", fontproperties=sheet.type.font(BODY)
    )
    sheet.advance(BOTTOM_MARGIN)
    key = "Bars are 95% bootstrap intervals, and filled points have Holm p\xa0<\xa00.05."
    oracle = [note for note in table.notes if note.startswith("The oracle")]
    return sheet.finish([_scope(table), table.notes[0], key, *oracle], table.signature)


def breakdown_figure(table: Table, choices: Choices) -> PrintFigure:
    sheet = Sheet(choices.width or "column", choices.font)
    places = [k for k, column in enumerate(table.columns) if column.style == "score"]
    has_one_gain = [column.style for column in table.columns].count("gain") == 1
    gains = [table.texts(row)[-1] for row in table.rows if has_one_gain]
    margin = max((sheet.type.width(text, SMALL) + _GAP for text in gains), default=3)
    if gains:
        sheet.text(sheet.width, sheet.advance(LINE), "Gain", SMALL, True, ha="right")
    axes, middles = _beside_names(sheet, table.groups, sheet.width - margin)
    for text, middle in zip(gains, middles, strict=False):
        sheet.text(sheet.width, middle, text, SMALL, ha="right")
    legend = []
    for row, middle in zip(table.rows, middles, strict=True):
        scores = [100 * _number(row[place]) for place in places]
        axes.plot([min(scores), max(scores)], [middle] * 2, **line_options(FAINT, 0.6))
    for number, place in enumerate(places):
        look: dict[str, Any] = {
            "colour": PALETTE[number % len(PALETTE)],
            "weight": 0,
            "marker": MARKERS[number % len(MARKERS)],
            "markersize": 4,
            "markeredgewidth": 0,
        }
        axes.plot(
            [100 * _number(row[place]) for row in table.rows], middles, **line_options(**look)
        )
        name = sheet.type.fit(table.columns[place].label, 0.6 * sheet.width, SMALL, is_name=True)
        legend.append([Chip(line=look), Chip(name)])
    axes.set_xlabel(table.title.partition(",")[0], fontproperties=sheet.type.font(BODY))
    sheet.advance(BOTTOM_MARGIN)
    grid(sheet, legend)
    return sheet.finish([_scope(table), *table.notes[-1:] * has_one_gain], table.signature)


def errors_figure(table: Table, choices: Choices) -> PrintFigure:
    """A column of bars for each class of error, each with its own scale."""
    sheet = Sheet(choices.width or "column", choices.font)
    places = [k for k, column in enumerate(table.columns) if column.style == "count"]
    name = places[0] - 1
    left = _name_width(sheet, table.rows, name) + _GAP
    width = (sheet.width - left + _GAP) / len(places)
    for line in range(2):
        middle = sheet.advance(8.5)
        for number, place in enumerate(places):
            word = table.columns[place].label.split()[line]
            sheet.text(left + number * width, middle, word, SMALL, not line)
    most = [max(1, *(_number(row[place]) for row in table.rows)) for place in places]
    for group in table.groups:
        middle = sheet.advance(_GROUP_GAP)
        sheet.line((0, middle), (sheet.width, middle), colour=RULE)
        if name:
            title = sheet.type.fit(str(group[0][0].value), sheet.width, SMALL, True, is_name=True)
            sheet.text(0, sheet.advance(LINE), title, SMALL, True)
        for row in group:
            middle = _name(sheet, row[name], left - _GAP)
            for number, place in enumerate(places):
                start, text = left + number * width, table.texts(row)[place]
                room = width - _GAP - sheet.type.width(f"{most[number]:,.0f}", SMALL) - 1.5
                end = start + room * _number(row[place]) / most[number]
                look: dict[str, Any] = {"weight": 6, "solid_capstyle": "butt"}
                sheet.line((start, middle), (end, middle), colour=PALETTE[number], **look)
                sheet.text(end + 1.5, middle, text, SMALL, row[place].is_best, color=INK)
    return sheet.finish([f"{table.title}.", "Each column has its own scale."], table.signature)


def _beside_names(
    sheet: Sheet, groups: Sequence[Sequence[Row]], right: float
) -> tuple[Axes, list[float]]:
    """Axes whose y is the sheet's, and the middle of each row."""
    left = _name_width(sheet, [row for group in groups for row in group], 0) + _GAP
    top, middles = sheet.y, []
    for group in groups:
        sheet.advance(_GROUP_GAP / 2)
        middles += [_name(sheet, row[0], left - _GAP) for row in group]
        sheet.advance(_GROUP_GAP / 2)
    axes = sheet.axes(left, top, right - left, sheet.y - top)
    axes.set_ylim(sheet.y, top)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    axes.xaxis.set_major_locator(MaxNLocator(8 if sheet.is_wide else 6, steps=[1, 2, 5, 10]))
    return axes, middles


def _name_width(sheet: Sheet, rows: Sequence[Row], place: int) -> float:
    widest = max(sheet.type.width(str(row[place].value), SMALL) for row in rows)
    return min(widest + 0.5, _WIDEST_NAME * sheet.width)


def _name(sheet: Sheet, cell: Cell, width: float) -> float:
    middle = sheet.advance(LINE)
    sheet.text(0, middle, sheet.type.fit(str(cell.value), width, SMALL, is_name=True), SMALL)
    return middle


def _number(cell: Cell) -> float:
    return float(cell.value or 0)


def _scope(table: Table) -> str:
    scope = table.title.partition(", ")[2]
    return f"{scope[0].upper()}{scope[1:]}."
