"""Ensembles. The keyword settings are the fields of `MergeSettings`."""

from typing import Any

import pandas as pd

from corefviz.api.sources import Source, Sources, load_ensemble, warn
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.review import verdicts
from corefviz.ensemble.settings import MergeSettings
from corefviz.ensemble.trace import Trace
from corefviz.experiments.merging import merge_corpus
from corefviz.jobs.workers import Workers
from corefviz.model import Corpus


def merge(
    systems: Sources,
    *,
    key: Source | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    **settings: Any,
) -> Corpus:
    """Combine two or more systems' outputs into one. Only the learned method uses the key."""
    alignment, chosen = load_ensemble(systems, key), MergeSettings(**settings)
    warn([*alignment.notes, *chosen.notes])
    return merge_corpus(alignment, chosen, Workers(jobs, scheduler), progress)[0]


def trace(
    systems: Sources, *, key: Source | None = None, document: str | None = None, **settings: Any
) -> Trace:
    """Every merge on one document, the first by default, with its votes."""
    alignment, chosen = load_ensemble(systems, key), MergeSettings(**settings)
    warn([*alignment.notes, *chosen.notes])
    return Ensemble(alignment, chosen).trace(alignment.find(document))


def merge_table(
    systems: Sources, *, key: Source | None = None, document: str | None = None, **settings: Any
) -> pd.DataFrame:
    """The trace as a table with a row per merge and system."""
    alignment, chosen = load_ensemble(systems, key), MergeSettings(**settings)
    warn([*alignment.notes, *chosen.notes])
    found = alignment.find(document)
    traced = Ensemble(alignment, chosen).trace(found)
    made = traced.cut(traced.settings.threshold)
    merge_columns = ["step", "left", "right", "total", "made", "disputed"]
    table = pd.DataFrame(
        [
            (
                *(step, found.text.text(m.left), found.text.text(m.right)),
                *(m.total, step <= made, m.disputed),
                *(name, vote.value, vote.links, vote.change),
            )
            for step, m in enumerate(traced.merges, 1)
            for name, vote in zip(traced.system_names, m.votes, strict=True)
        ],
        columns=[*merge_columns, "system", "vote", "links", "change"],
    )
    if found.key is not None:
        labels = [verdict.label for verdict in verdicts(traced, found.key)]
        table["gold"] = [labels[step - 1] for step in table["step"]]
    table.attrs["signature"] = traced.settings.signature()
    return table
