"""Tables as LaTeX, CSV or Markdown. The same tables always give the same bytes."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from corefviz.figures.tables.latex import latex_table
from corefviz.figures.tables.latex_text import beyond_pdflatex
from corefviz.figures.tables.table import Cell, Table, Value
from corefviz.figures.wording import some_of
from corefviz.formats.files.paths import PathLike
from corefviz.formats.files.saving import write_text
from corefviz.model import CorefError

_FORMULA = re.compile(r"'*\s*[-+=@]|[\t\r]")
"""A spreadsheet would run such a cell, unless an apostrophe comes first."""
_MARKUP = re.compile(r"[\\`*_\[\]<>|$~&#]")


def format_latex(tables: Sequence[Table]) -> str:
    """Floats to \\input into a paper."""
    return "\n".join(["% Needs \\usepackage{booktabs}.", *map(latex_table, tables)])


def format_csv(tables: Sequence[Table]) -> str:
    """One header over all the tables' columns. Numbers are unrounded, and scores fractions of 1."""
    records = [record for table in tables for record in records_of(table)]
    labels = (label for record in records for label in record if label != "signature")
    header = [*dict.fromkeys(["table", *labels]), "signature"]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_inert, header))
    writer.writerows([_inert(record.get(label)) for label in header] for record in records)
    return out.getvalue()


def format_markdown(tables: Sequence[Table]) -> str:
    return "\n".join(map(_markdown_table, tables))


TABLE_FORMATS: dict[str, Callable[[Sequence[Table]], str]] = {
    ".tex": format_latex,
    ".csv": format_csv,
    ".md": format_markdown,
}


def table_format(path: PathLike) -> Callable[[Sequence[Table]], str]:
    """The one that the extension names."""
    extension = Path(path).suffix.lower()
    if extension not in TABLE_FORMATS:
        raise CorefError(f"{path}: the name must end in one of {', '.join(TABLE_FORMATS)}")
    return TABLE_FORMATS[extension]


def write_tables(tables: Sequence[Table], path: PathLike) -> list[str]:
    """Gives the warnings."""
    formatter = table_format(path)
    write_text(path, text := formatter(tables))
    return pdflatex_notes(text) if formatter is format_latex else []


def pdflatex_notes(latex: str) -> list[str]:
    if not (characters := beyond_pdflatex(latex)):
        return []
    return [
        f"pdfLaTeX lacks {some_of(characters)}, and prints their code points; use XeLaTeX or "
        "LuaLaTeX, set up for that script, or export a figure"
    ]


def records_of(table: Table) -> Iterator[dict[str, Value]]:
    marked = {place for row in table.rows for place, cell in enumerate(row) if cell.mark}
    for row in table.rows:
        record: dict[str, Value] = {"table": table.name, "signature": table.signature}
        if table.document:
            record["document"] = table.document
        for place, (column, cell) in enumerate(zip(table.columns, row, strict=True)):
            label = column.name or column.label
            # A system may be named like another column.
            while label in record:
                label += "_"
            record[label] = cell.value
            if place in marked:
                record[f"{label} mark"] = cell.mark
        yield record


def _inert(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    return ("'" if _FORMULA.match(value) else "") + value.replace("\r", " ")


def _markdown_table(table: Table) -> str:
    def typeset(text: str, cell: Cell) -> str:
        code = _markdown_text(text)
        return (f"**{code}**" if cell.is_best else code) + _markdown_text(cell.mark)

    rows = [
        [_markdown_text(column.label) for column in table.columns],
        [":--" if column.style == "text" else "--:" for column in table.columns],
        *(map(typeset, table.texts(row), row) for row in table.rows),
    ]
    paragraphs = [
        f"### {_markdown_text(table.title)}",
        "\n".join(f"| {' | '.join(row)} |" for row in rows),
        _markdown_text(" ".join(table.notes)),
        table.signature and f"`{table.signature}`",
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
