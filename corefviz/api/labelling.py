"""What a person's answers make of the documents."""

from __future__ import annotations

import pandas as pd

from corefviz.annotation.assignment import Assignment
from corefviz.annotation.learner import Learner
from corefviz.annotation.resolution import LINK_COLUMNS, Resolution, resolve_texts
from corefviz.annotation.store import Store
from corefviz.api.assigning import assign
from corefviz.api.sources import Sources, warn
from corefviz.formats.files import PathLike
from corefviz.model import Corpus


def labelled(texts: Sources, store: PathLike) -> tuple[Corpus, pd.DataFrame]:
    """Resolve texts by a person's answers, and by what the learner makes of them.

    Args:
        texts: The documents that were given to `label`.
        store: The file that holds the answers.

    Returns:
        The resolved `Corpus`, and a DataFrame of its links, each answered, inferred or predicted.

    Example:
        >>> corpus, links = corefviz.labelled("texts.txt", "labels.sqlite")
        >>> "answered" in set(links["source"])
        True
    """
    assignment = assign(texts, store)
    warn(assignment.notes)
    resolution = resolve_store(assignment)
    return resolution.corpus, pd.DataFrame(resolution.links, columns=LINK_COLUMNS)


def resolve_store(assignment: Assignment) -> Resolution:
    ledger = Store(assignment.store, assignment.texts).inspect()
    return resolve_texts(assignment, ledger, Learner(assignment.texts))
