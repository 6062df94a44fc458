"""Connects the Compare tab to the dashboard's state."""

import json
from collections.abc import Callable
from dataclasses import asdict
from threading import Lock
from typing import Any

from corefviz.dashboard.compare.results import tell_examples, tell_methods, tell_table
from corefviz.dashboard.compare.state import CompareState, Study
from corefviz.dashboard.shell import Shell
from corefviz.dashboard.workspace import DashboardState
from corefviz.figures.theme import PALETTE
from corefviz.metrics.mistakes import Mistake


def add_compare_tab(shell: Shell, merging: DashboardState) -> CompareState:
    state, drawing = CompareState(merging), Lock()

    def redraw() -> None:
        with drawing:
            shell._comparison = json.dumps(_screen(state))

    def about_study(handler: Callable[..., object]) -> Callable[..., object]:
        """A request about results that are no longer shown gets no answer but None."""

        def checked(identity: str, **details: Any) -> object:
            study = state.study
            return handler(study, **details) if study and study.identity == identity else None

        return checked

    def table(study: Study, name: str, entry: int = 0) -> dict[str, Any]:
        return tell_table(study.table(name, entry))

    def examples(study: Study, entry: int, kind: Mistake, page: int) -> dict[str, Any] | None:
        return tell_examples(study.methods, entry, kind, page) if study.methods else None

    def show(study: Study, entry: int, document: str) -> None:
        state.choose(study, _as_scored(study, entry, document))

    state.observe(redraw)
    redraw()
    shell.on_close(state.cancel)
    shell.on_request(
        compare_open=state.set_open,
        compare_cancel=state.cancel,
        compare_restart=state.restart,
        compare_choose=about_study(state.choose),
        compare_table=about_study(table),
        compare_examples=about_study(examples),
        compare_show=about_study(show),
    )
    return state


def _as_scored(study: Study, number: int, document: str) -> dict[str, Any]:
    """The selection under which the Merge tab arrives at an entry's result."""
    entry = study.methods.entries[number] if study.methods else None
    if not (entry and entry.recipe and study.runs):
        return {"document": document}
    settings = asdict(entry.recipe.settings(study.subject.singletons))
    settings["threshold"] = entry.thresholds[study.runs.labels.index(document)]
    del settings["weights"]
    return {"document": document, "weights": {}, "settings": settings}


def _screen(state: CompareState) -> dict[str, Any]:
    study = state.study
    if not study:
        return {"refusal": state.merging.refusal, "study": None}
    # In this order, as the study's thread writes them in the other.
    status, methods, tables, runs = study.status, study.methods, study.tables, study.runs
    subject = study.subject
    shown = {
        "identity": study.identity,
        "status": status,
        "progress": study.progress,
        "error": study.error,
        "collection": study.collection.title if len(state.merging.collections) > 1 else "",
        "singletons": subject.singletons,
        "systems": [{"name": name, "chosen": name not in subject.left_out} for name in study.names],
        "documents": runs and len(runs.documents),
        "lacksKey": bool(runs and not runs.has_key),
        "notes": runs.alignment.notes if runs else (),
        "methods": methods and tell_methods(methods),
        "tables": list(tables),
        "palette": PALETTE,
    }
    return {"refusal": "", "study": shown}
