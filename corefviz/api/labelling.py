"""Documents to label, and what a person's answers make of them."""

import os
from dataclasses import replace
from pathlib import Path

import pandas as pd

from corefviz.api.sources import Source, Sources, _corpus, _listed, join, warn
from corefviz.formats.files import PathLike, expand_home
from corefviz.labelling.assignment import STRATEGIES, Assignment
from corefviz.labelling.learner import Learner
from corefviz.labelling.resolution import LINK_COLUMNS, Resolution, resolve_texts
from corefviz.labelling.store import Store
from corefviz.model import CorefError, Corpus


def labelled(texts: Sources, store: PathLike) -> tuple[Corpus, pd.DataFrame]:
    """The texts as the store's answers resolve them, and a table of the links that do it."""
    assignment = assign(texts, store)
    warn(assignment.notes)
    resolution = resolve_store(assignment)
    return resolution.corpus, pd.DataFrame(resolution.links, columns=LINK_COLUMNS)


def resolve_store(assignment: Assignment) -> Resolution:
    ledger = Store(assignment.store, assignment.texts).inspect()
    return resolve_texts(assignment, ledger, Learner(assignment.texts))


def assign(
    texts: Sources, store: PathLike, key: Source | None = None, strategy: str | None = None
) -> Assignment:
    if not os.fspath(store).strip():
        raise CorefError("give a path for the store, such as answers.sqlite")
    path, listed = expand_home(store), _listed(texts)
    parts = [_corpus(source, "spans", len(listed) > 1) for source in listed]
    for source in filter(None, (part.source for part in parts)):
        if Path(source).resolve() in path.resolve().parents:
            raise CorefError(f"{store}: in the folder {source}, it would be read as a document")
    # Where records hold gold beside a prediction, `join` would take the gold's mentions.
    outputs = [replace(p, documents=tuple(replace(d, gold=None) for d in p)) for p in parts]
    test = None if key is None else join(key)
    return Assignment(join(outputs), path, test, STRATEGIES[0] if strategy is None else strategy)
