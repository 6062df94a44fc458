"""Which way of combining the systems is best, and the paper's experiments, as DataFrames."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import pandas as pd

from corefviz.api.sources import Source, Sources, load_ensemble, warn
from corefviz.experiments import paper_tables
from corefviz.experiments.conclusion import conclusion_of, results_of
from corefviz.experiments.labels import system_labels
from corefviz.experiments.methods import F1_SCORES, Entry, Methods, compare_methods
from corefviz.experiments.results import Contestant
from corefviz.jobs.workers import Workers
from corefviz.metrics.schemes import scheme_notes
from corefviz.model import Match, MatchRules, Mentions, Singletons, Zeros

_ENTRY = ("kind", "name")


class Comparison:
    """Scores are fractions of 1. Each table is made when it is first read."""

    def __init__(self, methods: Methods) -> None:
        self._methods, self._runs, self._results = methods, methods.runs, results_of(methods)
        self.conclusion = conclusion_of(methods)
        self.notes = tuple(methods.notes)
        """What was left out, and why."""
        self.signature = methods.signature

    def __repr__(self) -> str:
        return self.conclusion

    @cached_property
    def methods(self) -> pd.DataFrame:
        """Each system, each ensemble and the oracle, with its gain over the best single system."""
        rows = (
            {
                **_named(entry),
                **{metric: entry.scores[metric] for metric in F1_SCORES},
                "gain": entry.gain,
                **dict(zip(("low", "high"), entry.interval or (None, None), strict=True)),
                "p": entry.p,
                "raw_p": entry.raw_p,
            }
            for entry in self._methods.entries
        )
        return (
            self._frame(rows, _ENTRY)
            .astype(float)
            .assign(significant=[entry.is_significant for entry in self._methods.entries])
        )

    @cached_property
    def datasets(self) -> pd.DataFrame:
        """MELA on each of the key's datasets, and their macro average; no columns if it has one."""
        scores = self._results.by_dataset
        rows = (
            _named(entry) | {name: own[place] for name, own in scores.items()}
            for place, entry in enumerate(self._methods.entries)
        )
        return self._frame(rows, _ENTRY)

    @cached_property
    def agreement(self) -> pd.DataFrame:
        """The paper's Table 1: MELA against the key, then against each system."""
        found = paper_tables.agreement(self._runs)
        names = [self._runs.names[k] for k in self._runs.ranked]
        heads = list(system_labels(names, ["key"]))
        table = pd.DataFrame(found.between, pd.Index(names, name="system"), heads)
        table.insert(0, "key", found.key or [])
        table.attrs["signature"] = self.signature
        return table

    @cached_property
    def similarity(self) -> pd.DataFrame:
        """Tables 3 and 8: ensembles by the metric behind their votes."""
        return self._lines(paper_tables.by_similarity(self._runs))

    @cached_property
    def tiers(self) -> pd.DataFrame:
        """Tables 4 and 5: ensembles of systems of similar rank."""
        return self._lines(paper_tables.by_tier(self._runs))

    @cached_property
    def sizes(self) -> pd.DataFrame:
        """Table 6: ensembles of the best few, at the default and at tuned thresholds."""
        lines = list(paper_tables.by_size(self._runs))
        table = self._lines(lines)
        return table.assign(thresholds=pd.Series([line.thresholds for line in lines], table.index))

    @cached_property
    def sweep(self) -> pd.DataFrame:
        """The scores at every threshold."""
        rows = (
            {"ensemble": p.ensemble, "votes": p.votes, "threshold": p.threshold, **p.scores}
            for p in paper_tables.sweep(self._runs)
        )
        return self._frame(rows, ("ensemble", "votes", "threshold"))

    @cached_property
    def oracle(self) -> pd.DataFrame:
        """Table 7: the best system for each document, against merging."""
        return self._lines(paper_tables.against_oracle(self._runs))

    @cached_property
    def documents(self) -> pd.DataFrame:
        """MELA on each document, its gain, and the threshold that an ensemble was scored at."""
        baseline = self._methods.best.document_scores
        rows = (
            {
                **_named(entry),
                "document": label,
                "mela": entry.document_scores[number],
                "gain": entry.document_scores[number] - baseline[number],
                "threshold": entry.thresholds[number] if entry.thresholds else None,
            }
            for entry in self._methods.entries
            for number, label in enumerate(self._runs.labels)
        )
        return self._frame(rows, (*_ENTRY, "document"))

    @cached_property
    def errors(self) -> pd.DataFrame:
        """How many mentions are missed and spurious, and how many entities split and conflated."""
        counted = ((e, self._results.error_counts(own)[""]) for e, own in self._contestants())
        rows = (dict([*_named(entry).items(), *counts.items()]) for entry, counts in counted)
        return self._frame(rows, _ENTRY)

    @cached_property
    def examples(self) -> pd.DataFrame:
        """A row for each error. `spans` and `words` hold its parts, each a tuple of mentions."""
        runs = self._runs
        rows = [
            (
                *(entry.kind, entry.name, error, runs.labels[number], parts),
                tuple(tuple(map(runs.documents[number].text.text, part)) for part in parts),
            )
            for entry, contestant in self._contestants()
            for number, error, parts, _ in self._results.errors(contestant)
        ]
        table = pd.DataFrame(rows, columns=[*_ENTRY, "error", "document", "spans", "words"])
        table.attrs["signature"] = self.signature
        return table

    def _contestants(self) -> Iterable[tuple[Entry, Contestant]]:
        return zip(self._methods.entries, self._results.contestants, strict=True)

    def _lines(self, lines: Iterable[paper_tables.Line]) -> pd.DataFrame:
        rows = ({"group": line.group, "name": line.name, **line.scores} for line in lines)
        return self._frame(rows, ("group", "name"))

    def _frame(self, rows: Iterable[Mapping[str, object]], index: Sequence[str]) -> pd.DataFrame:
        table = pd.DataFrame(list(rows)).set_index(list(index))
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

    Returns:
        A comparison: `.conclusion` in words, and DataFrames such as `.methods`, `.sweep` and
        `.errors`.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> comparison = corefviz.compare(linked, [linked, apart], jobs=1)
        >>> float(comparison.methods.loc[("system", "system 1"), "mela"])
        1.0
    """
    alignment = load_ensemble(systems, key, MatchRules(match, zeros, mentions))
    warn([*alignment.notes, *scheme_notes(alignment, singletons)])
    return Comparison(
        compare_methods(alignment, singletons, seed, Workers(jobs, scheduler), progress)
    )


def _named(entry: Entry) -> dict[str, str]:
    return {"kind": entry.kind, "name": entry.name}
