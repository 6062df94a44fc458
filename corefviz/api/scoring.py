"""Scores as a DataFrame."""

from dataclasses import asdict

import pandas as pd

from corefviz.api.sources import Source, Sources, load, warn
from corefviz.metrics.scores import signature
from corefviz.metrics.systems import score_systems
from corefviz.model import Singletons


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
