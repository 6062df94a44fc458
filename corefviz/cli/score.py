"""corefviz score"""

import json
from argparse import Namespace
from collections.abc import Mapping

from corefviz.api.sources import load, read_key_and_systems
from corefviz.cli.output import percent, print_f1_table, print_result, print_table, print_warnings
from corefviz.formats.alignment import Alignment
from corefviz.metrics.schemes import scheme_notes
from corefviz.metrics.scores import (
    MACRO,
    METRIC_LABELS,
    Score,
    SystemScores,
    score_systems,
    signature,
)
from corefviz.model import MatchRules


def run(arguments: Namespace) -> None:
    key, systems = read_key_and_systems(arguments.key, arguments.systems)
    alignment = load(systems, key, MatchRules.among(vars(arguments)))
    print_warnings([*alignment.notes, *scheme_notes(alignment, arguments.singletons)])
    results = score_systems(alignment, arguments.singletons, arguments.per_document)
    signed = signature(singletons=arguments.singletons, **alignment.signed)
    asks_more = (arguments.baseline, arguments.metric, arguments.output, arguments.errors)
    if any(asks_more) or arguments.by or arguments.output == "":
        _report(arguments, alignment, results, signed)
    elif arguments.json:
        print(json.dumps({"signature": signed, "systems": list(map(_as_json, results))}))
    else:
        _print_tables(results)
        print(f"Key: {key.origin}\n{signed}")


def _report(
    arguments: Namespace, alignment: Alignment, scores: list[SystemScores], signed: str
) -> None:
    # Here, so that plain scoring waits for none of it.
    from corefviz.api.result_files import write_results
    from corefviz.cli import result_tables as shared
    from corefviz.experiments.results import Results
    from corefviz.figures.results_section import datasets_tables, standard_table
    from corefviz.figures.tables.files import records_of
    from corefviz.formats.files.paths import names_a_folder

    shared.check_flags(arguments)
    results = Results.of_systems(alignment, arguments.singletons, seed=arguments.seed)
    asked = shared.asked_tables(results, shared.asked_splits(results, arguments), arguments)
    tables = [standard_table(results), *asked, *datasets_tables(results)]
    if arguments.output is not None:
        is_whole = names_a_folder(arguments.output)
        written = shared.with_the_rest(results, tables, arguments) if is_whole else tables
        print_warnings(write_results(results, written, arguments.output, len(asked)))
    if arguments.baseline:
        signed = asked[0].signature
    if arguments.json:
        records = {table.name: list(records_of(table)) for table in asked}
        whole = {"signature": signed, "systems": list(map(_as_json, scores))}
        print(json.dumps(whole | ({"tables": records} if records else {})))
        return
    if arguments.per_document:
        _print_tables(scores)
    for table in tables:
        print_result(table)
    print(f"\nKey: {alignment.corpora[-1].origin}\n{signed}")


def _as_json(result: SystemScores) -> dict[str, object]:
    def entry(name: str, scores: Mapping[str, Score]) -> dict[str, object]:
        return {"name": name} | {
            metric: {part: value for part, value in vars(score).items() if value is not None}
            for metric, score in scores.items()
        }

    documents = [entry(*document) for document in result.documents.items()]
    parts: dict[str, object] = {"documents": documents} if documents else {}
    if result.datasets:
        parts["datasets"] = [entry(*dataset) for dataset in result.datasets.items()]
        parts["macro"] = entry(MACRO, result.macro)
    return entry(result.name, result.corpus) | parts


def _print_tables(results: list[SystemScores]) -> None:
    for result in results:
        body = [
            [METRIC_LABELS[metric], *map(percent, (score.recall, score.precision, score.f1))]
            for metric, score in result.corpus.items()
        ]
        print_table([[result.name, "Recall", "Precision", "F1"], *body])
        print()
        if result.documents:
            print_f1_table(f"F1 of {result.name}", result.documents.items())
            print()
        if result.datasets:
            print_f1_table(
                f"F1 of {result.name}", [*result.datasets.items(), (MACRO, result.macro)]
            )
            print()
    if len(results) > 1 and results[0].datasets:
        print_f1_table(f"F1, {MACRO.lower()}", [(result.name, result.macro) for result in results])
        print()
    if len(results) > 1:
        print_f1_table("F1", [(result.name, result.corpus) for result in results])
        print()
