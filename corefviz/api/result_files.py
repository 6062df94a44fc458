"""A results section as files: one of tables, one figure, or a folder with a file for each."""

import csv
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from corefviz.api.outputs import check_output
from corefviz.experiments.results import Results
from corefviz.figures.results_section import examples_table
from corefviz.figures.tables.files import format_csv, format_latex, format_tables, pdflatex_notes
from corefviz.figures.tables.table import Table
from corefviz.figures.views import FIGURES, TABLES, Choices
from corefviz.formats.files.paths import PathLike, expand_home, names_a_folder
from corefviz.formats.files.reading import read_text
from corefviz.formats.files.saving import check_writable, write_folder, write_text
from corefviz.model import CorefError


def check_results_output(output: PathLike, inputs: Iterable[object]) -> None:
    if names_a_folder(output):
        check_output(output, inputs, is_folder=True)
        for file in _earlier_results(expand_home(output)):
            check_writable(file)
        return
    if os.path.isdir(expand_home(output)):  # noqa: PTH112
        raise CorefError(f"{output}: this is a folder; add a slash to write a file for each table")
    check_output(output, inputs)
    if _kind(output) not in (*TABLES, *FIGURES):
        endings = ", ".join(f".{kind}" for kind in (*TABLES, *FIGURES))
        raise CorefError(
            f"{output}: the name must end in one of {endings}, or in a slash for a folder"
        )


def write_results(
    results: Results, tables: Sequence[Table], output: PathLike, asked: int = 0
) -> list[str]:
    """A figure is of the first table that has one; `asked` counts those wanted. Gives warnings."""
    drawable = [table for table in tables if _figure_view(table)]
    if names_a_folder(output):
        return _write_folder([*tables, examples_table(results)], drawable, output)
    if _kind(output) in TABLES:
        text, notes = format_tables(tables, _kind(output))
        write_text(output, text)
        return notes
    if not drawable:
        raise CorefError(f"{output}: a figure needs --baseline, --by or --errors")
    content, notes = _drawn(drawable[0], _kind(output))
    write_text(output, content)
    if asked > 1:
        subject = drawable[0].title.partition(", on ")[0]
        notes.append(f"{output} shows only “{subject}”; name a folder, with a slash, for them all")
    return notes


def _write_folder(
    tables: Sequence[Table], drawable: Sequence[Table], output: PathLike
) -> list[str]:
    folder, files = expand_home(output), dict[PathLike, str | bytes]()
    # Nobody would print every error.
    latex = {table.name: format_latex([table]) for table in tables if table.name != "examples"}
    files |= {folder / f"{table.name}.csv": format_csv([table]) for table in tables}
    files |= {folder / f"{name}.tex": text for name, text in latex.items()}
    warnings = pdflatex_notes("".join(latex.values()))
    for table in drawable:
        try:
            files[folder / f"{table.name}.pdf"], notes = _drawn(table, "pdf")
        except CorefError as error:
            notes = [f"it is left out, as {error}"]
        warnings += [f"{table.name}.pdf: {note}" for note in notes]
    outdated = [file for file in _earlier_results(folder) if file not in files]
    if aside := write_folder(folder, files, outdated):
        names = ", ".join(file.name for file in outdated)
        warnings.append(f"{names} came from an earlier run, and moved to {aside}")
    return warnings


def _earlier_results(folder: Path) -> Iterator[Path]:
    """A table of ours gives its own name beside its signature, and has namesakes for print."""
    for table in sorted(folder.glob("*.csv")):
        with suppress(CorefError, csv.Error):
            row = next(csv.DictReader(io.StringIO(read_text(table))), {}) if table.is_file() else {}
            if row.get("table") == table.stem and "signature" in row:
                namesakes = (table.with_suffix(ending) for ending in (".csv", ".tex", ".pdf"))
                yield from filter(Path.is_file, namesakes)


def _figure_view(table: Table) -> str | None:
    start = table.name.partition("-")[0]
    return {"by": "breakdown", "gains": start, "methods": start, "errors": start}.get(start)


def _drawn(table: Table, kind: str) -> tuple[bytes, list[str]]:
    from corefviz.figures.rendering import render_print

    rendered = render_print(_figure_view(table) or "", table, kind, Choices())
    return rendered.content, list(rendered.notes)


def _kind(output: PathLike) -> str:
    return Path(output).suffix[1:].lower()
