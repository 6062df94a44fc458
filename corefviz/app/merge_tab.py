"""Connects the Merge tab to the dashboard's state."""

import json
from threading import Thread
from typing import Any

from corefviz.app.state import DashboardState
from corefviz.ensemble.ballots import ballot
from corefviz.ensemble.trace import Trace
from corefviz.model import CorefError
from corefviz.widgets.merge_screen import letter, without_common_start
from corefviz.widgets.shell import Shell
from corefviz.widgets.story import tell_merge, tell_story


def add_merge_tab(shell: Shell, state: DashboardState) -> None:
    answered = None
    shown: Trace | None = None

    def redraw() -> None:
        nonlocal shown
        shell._threshold = state.selection.settings["threshold"]
        screen, shown = _screen(state)
        shell._screen = json.dumps(screen | {"answers": answered})

    def choose(request: str, edition: int, changes: dict[str, Any]) -> None:
        nonlocal answered
        answered = request
        state.update(changes, edition)

    def votes_on(step: int, one: int, other: int) -> dict[str, Any] | None:
        if shown is None:
            return None
        merge, is_candidate = ballot(shown, step, shown.mentions[one], shown.mentions[other])
        numbers = {span: number for number, span in enumerate(shown.mentions)}
        return tell_merge(merge, numbers) | {"isCandidate": is_candidate}

    def prepare() -> None:
        """The first screen is up and steps by itself, so the kernel can prepare the rest."""
        for collection in state.collections:
            _ = collection.alignment

    state.observe(redraw)
    redraw()
    shell.on_request(
        choose=choose, ballot=votes_on, prepare=lambda: Thread(target=prepare, daemon=True).start()
    )
    shell.observe(lambda change: state.remember_threshold(change["new"]), "_threshold")


def _screen(state: DashboardState) -> tuple[dict[str, Any], Trace | None]:
    if state.refusal:
        return {"error": state.refusal}, None
    document, menu = state.document, _menu(state)
    try:
        trace = state.trace()
    except CorefError as error:
        return {"menu": menu, "error": str(error)}, None
    return {"menu": menu, "story": tell_story(document.text, trace, document.key)}, trace


def _menu(state: DashboardState) -> dict[str, Any]:
    selection, collection = state.selection, state.collection
    names = collection.alignment.system_names
    return {
        "collections": [{"title": c.title, "labels": c.labels} for c in state.collections],
        "edition": state.edition,
        "collection": selection.collection,
        "document": state.document.labels[0],
        "caption": collection.caption,
        "notes": collection.alignment.notes,
        "systems": [
            {
                "name": name,
                "short": short,
                "letter": letter(k),
                "weight": selection.weights.get(name, 1),
                "chosen": name not in selection.left_out,
            }
            for k, (name, short) in enumerate(zip(names, without_common_start(names), strict=True))
        ],
        "settings": selection.settings,
    }
