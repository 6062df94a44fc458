"""Scores and the load report, as DataFrames."""

from dataclasses import asdict, dataclass, fields

import pandas as pd

from corefviz.api.sources import Source, Sources, load, warn
from corefviz.formats.report import load_report
from corefviz.metrics.scores import signature
from corefviz.metrics.systems import score_systems
from corefviz.model import Note, Singletons


def score(
    key: Source, systems: Sources, *, singletons: Singletons = "keep", per_document: bool = False
) -> pd.DataFrame:
    """Recall, precision and F1 as fractions of 1, indexed by system, (document,) and metric."""
    alignment = load(systems, key)
    warn(alignment.notes)
    rows = [
        {"system": system.name, "document": label, "metric": metric, **asdict(result)}
        for system in score_systems(alignment, singletons, per_document)
        for label, scores in (system.documents if per_document else {"": system.corpus}).items()
        for metric, result in scores.items()
    ]
    index = ["system", "document", "metric"] if per_document else ["system", "metric"]
    table = pd.DataFrame(rows, columns=[*index, "recall", "precision", "f1"]).set_index(index)
    table.attrs["signature"] = signature(singletons=singletons)
    return table


@dataclass(frozen=True)
class CheckReport:
    files: pd.DataFrame
    repairs: pd.DataFrame
    renamings: pd.DataFrame


def check(systems: Sources, *, key: Source | None = None) -> CheckReport:
    """What reading these and matching their documents finds, with every repair and no warning."""
    report = load_report(load(systems, key))
    files = [
        {"name": each.name, "is_key": each.is_key, **asdict(file)}
        for each in report.inputs
        for file in each.files or [each.total]
    ]
    return CheckReport(pd.DataFrame(files), _table(report.repairs), _table(report.renamings))


def _table(notes: tuple[Note, ...]) -> pd.DataFrame:
    table = pd.DataFrame(map(asdict, notes), columns=[field.name for field in fields(Note)])
    return table.astype({"line": "Int64"})
