"""Connects the Teach tab to the dashboard's state."""

from typing import Any

from corefviz.app.state import DashboardState
from corefviz.datasets.gaming import partition_of
from corefviz.metrics.explanation import explain
from corefviz.model import Singletons
from corefviz.widgets.metric_story import tell_presets, tell_scores
from corefviz.widgets.shell import Shell


def add_teach_tab(shell: Shell, state: DashboardState) -> None:
    shell.on_request(presets=tell_presets, explain=_explain)


def _explain(
    mentions: list[list[int]],
    now: dict[str, list[int]],
    before: dict[str, list[int]],
    singletons: Singletons,
    twins: bool,
    focus: list[int],
) -> dict[str, Any]:
    """`now` and `before` give each mention's entity in the key and in the response, or -1."""
    spans = [(first, last) for first, last in mentions]
    present, earlier = (
        explain(
            partition_of(spans, g["key"]), partition_of(spans, g["response"]), singletons, twins
        )
        for g in (now, before)
    )
    return tell_scores(present, earlier, spans, focus)
