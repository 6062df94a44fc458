"""Connects the Learn tab, and its panel on the Merge tab, to their state."""

import json
from typing import Any

from corefviz.active.settings import LEARNERS, LearnSettings, series_label
from corefviz.active.trace import SCORE_LABELS
from corefviz.dashboard.learn.state import Experiment, LearnState
from corefviz.dashboard.shell import Shell
from corefviz.dashboard.throttle import Throttle
from corefviz.dashboard.ui.curves.curves import tell_curves, tell_run
from corefviz.figures.curve_table import legend_place
from corefviz.figures.theme import BAND_OPACITY


def add_learn_tab(shell: Shell, state: LearnState) -> None:
    def redraw() -> None:
        shell._learning = json.dumps(_screen(state))

    def rounds(identity: str, name: str, learner: str, run: int, skip: int) -> list[dict[str, Any]]:
        shown = state.experiment
        if not shown or shown.identity != identity:
            return []
        return tell_run(list(shown.rounds), (name, learner), run, skip)

    def save() -> str:
        shown = state.experiment
        return shown.as_csv() if shown else ""

    redraw()
    state.observe(Throttle(redraw))
    shell.on_close(state.cancel)
    shell.on_request(
        start=state.start,
        cancel=state.cancel,
        load=state.load,
        save=save,
        rounds=rounds,
        # A change made while the page was connecting may have passed it by.
        refresh=lambda: shell.send_state("_learning"),
    )


def _screen(state: LearnState) -> dict[str, Any]:
    # Read before the experiment, which another thread puts in place as it stops preparing.
    is_preparing = state.preparing is not None
    edition = state.edition
    return {
        "edition": edition,
        "menu": {
            "corpora": {name: choice.title for name, choice in state.corpora.items()},
            "strategies": {
                name: series_label(name, name.partition(":")[2])
                for name in sorted(LearnSettings().strategies, key=legend_place)
            },
            "learners": LEARNERS,
            "scores": SCORE_LABELS,
            "bandOpacity": BAND_OPACITY,
        },
        "form": state.form,
        "isPreparing": is_preparing,
        "error": state.error,
        "experiment": state.experiment and _experiment(state.experiment),
    }


def _experiment(experiment: Experiment) -> dict[str, Any]:
    shown = ("identity", "status", "caption", "signature", "budget", "notes", "progress")
    facts = {name: getattr(experiment, name) for name in shown}
    return facts | {"opening": experiment.opening, "curves": tell_curves(list(experiment.rounds))}
