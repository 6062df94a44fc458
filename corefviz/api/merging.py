"""Ensembles. The keyword settings are the fields of `MergeSettings`."""

from typing import Any

import pandas as pd

from corefviz.api.ensembles import make_ensemble, notes_of
from corefviz.api.outputs import check_model_output
from corefviz.api.sources import Source, Sources, as_list, load_ensemble, warn
from corefviz.ensemble.review import verdicts
from corefviz.ensemble.trace import Trace
from corefviz.experiments.merging import merge_corpus
from corefviz.formats.files import PathLike
from corefviz.formats.saving import write_text
from corefviz.jobs.workers import Workers
from corefviz.model import Corpus, MatchRules


def merge(
    systems: Sources,
    *,
    key: Source | None = None,
    model: PathLike | None = None,
    save_model: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    **settings: Any,
) -> Corpus:
    """Combine two or more systems' outputs into one.

    Args:
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        key: Gold annotation, for a method that learns from it.
        model: A file that `save_model` wrote, to merge by in place of a key.
        save_model: Where to write what the learned method fits, as JSON.
        jobs: How many processes; by default this one alone.
        scheduler: The address of a Dask cluster to use instead.
        progress: Whether to show a progress bar.
        **settings: The flags of `corefviz merge`, such as `method`, `threshold` and `singletons`.
            The method is "auto", unless a setting is given that only "paper" has, such as `metric`.

    Returns:
        The ensemble, as a `Corpus`.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> [document.entities for document in corefviz.merge([linked, linked, apart])]
        [(((0, 0), (2, 2)),)]
    """
    systems = as_list(systems)
    if save_model is not None:
        check_model_output(save_model, [*systems, key, model])
    alignment, workers = (
        load_ensemble(systems, key, MatchRules.among(settings)),
        Workers(jobs, scheduler),
    )
    ensemble = make_ensemble(alignment, settings, model)
    warn(notes_of(alignment, ensemble))
    if save_model is not None:
        write_text(save_model, ensemble.fitted().text())
    return merge_corpus(alignment, ensemble, workers, progress)[0]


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
    alignment = load_ensemble(systems, key, MatchRules.among(settings))
    ensemble = make_ensemble(alignment, settings, model)
    warn(notes_of(alignment, ensemble))
    return ensemble.trace(alignment.find(document))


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
    alignment = load_ensemble(systems, key, MatchRules.among(settings))
    ensemble = make_ensemble(alignment, settings, model)
    warn(notes_of(alignment, ensemble))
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
