"""The tables for a paper that `score` and `compare` print and write."""

from argparse import Namespace

from corefviz.api.result_files import check_results_output
from corefviz.cli.output import print_warnings
from corefviz.experiments.results import Results
from corefviz.experiments.splits import Split
from corefviz.figures.results_section import (
    errors_table,
    gains_table,
    split_tables,
    with_all_others,
)
from corefviz.figures.tables.table import Table
from corefviz.model import CorefError


def check_flags(arguments: Namespace) -> None:
    if arguments.output is not None:
        check_results_output(arguments.output, [arguments.key, *arguments.systems, *arguments.by])
    if arguments.metric and not (arguments.baseline or arguments.by or arguments.output):
        raise CorefError("--metric is that of --baseline and --by; give one of them")


def asked_splits(results: Results, arguments: Namespace) -> list[Split]:
    splits = [results.split(by) for by in dict.fromkeys(arguments.by)]
    if len({split.name for split in splits}) < len(splits):
        raise CorefError("--by takes only one CSV file")
    print_warnings(note for split in splits for note in split.notes)
    return splits


def asked_tables(results: Results, splits: list[Split], arguments: Namespace) -> list[Table]:
    metric, baseline = arguments.metric or "mela", arguments.baseline
    tables = [gains_table(results, baseline, metric)] if baseline else []
    tables += split_tables(results, splits, metric, baseline, arguments.errors)
    return [*tables, errors_table(results)] if arguments.errors else tables


def with_the_rest(results: Results, tables: list[Table], arguments: Namespace) -> list[Table]:
    return with_all_others(results, tables, arguments.metric or "mela", arguments.baseline)
