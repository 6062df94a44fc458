"""Connects the Merge tab to the dashboard's state."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any

from corefviz.dashboard.merge.menu import merge_menu
from corefviz.dashboard.shell import Shell
from corefviz.dashboard.ui.messages import to_json
from corefviz.dashboard.ui.stepper.replay import tell_merge, trace_message
from corefviz.dashboard.workspace import DashboardState
from corefviz.ensemble.ballots import ballot
from corefviz.ensemble.trace import Trace
from corefviz.model import CorefError

_LONG_TEXT_WORDS = 5000
"""Beyond this, the tab says what it is merging before it starts."""


def add_merge_tab(shell: Shell, state: DashboardState) -> None:
    answered = None
    shown: Trace | None = None

    def send(screen: dict[str, Any]) -> None:
        shell._threshold = state.selection.settings["threshold"]
        shell._screen = json.dumps(screen | {"answers": answered}, separators=(",", ":"))

    def announce() -> bool:
        if state.refusal or (words := len(state.document.text.words)) <= _LONG_TEXT_WORDS:
            return False
        send({"menu": _menu(state), "underway": {"words": words, "systems": len(state.voters)}})
        return True

    def redraw() -> None:
        nonlocal shown
        announce()
        screen, shown = _traced(state)
        with _without_collecting():
            if shown is None:
                send(screen)
            else:
                send(
                    screen
                    | {"trace": trace_message(state.document.text, shown, state.document.key)}
                )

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
    # The browser asks for an announced document once the page is up.
    if not announce():
        redraw()
    shell.on_request(
        choose=choose, ballot=votes_on, prepare=lambda: Thread(target=prepare, daemon=True).start()
    )
    shell.observe(lambda change: state.remember_threshold(change["new"]), "_threshold")


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A novel's trace is a million small objects, which the collector would search many times."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _traced(state: DashboardState) -> tuple[dict[str, Any], Trace | None]:
    """The screen but for its trace, and the trace to tell that from."""
    if state.refusal:
        return {"error": state.refusal}, None
    menu = _menu(state)
    try:
        return {"menu": menu}, state.trace()
    except CorefError as error:
        return {"menu": menu, "error": str(error)}, None


def _menu(state: DashboardState) -> dict[str, Any]:
    menu = merge_menu(tuple(state.collections), state.selection)
    return dict(json.loads(to_json(menu)), edition=state.edition)
