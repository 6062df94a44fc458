"""Scores as a DataFrame."""

from dataclasses import asdict

import pandas as pd

from corefviz.api.sources import Source, Sources, load, warn
from corefviz.metrics.scores import score_corpus, signature
from corefviz.model import Singletons


def score(
    key: Source, systems: Sources, *, singletons: Singletons = "keep", per_document: bool = False
) -> pd.DataFrame:
    """Recall, precision and F1 as fractions of 1, indexed by system, (document,) and metric."""
    alignment = load(systems, key)
    warn(alignment.notes)
    labels = [document.text.label for document in alignment.documents if document.key is not None]
    rows = []
    for number, name in enumerate(alignment.system_names):
        pairs = alignment.scored_pairs(number)
        each = zip(labels, ([pair] for pair in pairs), strict=True)
        for label, scored in each if per_document else [("", pairs)]:
            rows += [
                {"system": name, "document": label, "metric": metric, **asdict(result)}
                for metric, result in score_corpus(scored, singletons).items()
            ]
    index = ["system", "document", "metric"] if per_document else ["system", "metric"]
    table = pd.DataFrame(rows, columns=[*index, "recall", "precision", "f1"]).set_index(index)
    table.attrs["signature"] = signature(singletons=singletons)
    return table
