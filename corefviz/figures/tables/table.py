"""A table of results, from which the screen, the terminal and every file are drawn."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal

from corefviz.metrics.scores import METRIC_LABELS

Value = str | float | None
Style = Literal["text", "count", "number", "score", "gain", "p"]
"""Scores and gains are held as fractions of 1, and shown out of 100."""

_SMALLEST_P = 0.001


@dataclass(frozen=True)
class Column:
    label: str
    style: Style = "score"
    name: str = ""
    """In a DataFrame, a CSV file and JSON. By default it is the label in snake_case."""
    group: str = ""
    """The start of the label, which print sets once above the columns that share it."""
    decimals: int | None = None
    """Of a number, if all are to have as many."""
    missing: str = ""
    """What stands for None, but for in data."""

    def __post_init__(self) -> None:
        if not self.name:
            object.__setattr__(self, "name", "_".join(re.findall(r"\w+", self.label.lower())))

    def format(self, value: Value) -> str:
        if value is None or isinstance(value, str):
            return self.missing if value is None else value
        if self.style == "p":
            return f"<{_SMALLEST_P}" if value < _SMALLEST_P else f"{value:.3f}"
        if self.style in ("score", "gain"):
            digits = f"{100 * abs(value):.2f}"
            sign = "−" if value < 0 else "+" if self.style == "gain" else ""
            return sign + digits if float(digits) else digits
        if self.decimals is not None:
            return f"{value:z.{self.decimals}f}".replace("-", "−")
        return format(value, ",.0f" if self.style == "count" else "g").replace("-", "−")


SYSTEM = Column("System", "text")


def metric_column(name: str) -> Column:
    """For a metric's F1, as in "muc", or for "muc_recall" or "muc_precision"."""
    metric, _, part = name.partition("_")
    return Column(f"{METRIC_LABELS[metric]} {part[:1].upper()}".rstrip(), name=name)


def system_column(label: str) -> Column:
    """The user's name stays as it is written."""
    return Column(label, name=label)


@dataclass(frozen=True)
class Cell:
    value: Value
    is_best: bool = False
    mark: str = ""
    """Such as † for significance. A note says what it means."""

    @property
    def number(self) -> float:
        return float(self.value or 0)


Row = tuple[Cell, ...]


@dataclass(frozen=True)
class Table:
    name: str
    """A short identifier, for a LaTeX label and for telling tables apart in one CSV."""
    title: str
    columns: tuple[Column, ...]
    groups: tuple[tuple[Row, ...], ...]
    """The rows, with a rule between groups."""
    notes: tuple[str, ...] = ()
    signature: str = ""
    document: str = ""
    """For a CSV, which has no title, if the table is of one document."""
    data: Sequence[Mapping[str, Any]] = ()
    """The rows of its DataFrame, if they hold more than the cells show."""

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(row for group in self.groups for row in group)

    @property
    def names(self) -> list[str]:
        """The columns'. A system that is named like another field gets an underscore."""
        taken, names = {"table", "signature", *["document"] * bool(self.document)}, {}
        # A system's column is named just as it is labelled, and so comes last.
        for place, column in sorted(enumerate(self.columns), key=lambda c: c[1].name == c[1].label):
            name = column.name
            while name in taken:
                name += "_"
            taken.add(name)
            names[place] = name
        return [names[place] for place in sorted(names)]

    def texts(self, row: Row) -> list[str]:
        """Without the marks."""
        return [column.format(cell.value) for column, cell in zip(self.columns, row, strict=True)]


def make_rows(rows: Iterable[Iterable[Cell | Value]]) -> tuple[Row, ...]:
    return tuple(tuple(c if isinstance(c, Cell) else Cell(c) for c in row) for row in rows)


def grouped(rows: Iterable[Row], keys: Iterable[object]) -> tuple[tuple[Row, ...], ...]:
    """Neighbouring rows that have the same key make a group."""
    groups = groupby(zip(keys, rows, strict=True), lambda pair: pair[0])
    return tuple(tuple(row for _, row in group) for _, group in groups)


def with_best(
    rows: Sequence[Row], columns: Sequence[Column], lowest: bool = False
) -> tuple[Row, ...]:
    """Flag the best of each column of scores, or the lowest of each column of counts.

    Values that look the same in print are all flagged.
    """
    flagged = [list(row) for row in rows]
    for place, column in enumerate(columns):
        numbers = [v for row in rows if isinstance(v := row[place].value, int | float)]
        if numbers and column.style == ("count" if lowest else "score"):
            best = column.format((min if lowest else max)(numbers))
            for row in flagged:
                row[place] = replace(row[place], is_best=column.format(row[place].value) == best)
    return tuple(map(tuple, flagged))


def plain_table(
    name: str, columns: Iterable[str], rows: Iterable[Iterable[Value]], signature: str
) -> Table:
    """For rows that are only ever written as data."""
    heads = tuple(Column(column, "text", column) for column in columns)
    return Table(name, name.capitalize(), heads, (make_rows(rows),), signature=signature)
