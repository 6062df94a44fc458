"""corefviz agree"""

import json
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace
from textwrap import fill
from typing import Any

from corefviz.api.agreeing import check_agreement_output, load_team, write_agreement
from corefviz.cli.output import WIDTH, print_result, print_warnings
from corefviz.experiments.agreement import Measures, Team
from corefviz.figures import team as tables
from corefviz.figures.tables.table import Table
from corefviz.model import MatchRules

_MOST_ROWS = 10


def run(arguments: Namespace) -> None:
    if arguments.output is not None:
        check_agreement_output(arguments.output, arguments.annotators)
    team = load_team(
        arguments.annotators,
        arguments.singletons,
        MatchRules.among(vars(arguments)),
        arguments.without,
        arguments.seed,
    )
    print_warnings(team.notes)
    if arguments.output is not None:
        print_warnings(write_agreement(team, arguments.output))
    if arguments.json:
        print(json.dumps(_as_json(team), allow_nan=False))
        return
    print(fill(tables.finding(team), WIDTH))
    print_result(tables.overall_table(team))
    if len(team.annotators) > 2:
        print_result(tables.annotators_table(team))
    for table, main in (tables.pairs_table(team), "mela"), (tables.documents_table(team), "alpha"):
        print_result(table if arguments.all else _lowest(table, main))
    print_result(tables.issues_table(team))
    written = "-o FOLDER/ writes every table, a figure, and each of these places in its context."
    print(f"\n{written if arguments.output is None else f'Wrote {arguments.output}'}")
    print(team.signature)


def _lowest(table: Table, column: str) -> Table:
    if len(table.rows) <= _MOST_ROWS:
        return table
    place = table.names.index(column)
    rows = sorted(table.rows, key=lambda row: (row[place].value is None, row[place].number))
    note = f"These are the lowest {_MOST_ROWS} of {len(rows):,}; --all lists every one."
    return replace(table, groups=(tuple(rows[:_MOST_ROWS]),), notes=(note, *table.notes))


def _as_json(team: Team) -> dict[str, Any]:
    names, own = team.names, team.chosen
    pairs = (
        {"names": [names[a], names[b]], "documents": len(team.shared[a, b]), **_fields(measures)}
        for (a, b), measures in own.pairs.items()
    )
    annotators = (
        {"name": names[k], "documents": len(team.own[k]), **_fields(measures)}
        for k, measures in own.annotators.items()
    )
    by_document = team.documents, own.documents, own.pairs_by_document, own.annotators_by_document
    documents = (
        {
            "name": document.label,
            **_fields(measures),
            "pairs": [{"names": [names[a], names[b]], **_f1(f1)} for (a, b), f1 in both.items()],
            "annotators": [{"name": names[k], **_f1(f1)} for k, f1 in alone.items()],
        }
        for document, measures, both, alone in zip(*by_document, strict=True)
    )
    return {
        "signature": team.signature,
        **_fields(own.overall),
        "singletons": {name: _fields(each.overall) for name, each in team.policies.items()},
        "pairs": list(pairs),
        "annotators": list(annotators),
        "documents": list(documents),
        "places": len(own.spots),
        "issues": tables.tally(team, own.spots),
        "unshared": {
            "pairs": [[names[a], names[b]] for a, b in team.apart],
            "documents": [document.label for document in team.unshared],
        },
        "sentence": tables.sentence(team),
    }


def _fields(measures: Measures) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, (value, low, high, unit) in measures.items():
        interval = [low, high] if unit else None
        if name == "alpha":
            fields |= {"alpha": value, "alpha_interval": interval}
        else:
            fields[name] = {"f1": value, "interval": interval}
    return fields


def _f1(scores: Mapping[str, float | None]) -> dict[str, Any]:
    return {metric: {"f1": f1} for metric, f1 in scores.items()}
