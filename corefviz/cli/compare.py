"""corefviz compare"""

from argparse import ArgumentParser, Namespace
from textwrap import fill

from corefviz.api.sources import check_output, load_ensemble
from corefviz.cli.arguments.shared import add_choice, add_matching, add_workers
from corefviz.cli.output import print_table, print_warnings
from corefviz.experiments.conclusion import conclude
from corefviz.experiments.methods import compare_methods
from corefviz.export.tables import table_format, write_tables
from corefviz.figures.comparison_tables import all_tables
from corefviz.figures.table import Table
from corefviz.jobs.workers import Workers
from corefviz.metrics.schemes import scheme_notes
from corefviz.model import MatchRules

_NOTE_WIDTH = 100


def compare_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("key", metavar="KEY")
    parser.add_argument("systems", nargs="+", metavar="SYSTEM")
    add_choice(parser, "singletons", "in every score, and in what is tuned")
    add_matching(parser)
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="also write the tables, as .tex, .csv or .md"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="of the resampling (default: %(default)s)"
    )
    add_workers(parser, "one a core")


def run(arguments: Namespace) -> None:
    if arguments.output is not None:
        check_output(arguments.output, [arguments.key, *arguments.systems])
        table_format(arguments.output)
    workers = Workers(arguments.jobs, arguments.scheduler)
    alignment = load_ensemble(arguments.systems, arguments.key, MatchRules.among(vars(arguments)))
    print_warnings([*alignment.notes, *scheme_notes(alignment, arguments.singletons)])
    methods = compare_methods(
        alignment, arguments.singletons, arguments.seed, workers, progress=True
    )
    tables = all_tables(methods)
    try:
        print(
            conclude(
                methods.best,
                methods.ensembles,
                arguments.singletons,
                methods.runs.alignment.rules.match,
            )
        )
        for table in tables:
            _print(table)
        print(f"\n{methods.signature}")
    finally:
        # Neither a reader that has had enough nor a failed write may cost the other its results.
        if arguments.output is not None:
            write_tables(tables, arguments.output)


def _print(table: Table) -> None:
    """A star stands for bold."""
    rows = [[f"{column.label} " for column in table.columns]]
    for row in table.rows:
        cells = zip(table.texts(row), row, strict=True)
        rows.append([text + (cell.mark or ("*" if cell.is_best else " ")) for text, cell in cells])
    names = sum(column.style == "text" for column in table.columns)
    widths = [max(len(row[place]) for row in rows) for place in range(names)]
    print(f"\n{table.title}\n")
    print_table([[" ".join(map(str.ljust, row, widths)), *row[names:]] for row in rows])
    key = ["* marks the best."] if any(cell.is_best for row in table.rows for cell in row) else []
    print(f"\n{fill(' '.join([*table.notes, *key]), _NOTE_WIDTH)}")
