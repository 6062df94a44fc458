"""Label without the dashboard: what is to be labelled, and what the answers make of it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from corefviz.active.strategies import LABELLING_DEFAULT
from corefviz.annotation.label.assignment import Assignment
from corefviz.annotation.label.labelled_corpus import LINK_COLUMNS, resolve_texts
from corefviz.annotation.label.learner import Learner
from corefviz.annotation.store import store_path
from corefviz.api.sources import Source, Sources, join, read_parts, warn
from corefviz.formats.files.paths import PathLike
from corefviz.model import Corpus

if TYPE_CHECKING:
    import pandas as pd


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
    import pandas as pd

    assignment = assign(texts, store)
    warn(assignment.notes)
    resolved = resolve_texts(Learner(assignment), assignment.store.inspect())
    return resolved.corpus, pd.DataFrame(resolved.links, columns=LINK_COLUMNS)
