"""Documents to label, and their store. Unlike `labelling`, this loads no pandas and no learner."""

import os
from dataclasses import replace
from pathlib import Path

from corefviz.active.strategies import LABELLING_DEFAULT
from corefviz.api.sources import Source, Sources, join, read_parts
from corefviz.formats.files import PathLike, expand_home
from corefviz.labelling.assignment import Assignment
from corefviz.model import CorefError


def assign(
    texts: Sources, store: PathLike, key: Source | None = None, strategy: str | None = None
) -> Assignment:
    if not os.path.split(store)[1].strip():
        raise CorefError("give a path for the store's file, such as answers.sqlite")
    path, parts = expand_home(store), read_parts(texts)
    keys = [] if key is None else read_parts(key)
    for source in filter(None, (part.source for part in [*parts, *keys])):
        if Path(source).resolve() in path.resolve().parents:
            raise CorefError(f"{store}: in the folder {source}, it would be read as a document")
    # Where records hold gold beside a prediction, `join` would take the gold's mentions.
    outputs = [replace(p, documents=tuple(replace(d, gold=None) for d in p)) for p in parts]
    test = join(keys) if keys else None
    chosen = LABELLING_DEFAULT.name if strategy is None else strategy
    return Assignment(join(outputs), path, test, chosen)
