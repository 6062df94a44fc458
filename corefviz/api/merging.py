"""Ensembles, and their merges."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pandas as pd

from corefviz.api.ensembles import load_and_combine
from corefviz.api.keywords import keywords
from corefviz.api.outputs import check_model_output
from corefviz.api.sources import Source, Sources
from corefviz.ensemble.evaluation import verdicts
from corefviz.ensemble.settings import (
    SETTING_NAMES,
    LoneMentions,
    NestedMentions,
    Similarity,
    Votes,
)
from corefviz.ensemble.trace import Trace
from corefviz.experiments.merging import merge_corpus
from corefviz.formats.files.paths import PathLike
from corefviz.formats.files.saving import write_text
from corefviz.formats.python_objects import as_list
from corefviz.jobs.workers import Workers
from corefviz.model import Corpus, EntityScope, Match, Mentions, Singletons, Zeros


def merge(
    systems: Sources,
    *,
    key: Source | None = None,
    method: str | None = None,
    threshold: float | None = None,
    singletons: Singletons | None = None,
    match: Match | None = None,
    zeros: Zeros | None = None,
    mentions: Mentions | None = None,
    metric: Similarity | None = None,
    votes: Votes | None = None,
    up: float | None = None,
    down: float | None = None,
    weights: Sequence[float] | None = None,
    lone: LoneMentions | None = None,
    nested: NestedMentions | None = None,
    model: PathLike | None = None,
    save_model: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    scope: EntityScope | None = None,
) -> Corpus:
    """Combine two or more systems' outputs into one.

    Args:
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        key: Gold annotation, for a method that learns from it.
        method: "auto", "paper", "learned", "majority" or "cspa". By default "auto", or "paper" if
            any setting from `metric` to `nested` is given, as only "paper" has them all.
        threshold: Merging goes on while the best total is above this; by default 0.
        singletons: "keep" (the default), or "drop" to remove the entities of one mention.
        match: How mentions must agree: "exact" (the default), "head" or "partial".
        zeros: Match zeros by their dependencies ("dependent", the default) or places ("linear").
        mentions: Score "all" mentions (the default), or only those of the "key".
        metric: What each system votes by: "mela" (the default), "muc", "bcub" or "ceafe".
        votes: "cached" (the default), "fresh" or "continuous".
        up: The vote for a merge; by default 2.
        down: The vote against a merge; by default -1.
        weights: A factor on each system's votes, in the order of the systems.
        lone: For mentions that one system alone found: "paper" (the default), "remove" or "keep".
        nested: For a mention inside another of its entity: "remove" (the default) or "keep".
        model: A file that `save_model` wrote, to merge by in place of a key.
        save_model: Where to write what the learned method fits, as JSON.
        jobs: How many processes; by default this one alone.
        scheduler: The address of a Dask cluster to use instead.
        progress: Whether to show a progress bar.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        The ensemble, as a `Corpus`.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> [document.entities for document in corefviz.merge([linked, linked, apart])]
        [(((0, 0), (2, 2)),)]
    """
    settings = {
        n: value for n, value in locals().items() if n in SETTING_NAMES and value is not None
    }
    systems = as_list(systems)
    if save_model is not None:
        check_model_output(save_model, [*systems, key, model])
    workers = Workers(jobs, scheduler)
    alignment, ensemble = load_and_combine(systems, key, settings, model)
    if save_model is not None:
        write_text(save_model, ensemble.fitted().text())
    return merge_corpus(alignment, ensemble, workers, progress)[0]


@keywords(SETTING_NAMES)
def trace(
    systems: Sources,
    *,
    key: Source | None = None,
    document: str | None = None,
    model: PathLike | None = None,
    **settings: Any,
) -> Trace:
    """Every merge on one document, with its votes.

    Args:
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        key: Gold annotation, for a method that learns from it.
        document: A document's label; by default the first.
        model: As for `merge`.
        **settings: As for `merge`.

    Returns:
        A trace, whose `.merges` are in order and go on past the threshold.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> [merge] = corefviz.trace([linked, linked, apart]).merges
        >>> merge.left, merge.right, [vote.links for vote in merge.votes]
        ((0, 0), (2, 2), [True, True, False])
    """
    alignment, ensemble = load_and_combine(systems, key, settings, model)
    return ensemble.trace(alignment.find(document))


@keywords(SETTING_NAMES)
def merge_table(
    systems: Sources,
    *,
    key: Source | None = None,
    document: str | None = None,
    model: PathLike | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """The trace of one document as a table.

    Args:
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        key: Gold annotation; it adds the column `gold`, a verdict on each merge.
        document: A document's label; by default the first.
        model: As for `merge`.
        **settings: As for `merge`.

    Returns:
        A DataFrame with a row for each merge and system. Where the words add to the votes, as
        under `auto`, it has a column `words`.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> table = corefviz.merge_table([linked, linked, apart], method="paper")
        >>> table["vote"].astype(int).tolist()
        [2, 2, -1]
    """
    alignment, ensemble = load_and_combine(systems, key, settings, model)
    found = alignment.find(document)
    traced = ensemble.trace(found)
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
    if any(merge.prior for merge in traced.merges):
        priors = [traced.merges[step - 1].prior for step in table["step"]]
        table.insert(merge_columns.index("total"), "words", priors)
    if found.key is not None:
        labels = [verdict.label for verdict in verdicts(traced, found.key)]
        table["gold"] = [labels[step - 1] for step in table["step"]]
    table.attrs["signature"] = traced.settings.signature()
    return table
