"""Short labels that flow like words: headlines, ballots and legends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from corefviz.figures.drawing.sheet import LINE, BoxStyle, Sheet
from corefviz.figures.theme import INK, PAPER, SMALL

_PADDING, _SPACE, _GAP = 2.0, 2.5, 7.0
_LINE_SAMPLE = 18


@dataclass(frozen=True)
class Chip:
    text: str = ""
    look: BoxStyle | None = None
    size: float = SMALL
    bold: bool = False
    colour: str = INK
    line: dict[str, Any] = field(default_factory=dict)
    """For a sample of a line or a marker: the options of `Sheet.line`."""


def badge(letter: str) -> Chip:
    return Chip(letter, BoxStyle(INK), bold=True, colour=PAPER)


def chip_width(sheet: Sheet, chip: Chip) -> float:
    if chip.line:
        return _LINE_SAMPLE if chip.line.get("weight") else 6
    inner = sheet.type.width(chip.text, chip.size, chip.bold)
    return max(inner + 2 * _PADDING, 9 if chip.text else 12) if chip.look else inner


def draw_chip(sheet: Sheet, chip: Chip, left: float, middle: float) -> float:
    """Gives its right edge."""
    right = left + chip_width(sheet, chip)
    centre = (left + right) / 2
    if chip.line:
        bare: dict[str, Any] = chip.line | {"marker": "none"}
        sheet.line((left, middle), (right, middle), **bare)
        sheet.line((centre, middle), **chip.line)
    if chip.look:
        sheet.box(left, right, middle, chip.size + 1.5, chip.look)
    if chip.text:
        sheet.text(centre, middle, chip.text, chip.size, chip.bold, color=chip.colour, ha="center")
    return right


def draw_centred(sheet: Sheet, chip: Chip, centre: float, middle: float) -> None:
    draw_chip(sheet, chip, centre - chip_width(sheet, chip) / 2, middle)


def flow(
    sheet: Sheet, entries: Iterable[Sequence[Chip]], left: float = 0, width: float | None = None
) -> None:
    """The chips of an entry stay in one line."""
    end = left + (width or sheet.width)
    x, middle = end, 0.0
    for entry in entries:
        if x + _entry_width(sheet, entry) > end:
            x, middle = left, sheet.advance(LINE + 1)
        for chip in entry:
            x = draw_chip(sheet, chip, x, middle) + _SPACE
        x += _GAP - _SPACE


def grid(sheet: Sheet, entries: Sequence[Sequence[Chip]]) -> None:
    """A legend in aligned columns, read downwards, with as few lines as it takes."""
    for lines in range(1, len(entries) + 1):
        columns = [entries[start : start + lines] for start in range(0, len(entries), lines)]
        widths = [max(_entry_width(sheet, entry) for entry in column) for column in columns]
        spare = sheet.width - sum(widths)
        if spare >= _GAP * (len(columns) - 1):
            break
    top, left, gap = sheet.y, 0.0, min(3 * _GAP, spare / max(1, len(columns) - 1))
    for column, width in zip(columns, widths, strict=True):
        for line, entry in enumerate(column):
            sheet.y = top + line * (LINE - 1)
            flow(sheet, [entry], left)
        left += width + gap
    sheet.y = top + lines * (LINE - 1) + 2


def _entry_width(sheet: Sheet, entry: Sequence[Chip]) -> float:
    return sum(chip_width(sheet, chip) + _SPACE for chip in entry) - _SPACE
