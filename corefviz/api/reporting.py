"""The public call `results`: the tables and figures of a paper's results section."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from corefviz.api.result_files import check_results_output, write_results
from corefviz.api.sources import Source, Sources, load, warn
from corefviz.experiments.comparison import compare_methods
from corefviz.experiments.results import Results
from corefviz.experiments.splits import Split
from corefviz.figures.rendering import draw, render_print
from corefviz.figures.results_section import (
    datasets_tables,
    examples_table,
    split_tables,
    standard_table,
    table_of_view,
    with_all_others,
)
from corefviz.figures.tables.files import as_frame
from corefviz.figures.tables.table import Table
from corefviz.figures.views import FIGURES, VIEWS, Choices, check_view, kind_of
from corefviz.formats.files.paths import PathLike, names_a_folder
from corefviz.formats.files.saving import write_text
from corefviz.jobs.workers import Workers
from corefviz.metrics.schemes import scheme_notes
from corefviz.model import EntityScope, Match, MatchRules, Mentions, Singletons, Zeros, check_choice

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_VIEWS = tuple(name for name, view in VIEWS.items() if view.subject == "results")


class ResultsSection:
    """Scores are fractions of 1. `by` is "genre", "folder", "document", "kind", "size",
    "distance", or the path of a CSV file of documents and their groups."""

    def __init__(self, found: Results) -> None:
        self._results, self.signature = found, found.signature

    def __repr__(self) -> str:
        return repr(self.scores)

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Recall, precision and F1 of MUC, B³ and CEAF-e, and MELA."""
        return self._frame("standard", Choices())

    def gains(self, baseline: str | None = None, metric: str = "mela") -> pd.DataFrame:
        """Over the baseline, by default the best system. `p` is corrected, and `raw_p` is not."""
        return self._frame("gains", Choices(baseline=baseline, score=metric))

    def breakdown(
        self, by: PathLike, metric: str = "mela", baseline: str | None = None
    ) -> pd.DataFrame:
        """F1 in each group of documents, or B³ in each class of mentions."""
        return self._frame("breakdown", Choices(by=str(by), baseline=baseline, score=metric))

    def errors(self, by: PathLike | None = None) -> pd.DataFrame:
        """How many mentions are missed and spurious, and how many entities split and conflated."""
        return self._frame("errors", Choices(by=None if by is None else str(by)))

    def examples(self, by: PathLike | None = None) -> pd.DataFrame:
        """A row for each error, with its place and the words around it."""
        return as_frame(examples_table(self._results, self._split(by)), index=0)

    def figure(self, view: str, **options: Any) -> Figure:
        """Draw "gains", "breakdown" or "errors". The options are those of `corefviz.figure`."""
        choices = self._choices(view, FIGURES[0], options)
        drawn = draw(view, self._table(view, choices), choices)
        warn(drawn.notes)
        return drawn

    def save(self, path: PathLike, view: str = "standard", **options: Any) -> None:
        """Write one view as a table or a figure; or, with a closing slash, all into a folder."""
        found = self._results
        check_results_output(path, [corpus.source or None for corpus in found.alignment.corpora])
        if names_a_folder(path):
            choices = Choices(**options)
            metric, split = choices.score or "mela", self._split(choices.by)
            tables = [standard_table(found), *datasets_tables(found)]
            if split:
                tables += split_tables(found, [split], metric, choices.baseline, has_errors=True)
            tables = with_all_others(found, tables, metric, choices.baseline)
            return warn(write_results(found, tables, path))
        choices = self._choices(view, kind_of(path), options)
        rendered = render_print(view, self._table(view, choices), kind_of(path), choices)
        warn(rendered.notes)
        return write_text(path, rendered.content)

    def _choices(self, view: str, kind: str, options: dict[str, Any]) -> Choices:
        check_choice("view", view, _VIEWS)
        check_view(view, kind, choices := Choices(**options))
        return choices

    def _split(self, by: PathLike | None) -> Split | None:
        split = None if by is None else self._results.split(by)
        warn(split.notes if split else ())
        return split

    def _frame(self, view: str, choices: Choices) -> pd.DataFrame:
        return as_frame(self._table(view, choices))

    def _table(self, view: str, choices: Choices) -> Table:
        return table_of_view(self._results, view, choices, self._split(choices.by))


def results(
    key: Source,
    systems: Sources,
    *,
    ensembles: bool = False,
    singletons: Singletons = "keep",
    match: Match = "exact",
    zeros: Zeros = "dependent",
    mentions: Mentions = "all",
    seed: int = 0,
    scope: EntityScope = "auto",
) -> ResultsSection:
    """The tables and figures of a paper's results section, for one system or many.

    Args:
        key: The gold annotation: a path, a `Corpus` or lists of spans.
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        ensembles: Whether to add every method's ensemble of the systems, as `compare` does.
        singletons: As for `score`.
        match: As for `score`.
        zeros: As for `score`.
        mentions: As for `score`.
        seed: Decides the resampling behind intervals and p-values.
        scope: How far an entity reaches: its "document", its "topic" or the "corpus".

    Returns:
        An object with `.scores`, `.gains()`, `.breakdown(by)`, `.errors()` and `.examples()` as
        DataFrames, and with `.figure(view)` and `.save(path)`.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> section = corefviz.results(linked, [apart])
        >>> section.errors().loc["system 1", "split"].item()
        1
    """
    alignment = load(systems, key, MatchRules(match, zeros, mentions, scope=scope))
    warn([*alignment.notes, *scheme_notes(alignment, singletons)])
    if not ensembles:
        return ResultsSection(Results.of_systems(alignment, singletons, seed=seed))
    return ResultsSection(
        compare_methods(alignment, singletons, seed, Workers(), False, only="methods")
    )
