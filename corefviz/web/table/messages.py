"""A table as result_table.js draws it, with each number already written out."""

from typing import Any

from corefviz.figures.tables.table import Column, Table
from corefviz.web.messages import Message


class ResultCell(Message):
    text: str
    value: Any
    is_best: bool
    mark: str


class ResultTable(Message):
    name: str
    title: str
    columns: tuple[Column, ...]
    groups: list[list[list[ResultCell]]]
    """Of rows."""
    notes: tuple[str, ...]
    signature: str


def result_table(table: Table) -> ResultTable:
    groups = [
        [
            [
                ResultCell(text, cell.value, cell.is_best, cell.mark)
                for text, cell in zip(table.texts(row), row, strict=True)
            ]
            for row in group
        ]
        for group in table.groups
    ]
    return ResultTable(table.name, table.title, table.columns, groups, table.notes, table.signature)
