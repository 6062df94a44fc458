"""Which way of combining the systems is best, and the paper's experiments, as DataFrames."""

from __future__ import annotations

from functools import cached_property
from itertools import zip_longest

import pandas as pd

from corefviz.api.sources import Source, Sources, load_ensemble, warn
from corefviz.experiments.comparison import EnsembleResults, compare_methods, conclusion_of
from corefviz.figures.comparison import (
    agreement_table,
    methods_table,
    oracle_table,
    similarity_table,
    sizes_table,
    tiers_table,
)
from corefviz.figures.results_section import errors_table
from corefviz.figures.sweep import sweep_table
from corefviz.figures.tables.files import as_frame
from corefviz.jobs.workers import Workers
from corefviz.metrics.schemes import scheme_notes
from corefviz.metrics.significance import SIGNIFICANCE
from corefviz.model import EntityScope, Match, MatchRules, Mentions, Singletons, Zeros

_ENTRY = ["kind", "name"]


class Comparison:
    """Scores are fractions of 1. Each table is made when it is first read."""

    def __init__(self, results: EnsembleResults) -> None:
        self._results, self._runs = results, results.runs
        self.conclusion = conclusion_of(results)
        self.notes = tuple(results.notes)
        """What was left out, and why."""
        self.signature = results.seeded_signature

    def __repr__(self) -> str:
        return self.conclusion

    @cached_property
    def methods(self) -> pd.DataFrame:
        """Each system, each ensemble and the oracle, with its gain over the best single system."""
        table = self._by_entry(as_frame(methods_table(self._results)).astype(float))
        return table.assign(significant=table["p"] < SIGNIFICANCE)

    @cached_property
    def datasets(self) -> pd.DataFrame:
        """MELA on each of the key's datasets, and their macro average; no columns if it has one."""
        rows = range(len(self._results.entries))
        return self._by_entry(pd.DataFrame(self._results.by_dataset, index=rows))

    @cached_property
    def agreement(self) -> pd.DataFrame:
        """The paper's Table 1: MELA against the key, then against each system."""
        return self._signed(as_frame(agreement_table(self._runs)))

    @cached_property
    def similarity(self) -> pd.DataFrame:
        """Tables 3 and 8: ensembles by the metric behind their votes."""
        return self._signed(as_frame(similarity_table(self._runs)))

    @cached_property
    def tiers(self) -> pd.DataFrame:
        """Tables 4 and 5: ensembles of systems of similar rank."""
        return self._signed(as_frame(tiers_table(self._runs)))

    @cached_property
    def sizes(self) -> pd.DataFrame:
        """Table 6: ensembles of the best few, at the default and at tuned thresholds."""
        return self._signed(as_frame(sizes_table(self._runs)))

    @cached_property
    def sweep(self) -> pd.DataFrame:
        """The scores at every threshold."""
        return self._signed(as_frame(sweep_table(self._runs), index=3))

    @cached_property
    def oracle(self) -> pd.DataFrame:
        """Table 7: the best system for each document, against merging."""
        return self._signed(as_frame(oracle_table(self._runs)))

    @cached_property
    def documents(self) -> pd.DataFrame:
        """MELA on each document, its gain, and the threshold that an ensemble was scored at."""
        results = self._results
        baseline = results.document_scores(results.best)
        rows = [
            (entry.kind, entry.name, label, ours, ours - theirs, threshold)
            for entry in results.entries
            for label, ours, theirs, threshold in zip_longest(
                self._runs.labels, results.document_scores(entry), baseline, entry.thresholds
            )
        ]
        table = pd.DataFrame(rows, columns=[*_ENTRY, "document", "mela", "gain", "threshold"])
        return self._signed(table.set_index([*_ENTRY, "document"]))

    @cached_property
    def errors(self) -> pd.DataFrame:
        """How many mentions are missed and spurious, and how many entities split and conflated."""
        return self._by_entry(as_frame(errors_table(self._results)))

    @cached_property
    def examples(self) -> pd.DataFrame:
        """A row for each error. `spans` and `words` hold its parts, each a tuple of mentions."""
        runs = self._runs
        rows = [
            (
                *(entry.kind, entry.name, error, runs.labels[number], parts),
                tuple(tuple(map(runs.documents[number].text.text, part)) for part in parts),
            )
            for entry in self._results.entries
            for number, error, parts, _ in self._results.errors(entry)
        ]
        columns = [*_ENTRY, "error", "document", "spans", "words"]
        return self._signed(pd.DataFrame(rows, columns=columns))

    def _by_entry(self, table: pd.DataFrame) -> pd.DataFrame:
        """Beside its kind, a system can have its plain name."""
        entries = [(entry.kind, entry.name) for entry in self._results.entries]
        return self._signed(table.set_axis(pd.MultiIndex.from_tuples(entries, names=_ENTRY)))

    def _signed(self, table: pd.DataFrame) -> pd.DataFrame:
        table.attrs["signature"] = self.signature
        return table


def compare(
    key: Source,
    systems: Sources,
    *,
    singletons: Singletons = "keep",
    match: Match = "exact",
    zeros: Zeros = "dependent",
    mentions: Mentions = "all",
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
    scope: EntityScope = "auto",
) -> Comparison:
    """Combine two or more systems in every way, and score each way against the key.

    Args:
        key: The gold annotation: a path, a `Corpus` or lists of spans.
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        singletons: "keep", or "drop" to remove them from both sides.
        match: How a mention must agree with the key's: "exact", by its "head", or "partial".
        zeros: "dependent" matches zeros by their dependencies, and "linear" by their places.
        mentions: "key" scores only the mentions that the key has.
        seed: Decides the resampling behind intervals and p-values.
        jobs: How many processes; by default one a core.
        scheduler: The address of a Dask cluster to use instead.
        progress: Whether to show a progress bar.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        A comparison: `.conclusion` in words, and DataFrames such as `.methods`, `.sweep` and
        `.errors`.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> comparison = corefviz.compare(linked, [linked, apart], jobs=1)
        >>> float(comparison.methods.loc[("system", "system 1"), "mela"])
        1.0
    """
    alignment = load_ensemble(systems, key, MatchRules(match, zeros, mentions, scope=scope))
    warn([*alignment.notes, *scheme_notes(alignment, singletons)])
    return Comparison(
        compare_methods(alignment, singletons, seed, Workers(jobs, scheduler), progress)
    )
