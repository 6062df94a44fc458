"""corefviz compare"""

import sys
from argparse import Namespace
from contextlib import redirect_stdout
from pathlib import Path

from corefviz.api.result_files import write_results
from corefviz.api.sources import load, load_voters, read_key_and_systems
from corefviz.cli.output import print_result, print_warnings
from corefviz.cli.result_tables import (
    asked_splits,
    asked_tables,
    check_flags,
    with_the_rest,
)
from corefviz.experiments.comparison import EnsembleResults, conclusion_of, ranked_systems
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.results import Results
from corefviz.figures.comparison import documents_table, experiment_tables, methods_table
from corefviz.figures.results_section import datasets_tables, errors_table, standard_table
from corefviz.figures.sweep import sweep_table
from corefviz.figures.views import FIGURES
from corefviz.jobs.workers import Workers
from corefviz.metrics.schemes import scheme_notes
from corefviz.model import MatchRules

_MANY_RESPONSES = 150
"""With so many the ensembles take a while, and the systems' scores are shown beside the bar."""


def run(arguments: Namespace) -> None:
    check_flags(arguments)
    workers, singletons = Workers(arguments.jobs, arguments.scheduler), arguments.singletons
    key, systems = read_key_and_systems(arguments.key, arguments.systems)
    read = load if len(systems) == 1 else load_voters
    alignment = read(systems, key, MatchRules.among(vars(arguments)))
    is_lone = len(alignment.system_names) == 1
    runs = None if is_lone else Runs(alignment, singletons, workers=workers)
    print_warnings(alignment.notes)
    results = Results.of_systems(alignment, singletons, seed=arguments.seed)
    splits = asked_splits(results, arguments)
    if runs and len(runs.documents) * len(runs.ranked) >= _MANY_RESPONSES:
        with redirect_stdout(sys.stderr):
            print_result(standard_table(ranked_systems(runs)))
            print()
    print_warnings(scheme_notes(alignment, singletons))
    if runs:
        runs.complete(progress=True)
        results = compared = EnsembleResults(runs, arguments.seed)
        signed, shown = results.seeded_signature, [methods_table(compared)]
        shown += [*datasets_tables(results), *experiment_tables(runs), errors_table(results)]
        # These are too long for a terminal.
        hidden = [standard_table(results), documents_table(compared, compared.leader)]
        hidden.append(sweep_table(runs))
    else:
        signed, hidden = results.signature, []
        shown = [standard_table(results), *datasets_tables(results), errors_table(results)]
    asked = asked_tables(results, splits, arguments)
    shown += [table for table in asked if table.name != "errors"]
    try:
        print(f"{conclusion_of(results)}\n\nKey: {key.origin}")
        for table in shown:
            print_result(table)
        print(f"\n{signed}")
    finally:
        # Neither a reader that has had enough nor a failed write may cost the other its results.
        if arguments.output is not None:
            tables = with_the_rest(results, [*shown, *hidden], arguments)
            is_figure = Path(arguments.output).suffix[1:].lower() in FIGURES
            written = [*asked * is_figure, *tables]
            print_warnings(write_results(results, written, arguments.output, len(asked)))
