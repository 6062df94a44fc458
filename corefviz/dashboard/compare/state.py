"""The comparisons that the dashboard has made, and the one that fits the user's selection."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from threading import RLock, Thread
from typing import Any, Literal
from uuid import uuid4

from corefviz.dashboard.observable import Observable
from corefviz.dashboard.throttle import Throttle
from corefviz.dashboard.workspace import Collection, DashboardState
from corefviz.experiments.ensemble_runs import Runs
from corefviz.experiments.methods import Methods
from corefviz.figures.comparison_tables import (
    documents_table,
    errors_table,
    experiment_tables,
    methods_table,
)
from corefviz.figures.sweep_table import sweep_table
from corefviz.figures.table import Table
from corefviz.model import CorefError, Singletons

_MOST_KEPT = 12
_PROGRESS_PAUSE = 0.25


@dataclass(frozen=True)
class Subject:
    """All of the selection that a comparison depends on."""

    edition: int
    collection: int
    left_out: frozenset[str]
    singletons: Singletons


class Study:
    """One comparison. Its thread fills it in, and the screen reads it at any time."""

    def __init__(self, subject: Subject, collection: Collection) -> None:
        self.subject, self.collection = subject, collection
        self.identity = uuid4().hex
        self.status: Literal["running", "cancelled", "failed", "done"] = "running"
        self.progress: float | None = None
        self.error = ""
        self.names: tuple[str, ...] = ()
        self.runs: Runs | None = None
        self.methods: Methods | None = None
        self.tables: dict[str, Table] = {}

    def table(self, name: str, entry: int = 0) -> Table:
        """Any that the tab shows. The documents' is for one of the methods' entries."""
        if name == "documents" and self.methods:
            return documents_table(self.methods, self.methods.entries[entry])
        return self.tables[name]

    def cancel(self) -> None:
        if self.status == "running":
            self.status = "cancelled"
            if self.runs:
                self.runs.cancel()

    def work(self, tell: Callable[[], None]) -> None:
        try:
            self._compute(tell)
        except Exception as error:
            if self.runs:
                self.runs.cancel()
            self.status, self.error = "failed", str(error)
            if not isinstance(error, CorefError):
                raise
        finally:
            tell()

    def _compute(self, tell: Callable[[], None]) -> None:
        alignment = self.collection.alignment
        self.names = alignment.system_names
        chosen = [k for k, name in enumerate(self.names) if name not in self.subject.left_out]
        self.runs = runs = Runs(alignment, self.subject.singletons, chosen)
        if self.status != "running":
            return
        tell()
        for self.progress in runs:
            if runs.has_methods and not self.methods:
                methods = Methods(runs, seed=0)
                self._add(methods_table(methods))
                self.methods = methods
                tell()
                self._add(errors_table(methods))
            tell()
        if runs.is_complete:
            self._add(*experiment_tables(runs), *([sweep_table(runs)] if runs.has_key else []))
            self.status = "done"

    def _add(self, *tables: Table) -> None:
        self.tables = self.tables | {table.name: table for table in tables}


class CompareState(Observable):
    """Work starts only while the tab is open, and stops when the selection leaves it behind."""

    def __init__(self, merging: DashboardState) -> None:
        super().__init__()
        self.merging = merging
        self.study: Study | None = None
        """Never one of another selection."""
        self._studies: dict[Subject, Study] = {}
        self._is_open = False
        self._lock = RLock()
        self._tell_soon = Throttle(self._tell, _PROGRESS_PAUSE)
        merging.observe(self._follow)

    def set_open(self, is_open: bool) -> None:
        self._is_open = is_open
        self._follow()

    def cancel(self) -> None:
        if study := self.study:
            study.cancel()
            self._tell()

    def restart(self) -> None:
        with self._lock:
            if self.study and self.study.status in ("cancelled", "failed"):
                del self._studies[self.study.subject]
        self._follow()

    def choose(self, study: Study, changes: Mapping[str, Any]) -> None:
        """A choice of systems or of a document moves the Merge tab to the compared documents."""
        subject = study.subject
        base = {"collection": subject.collection, "left_out": sorted(subject.left_out)}
        is_shared = changes.keys() == {"settings"}
        self.merging.update(changes if is_shared else base | dict(changes), subject.edition)

    def _follow(self) -> None:
        with self._lock:
            subject, old = self._subject(), self.study
            if old and old.subject != subject and old.status == "running":
                old.cancel()
                self._studies.pop(old.subject, None)
            kept = [s for s in self._studies if subject and s.edition == subject.edition]
            self._studies = {s: self._studies[s] for s in kept[-_MOST_KEPT:]}
            if subject and subject not in self._studies and self._is_open:
                study = Study(subject, self.merging.collections[subject.collection])
                self._studies[subject] = study
                Thread(target=study.work, args=[self._tell_soon], daemon=True).start()
            self.study = self._studies.get(subject) if subject else None
        self._tell()

    def _subject(self) -> Subject | None:
        merging = self.merging
        if not merging.collections:
            return None
        selection = merging.selection
        number, left_out = selection.collection, selection.left_out
        # The demo's illustration has one document, which would tell nothing.
        if len(merging.collection.labels) == 1 and number != len(merging.collections) - 1:
            number, left_out = len(merging.collections) - 1, ()
        singletons = selection.settings["singletons"]
        return Subject(merging.edition, number, frozenset(left_out), singletons)
