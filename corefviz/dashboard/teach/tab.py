"""Connects the Teach tab to the dashboard's state."""

import json
from dataclasses import asdict
from typing import Any

from corefviz.dashboard.shell import Shell
from corefviz.dashboard.teach.break_state import MOST_INTRUDERS, Bench, BreakState
from corefviz.dashboard.teach.metric_lesson import tell_presets, tell_scores
from corefviz.dashboard.workspace import DashboardState
from corefviz.datasets.gaming import partition_of
from corefviz.experiments.breaking import EqualVotes, LearnedVotes, what_happened
from corefviz.experiments.intruders import WEAK_LABELS, Intruder
from corefviz.metrics.explanation import explain
from corefviz.model import Singletons


def add_teach_tab(shell: Shell, state: DashboardState) -> BreakState:
    breaking = BreakState(state)

    def redraw() -> None:
        shell._teaching = json.dumps(breaking.bench and _screen(breaking.bench))

    breaking.observe(redraw)
    shell.on_close(breaking.close)
    shell.on_request(
        presets=tell_presets,
        explain=_explain,
        begin_breaking=breaking.begin,
        add_intruder=breaking.add,
        remove_intruders=lambda intruders: breaking.remove([Intruder(**i) for i in intruders]),
        break_with_singletons=breaking.set_singletons,
    )
    return breaking


def _screen(bench: Bench) -> dict[str, Any] | None:
    if not bench.alignment:
        return None
    names = bench.alignment.system_names
    results = [bench.results.get(trial) for trial in bench.trials]
    equal = [r if isinstance(r, EqualVotes) else None for r in results[:2]]
    learned = [r if isinstance(r, LearnedVotes) else None for r in results[2:]]
    sentence = None
    if equal[0] and equal[1] and None not in results:
        sentence = what_happened(
            names,
            [intruder.label(names) for intruder in bench.intruders],
            (equal[0], equal[1]),
            (learned[0], learned[1]) if learned[0] and learned[1] else None,
            bench.singletons,
        )
    return {
        "documents": len(bench.alignment.documents),
        "isStandIn": bench.is_stand_in,
        "singletons": bench.singletons,
        "weak": WEAK_LABELS,
        "hasRoom": len(bench.intruders) < MOST_INTRUDERS,
        "voters": [
            *({"name": name} for name in names),
            *({"name": each.name(names), "intruder": asdict(each)} for each in bench.intruders),
        ],
        "equal": [each and asdict(each) | {"sweep": list(each.sweep.items())} for each in equal],
        "learned": [each and asdict(each) for each in learned],
        "isBusy": None in results,
        "refusals": list(dict.fromkeys(r for r in results if isinstance(r, str))),
        "sentence": sentence,
    }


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
