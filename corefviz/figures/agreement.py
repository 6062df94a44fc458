"""The agreement matrix: MELA of each system against the key, and against each other one."""

from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.paper_tables import Agreement, agreement
from corefviz.figures.comparison import agreement_table
from corefviz.figures.drawing.sheet import LINE, Look, Sheet
from corefviz.figures.theme import ACCENT, BODY, FAINT, MUTED, SMALL, mix
from corefviz.figures.views import Choices
from corefviz.figures.wording import counted, policy, without_common_start
from corefviz.model import CorefError

_NARROWEST_NAMES, _NARROWEST_CELL, _CELL_WITH_DECIMAL, _WIDEST_CELL = 42, 10.6, 18, 60
_BETWEEN, _AFTER_KEY = 1.0, 4
_PALEST, _DARKEST = 0.06, 0.6


def agreement_figure(runs: Runs, choices: Choices) -> Sheet:
    found = agreement(runs)
    columns = len(found.names) + bool(found.key)
    for width in [choices.width] if choices.width else ["column", "page"]:
        sheet = Sheet(width, choices.font)
        if (
            widest := (sheet.width - _NARROWEST_NAMES - _AFTER_KEY) / columns
        ) >= _CELL_WITH_DECIMAL:
            break
    if widest < _NARROWEST_CELL:
        raise CorefError(f"{len(found.names)} systems do not fit the {width} width")
    wanted = (
        sheet.width - 22 - max(map(sheet.type.width, without_common_start(found.names)))
    ) / columns
    cell = min(widest, _WIDEST_CELL, max(wanted, _CELL_WITH_DECIMAL + 3))
    _draw(sheet, found, cell)
    scoring = policy(runs.singletons, runs.alignment.rules)
    scope = f"{counted(len(runs.documents), 'document')}, {scoring}"
    remarks = [f"MELA of each system against each other one, on {scope}.", "Darker is higher."]
    return sheet.finish(remarks, agreement_table(runs).signature)


def _draw(sheet: Sheet, found: Agreement, cell: float) -> None:
    count, is_roomy = len(found.names), cell >= _CELL_WITH_DECIMAL
    size, height = (BODY if cell > 24 else SMALL), max(LINE, min(17, 0.7 * cell))
    lefts = [sheet.width - (count - k) * cell for k in range(count)]
    key_left = lefts[0] - cell - _AFTER_KEY
    others = [value for a, row in enumerate(found.between) for value in row[:a]]
    low, high = (pick(others + (found.key or [])) for pick in (min, max))

    def shade(left: float, middle: float, value: float) -> None:
        share = _PALEST + (_DARKEST - _PALEST) * (value - low) / (high - low or 1)
        sheet.box(left + _BETWEEN, left + cell, middle, height - _BETWEEN, Look(mix(ACCENT, share)))
        digits = f"{100 * value:.1f}" if is_roomy else f"{100 * value:.0f}"
        sheet.text(left + (cell + _BETWEEN) / 2, middle, digits, size, ha="center")

    middle = sheet.advance(LINE)
    heads = [(key_left, "Key")] * bool(found.key) + [(x, str(k)) for k, x in enumerate(lefts, 1)]
    for left, head in heads:
        sheet.text(left + (cell + _BETWEEN) / 2, middle, head, SMALL, True, ha="center")
    indent = sheet.type.width(str(count), SMALL, True)
    for row, name in enumerate(without_common_start(found.names)):
        middle = sheet.advance(height)
        sheet.text(indent, middle, str(row + 1), SMALL, True, color=MUTED, ha="right")
        room = heads[0][0] - indent - 6
        sheet.text(indent + 4, middle, sheet.type.fit(name, room, size, is_name=True), size)
        if found.key:
            shade(key_left, middle, found.key[row])
        for column, left in enumerate(lefts):
            if column == row:
                sheet.text(
                    left + (cell + _BETWEEN) / 2, middle, "–", size, color=FAINT, ha="center"
                )
            else:
                shade(left, middle, found.between[row][column])
