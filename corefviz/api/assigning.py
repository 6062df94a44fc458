"""Documents to label, and their store. Unlike `labelling`, this loads no pandas and no learner."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from corefviz.active.strategies import LABELLING_DEFAULT
from corefviz.annotation.assignment import Assignment
from corefviz.api.sources import Source, Sources, join, read_parts
from corefviz.formats.files import PathLike, expand_home
from corefviz.model import CorefError, Corpus


def assign(
    texts: Sources, store: PathLike, key: Source | None = None, strategy: str | None = None
) -> Assignment:
    parts, keys = read_parts(texts), [] if key is None else read_parts(key)
    path = store_path(store, [*parts, *keys])
    # Where records hold gold beside a prediction, `join` would take the gold's mentions.
    outputs = [replace(p, documents=tuple(replace(d, gold=None) for d in p)) for p in parts]
    test = join(keys) if keys else None
    chosen = LABELLING_DEFAULT.name if strategy is None else strategy
    return Assignment(join(outputs), path, test, chosen)


def store_path(store: PathLike, inputs: Iterable[Corpus]) -> Path:
    name = os.fspath(store) if isinstance(store, os.PathLike) else store
    if not isinstance(name, str) or "\0" in name or not os.path.split(name)[1].strip():
        raise CorefError("give a path for the store's file, such as store.sqlite")
    path = expand_home(store)
    for source in filter(None, (corpus.source for corpus in inputs)):
        if Path(source).resolve() in path.resolve().parents:
            raise CorefError(f"{store}: in the folder {source}, it would be read as a document")
    return path
