"""Tables as LaTeX, Markdown, CSV or a DataFrame. The same tables always give the same bytes.

The first two show the columns' labels, and the last two their names.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from corefviz.figures.tables.latex import beyond_pdflatex, latex_table
from corefviz.figures.tables.table import Cell, Table, Value
from corefviz.figures.wording import some_of

if TYPE_CHECKING:
    import pandas as pd

_FORMULA = re.compile(r"'*\s*[-+=@]|[\t\r]")
"""A spreadsheet would run such a cell, unless an apostrophe comes first."""
_MARKUP = re.compile(r"[\\`*_\[\]<>|$~&#]")


def format_latex(tables: Sequence[Table]) -> str:
    """Floats to \\input into a paper."""
    floats = (latex_table(_explaining_mela(table)) for table in tables)
    return "\n".join(["% Needs \\usepackage{booktabs}.", *floats])


def format_csv(tables: Sequence[Table]) -> str:
    """One header over all the tables' columns. Numbers are unrounded, and scores fractions of 1."""
    records = [record for table in tables for record in records_of(table)]
    fields: Sequence[Iterable[str]] = records or [table.names for table in tables]
    labels = (label for record in fields for label in record if label != "signature")
    header = [*dict.fromkeys(["table", *labels]), "signature"]
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_inert, header))
    writer.writerows([_inert(record.get(label)) for label in header] for record in records)
    return out.getvalue()


def format_markdown(tables: Sequence[Table]) -> str:
    return "\n".join(_markdown_table(_explaining_mela(table)) for table in tables)


_FORMATS = {"tex": format_latex, "csv": format_csv, "md": format_markdown}


def format_tables(tables: Sequence[Table], kind: str) -> tuple[str, list[str]]:
    """The text of a file, and the warnings. `kind` is an extension without its dot."""
    text = _FORMATS[kind](tables)
    return text, pdflatex_notes(text) if kind == "tex" else []


def pdflatex_notes(latex: str) -> list[str]:
    if not (characters := beyond_pdflatex(latex)):
        return []
    return [
        f"pdfLaTeX lacks {some_of(characters)}, and prints their code points; use XeLaTeX or "
        "LuaLaTeX, set up for that script, or export a figure"
    ]


def records_of(table: Table) -> Iterator[dict[str, Value]]:
    marked = {place for row in table.rows for place, cell in enumerate(row) if cell.mark}
    names = table.names
    for row in table.rows:
        record: dict[str, Value] = {"table": table.name, "signature": table.signature}
        if table.document:
            record["document"] = table.document
        for place, (name, cell) in enumerate(zip(names, row, strict=True)):
            record[name] = cell.value
            if place in marked:
                record[f"{name}_mark"] = cell.mark
        yield record


def as_frame(table: Table, index: int | None = None) -> "pd.DataFrame":
    """`index` counts the columns that become the index; by default those of text do."""
    import pandas as pd

    cells = [[cell.value for cell in row] for row in table.rows]
    frame = pd.DataFrame(table.data) if table.data else pd.DataFrame(cells, columns=table.names)
    if index is None:
        index = sum(column.style == "text" for column in table.columns)
    if index:
        frame = frame.set_index(list(frame.columns[:index]))
    frame.attrs["signature"] = table.signature
    return frame


def _explaining_mela(table: Table) -> Table:
    """Most readers of a paper know it by its other name."""
    texts = (table.title, *(column.label for column in table.columns), *table.notes)
    if not any(re.search(r"\bMELA\b", text) for text in texts):
        return table
    return replace(table, notes=(*table.notes, "MELA is the CoNLL score."))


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
