"""What a person's answers make of the documents."""

import pandas as pd

from corefviz.api.assigning import assign
from corefviz.api.sources import Sources, warn
from corefviz.formats.files import PathLike
from corefviz.labelling.assignment import Assignment
from corefviz.labelling.learner import Learner
from corefviz.labelling.resolution import LINK_COLUMNS, Resolution, resolve_texts
from corefviz.labelling.store import Store
from corefviz.model import Corpus


def labelled(texts: Sources, store: PathLike) -> tuple[Corpus, pd.DataFrame]:
    """The texts as the store's answers resolve them, and a table of the links that do it."""
    assignment = assign(texts, store)
    warn(assignment.notes)
    resolution = resolve_store(assignment)
    return resolution.corpus, pd.DataFrame(resolution.links, columns=LINK_COLUMNS)


def resolve_store(assignment: Assignment) -> Resolution:
    ledger = Store(assignment.store, assignment.texts).inspect()
    return resolve_texts(assignment, ledger, Learner(assignment.texts))
