"""corefviz entities"""

from argparse import Namespace
from pathlib import Path
from textwrap import fill

from corefviz.api.casts import load_casts
from corefviz.api.outputs import check_output, is_stdout
from corefviz.cli.output import print_warnings, write_output
from corefviz.figures.cast import cast_table, mentions_table
from corefviz.figures.tables.files import format_tables
from corefviz.figures.tables.table import Table
from corefviz.figures.views import TABLES
from corefviz.figures.wording import counted, one_line
from corefviz.model import CorefError, MatchRules, check_count

_WIDEST_CELL, _WIDEST_NOTE = 50, 100


def run(arguments: Namespace) -> None:
    output, top = arguments.output, arguments.top
    kind = None if output is None else _kind(output)
    if output is not None:
        check_output(output, [*arguments.systems, arguments.key, arguments.store])
    if top is not None:
        check_count("--top", top, 1)
    casts, notes = load_casts(
        arguments.systems,
        arguments.store,
        arguments.document,
        arguments.key,
        arguments.singletons,
        MatchRules.among(vars(arguments)),
    )
    print_warnings(notes)
    make = mentions_table if arguments.per_mention else cast_table
    if kind is None:
        for cast in casts:
            _print(make([cast], [cast.members[:top]], for_print=True))
        print(casts[0].signature)
        return
    table = make(casts, [cast.members[:top] for cast in casts], for_print=kind != "csv")
    text, warnings = format_tables([table], kind)
    print_warnings(warnings)
    write_output(output, text)
    if not is_stdout(output):
        noun = "mention" if arguments.per_mention else "entity"
        print(f"Wrote {output} ({counted(len(table.rows), noun, table.name)})")


def _kind(output: str) -> str:
    kind = "csv" if is_stdout(output) else Path(output).suffix[1:].lower()
    if kind not in TABLES:
        raise CorefError(
            f"{output}: the name must end in .csv, .tex or .md; "
            "`corefviz export --view cast` draws a figure"
        )
    return kind


def _print(table: Table) -> None:
    def fitted(text: str) -> str:
        text = " ".join(one_line(text).split())
        return text if len(text) <= _WIDEST_CELL else f"{text[: _WIDEST_CELL - 1]}…"

    rows = [[column.label for column in table.columns]]
    rows += [list(map(fitted, table.texts(row))) for row in table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = [str.ljust if column.style == "text" else str.rjust for column in table.columns]
    print(f"{one_line(table.title)}\n")
    for row in rows:
        cells = zip(sides, row, widths, strict=True)
        print("  ".join(side(text, width) for side, text, width in cells).rstrip())
    print(f"\n{fill(one_line(' '.join(table.notes)), _WIDEST_NOTE)}\n")
