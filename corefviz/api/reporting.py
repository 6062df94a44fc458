"""The load report as DataFrames."""

from dataclasses import asdict, dataclass, fields

import pandas as pd

from corefviz.api.sources import Source, Sources, load
from corefviz.formats.report import load_report
from corefviz.model import Note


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
