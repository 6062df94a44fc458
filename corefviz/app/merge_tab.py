"""Connects the Merge tab to the dashboard's state."""

import json
from threading import Thread
from typing import Any

from corefviz.app.state import DashboardState
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.settings import MergeSettings, require_ensemble
from corefviz.model import CorefError
from corefviz.widgets.merge_screen import letter, without_common_start
from corefviz.widgets.shell import Shell
from corefviz.widgets.story import tell_story


def add_merge_tab(shell: Shell, state: DashboardState) -> None:
    answered = None

    def redraw() -> None:
        shell._threshold = state.selection.settings["threshold"]
        shell._screen = json.dumps(_screen(state) | {"answers": answered})

    def choose(request: str, edition: int, changes: dict[str, Any]) -> None:
        nonlocal answered
        answered = request
        state.update(changes, edition)

    def prepare() -> None:
        """The first screen is up and steps by itself, so the kernel can prepare the rest."""
        for collection in state.collections:
            _ = collection.alignment

    state.observe(redraw)
    redraw()
    shell.on_request(choose=choose, prepare=lambda: Thread(target=prepare, daemon=True).start())
    shell.observe(lambda change: state.remember_threshold(change["new"]), "_threshold")


def _screen(state: DashboardState) -> dict[str, Any]:
    if state.refusal:
        return {"error": state.refusal}
    selection, collection = state.selection, state.collection
    alignment = collection.alignment
    names = alignment.system_names
    document = alignment.find(selection.document or collection.labels[0])
    chosen = [number for number, name in enumerate(names) if name not in selection.left_out]
    weights = [selection.weights.get(name, 1) for name in names]
    shorts = without_common_start(names)
    menu = {
        "collections": [{"title": c.title, "labels": c.labels} for c in state.collections],
        "edition": state.edition,
        "collection": selection.collection,
        "document": document.labels[0],
        "caption": collection.caption,
        "notes": alignment.notes,
        "systems": [
            {
                "name": name,
                "short": shorts[k],
                "letter": letter(k),
                "weight": weights[k],
                "chosen": k in chosen,
            }
            for k, name in enumerate(names)
        ],
        "settings": selection.settings,
    }
    try:
        require_ensemble([names[k] for k in chosen])
        settings = MergeSettings(**selection.settings, weights=tuple(weights[k] for k in chosen))
        trace = Ensemble(alignment, settings, chosen).trace(document)
    except CorefError as error:
        return {"menu": menu, "error": str(error)}
    return {"menu": menu, "story": tell_story(document.text, trace, document.key)}
