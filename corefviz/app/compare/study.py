"""One comparison of the systems and the methods, which its job fills in as it goes."""

from dataclasses import replace
from functools import cached_property
from typing import Any, Literal
from uuid import uuid4

from corefviz.app.selection import Merging, Scope, own_collection
from corefviz.app.ui.jobs import Job
from corefviz.experiments.agreement import Team
from corefviz.experiments.comparison import EnsembleResults, ranked_systems
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.results import Entry, Results
from corefviz.figures.comparison import experiment_tables, methods_table
from corefviz.figures.results_section import (
    datasets_tables,
    errors_table,
    standard_table,
    usual_splits,
)
from corefviz.figures.sweep import sweep_table
from corefviz.figures.tables.table import Table
from corefviz.figures.team import finding, team_matrix
from corefviz.formats.alignment.aligned import NO_HEADS
from corefviz.formats.roles import require_ensemble
from corefviz.metrics.schemes import scheme_notes
from corefviz.model import summarise
from corefviz.state.inputs import Checked

Status = Literal["running", "cancelled", "failed", "done"]


def compared_scope(merging: Merging, checked: Checked) -> Scope | None:
    selection = merging.selection
    if checked.alignment and checked.has_lone_system:
        singletons, rules = selection.settings["singletons"], selection.rules
        own = own_collection(checked.alignment).matched_by(rules)
        return Scope(merging.edition, 0, frozenset(), singletons, rules, own, checked.identity)
    # The demo's illustration has one document, which would tell nothing.
    longer = [n for n, each in enumerate(merging.collections) if len(each.labels) > 1]
    if longer and selection.collection not in longer:
        return replace(merging, selection=selection.changed(collection=longer[0])).scope
    return merging.scope


class Study:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.identity = uuid4().hex
        self.status: Status = "running"
        self.progress: float | None = None
        self.error = ""
        self.names: tuple[str, ...] = ()
        self.notes: tuple[str, ...] = ()
        self.schemes: list[str] = []
        self.lacks_key = False
        self.finding = ""
        """Without a key: how far they agree."""
        self.documents = 0
        self.runs: Runs | None = None
        self.results: Results | None = None
        """The systems' alone, until the ensembles' have come."""
        self.splits: dict[str, str] = {}
        """The titles of those that these files allow."""
        self.tables: dict[str, Table] = {}

    @property
    def methods(self) -> EnsembleResults | None:
        """The results, once the ensembles' have come."""
        return self.results if isinstance(self.results, EnsembleResults) else None

    def entry(self, label: str, only_ensembles: bool = False) -> Entry:
        """The one with this label, or else the one that the conclusion speaks of."""
        assert self.results
        entries = (e for e in self.results.entries if e.kind == "ensemble" or not only_ensembles)
        named = (entry for entry in entries if entry.label == label)
        return next(named, self.results.leader or self.results.best)

    def baseline(self, name: str) -> str | None:
        """None if it has been left out, or has not come yet."""
        return name if self.results and name in (e.label for e in self.results.usable) else None

    @cached_property
    def team(self) -> Team:
        return Team(self.scope.collection.alignment, self.scope.singletons, self.scope.voters)

    def work(self, job: Job[Any]) -> None:
        alignment, singletons = self.scope.collection.alignment, self.scope.singletons
        self.names = alignment.system_names
        chosen = self.scope.voters
        if not alignment.key:
            return self._without_key(job)
        runs = None if self.scope.lone_list else Runs(alignment, singletons, chosen)
        schemes = scheme_notes(alignment, singletons, chosen)
        schemes += summarise(note for note in alignment.repairs if note.kind == NO_HEADS)
        with job.commit():
            self.runs, self.schemes, self.notes = runs, schemes, alignment.notes
            self.documents = sum(
                len(d.text.sources) for d in alignment.documents if d.key is not None
            )
            job.report(None)
        results = (
            ranked_systems(runs) if runs else Results.of_systems(alignment, singletons, chosen)
        )
        self.splits = {split.name: split.title for split in usual_splits(results)}
        self._add(job, results, standard_table(results))
        if not runs:
            return self._add(job, results, errors_table(results))
        return self._merge(job, runs)

    def _without_key(self, job: Job[Any]) -> None:
        require_ensemble([self.names[k] for k in self.scope.voters])
        team, found = self.team, finding(self.team)
        with job.commit():
            self.finding = found
            self.lacks_key, self.notes, self.documents = True, team.notes, len(team.documents)
            job.report(None)
        self._add(job, None, team_matrix(team))

    def _merge(self, job: Job[Any], runs: Runs) -> None:
        job.on_cancel(runs.cancel)
        try:
            for self.progress in runs:
                if runs.has_methods and not self.methods:
                    results = EnsembleResults(runs, seed=0)
                    tables = methods_table(results), standard_table(results)
                    self._add(job, results, *tables, *datasets_tables(results))
                    self._add(job, results, errors_table(results))
                job.report(self.progress)
        except BaseException:
            runs.cancel()
            raise
        job.check()
        self._add(job, self.results, *experiment_tables(runs), sweep_table(runs))

    def end(self, status: Status, error: str = "") -> None:
        if self.status == "running":
            self.status, self.error = status, error

    def _add(self, job: Job[Any], results: Results | None, *tables: Table) -> None:
        with job.commit():
            self.results = results
            self.tables |= {table.name: table for table in tables}
            job.report(self.progress)
