"""One comparison of the systems and the methods, which its job fills in as it goes."""

from dataclasses import dataclass
from typing import Any, Literal
from uuid import uuid4

from corefviz.dashboard.selection import Collection, Merging
from corefviz.dashboard.ui.jobs import Job
from corefviz.experiments.conclusion import contender
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.methods import Entry, Methods
from corefviz.figures.comparison_tables import (
    datasets_tables,
    errors_table,
    experiment_tables,
    methods_table,
    sweep_table,
)
from corefviz.figures.table import Table
from corefviz.figures.wording import counted
from corefviz.formats.head_matching import NO_HEADS
from corefviz.metrics.schemes import scheme_notes
from corefviz.model import MatchRules, Singletons

Status = Literal["running", "cancelled", "failed", "done"]


@dataclass(frozen=True)
class Scope:
    """All of the selection that a comparison depends on."""

    edition: int
    collection: int
    left_out: frozenset[str]
    singletons: Singletons
    rules: MatchRules


def scope_of(merging: Merging) -> Scope | None:
    if not merging.collections:
        return None
    selection = merging.selection
    number, left_out = selection.collection, selection.left_out
    # The demo's illustration has one document, which would tell nothing.
    longer = [n for n, each in enumerate(merging.collections) if len(each.labels) > 1]
    if longer and number not in longer:
        number, left_out = longer[0], ()
    singletons = selection.settings["singletons"]
    return Scope(merging.edition, number, frozenset(left_out), singletons, selection.rules)


class Study:
    def __init__(self, scope: Scope, collection: Collection) -> None:
        self.scope, self.collection = scope, collection.matched_by(scope.rules)
        self.identity = uuid4().hex
        self.status: Status = "running"
        self.progress: float | None = None
        self.error = ""
        self.names: tuple[str, ...] = ()
        self.schemes: list[str] = []
        self.runs: Runs | None = None
        self.methods: Methods | None = None
        self.tables: dict[str, Table] = {}

    def entry(self, name: str, only_ensembles: bool = False) -> Entry:
        """The one with this label, or else the ensemble that the conclusion speaks of."""
        assert self.methods
        entries = self.methods.ensembles if only_ensembles else self.methods.entries
        named = (entry for entry in entries if entry.label == name)
        return next(named, contender(self.methods.ensembles))

    def work(self, job: Job[Any]) -> None:
        self.names = self.collection.alignment.system_names
        chosen = [k for k, name in enumerate(self.names) if name not in self.scope.left_out]
        runs = Runs(self.collection.alignment, self.scope.singletons, chosen)
        job.on_cancel(runs.cancel)
        schemes = scheme_notes(self.collection.alignment, self.scope.singletons, chosen)
        repairs = self.collection.alignment.repairs
        if headless := sum(note.kind == NO_HEADS for note in repairs):
            schemes.append(
                f"Heads are missing in {counted(headless, 'input')}, so a mention's first word "
                "stands in, as in the CorefUD scorer. A CoNLL-U key with trees would give them"
            )
        with job.commit():
            self.runs, self.schemes = runs, schemes
            job.report(None)
        try:
            for self.progress in runs:
                if runs.has_methods and not self.methods:
                    methods = Methods(runs, seed=0)
                    self._add(job, methods, methods_table(methods), *datasets_tables(methods))
                    self._add(job, methods, errors_table(methods))
                job.report(self.progress)
        except BaseException:
            runs.cancel()
            raise
        job.check()
        sweep = [sweep_table(runs)] if runs.has_key else []
        self._add(job, self.methods, *experiment_tables(runs), *sweep)

    def end(self, status: Status, error: str = "") -> None:
        if self.status == "running":
            self.status, self.error = status, error

    def _add(self, job: Job[Any], methods: Methods | None, *tables: Table) -> None:
        with job.commit():
            self.methods = methods
            self.tables |= {table.name: table for table in tables}
            job.report(self.progress)
