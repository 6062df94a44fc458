"""Connects the Data tab to its state."""

import json
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from corefviz.dashboard.data.report import tell_notes, tell_report
from corefviz.dashboard.data.state import DataState
from corefviz.dashboard.inputs import Input, Inputs
from corefviz.dashboard.shell import Shell
from corefviz.dashboard.throttle import Throttle
from corefviz.datasets.corpora import CORPORA, PublicCorpus
from corefviz.formats import limits

_SHORTEST_PAUSE_SECONDS = 0.05


def add_data_tab(shell: Shell, state: DataState) -> None:
    revisions = count()

    def redraw() -> None:
        # An edit that is refused twice changes nothing, yet its control must be put back again.
        shell._data = json.dumps(_screen(state) | {"revision": next(revisions)})

    def editor(edit: Callable[..., Inputs]) -> Callable[..., None]:
        return lambda **details: state.edit(partial(edit, **details))

    def report() -> dict[str, Any] | None:
        alignment = state.checked.alignment
        return tell_report(alignment) if alignment else None

    def notes(kind: str, skip: int) -> list[list[str]]:
        alignment = state.checked.alignment
        return tell_notes(alignment, kind, skip) if alignment else []

    redraw()
    state.observe(Throttle(redraw, _SHORTEST_PAUSE_SECONDS))
    shell.on_close(state.close)
    shell.on_request(
        begin_upload=state.begin_upload,
        chunk=state.receive,
        add_path=state.add_path,
        download=state.download,
        use_as_key=state.use_as_key,
        resolve=state.resolve,
        cancel_task=state.cancel,
        rename=editor(Inputs.renamed),
        choose_key=editor(Inputs.keyed),
        set_voting=editor(Inputs.voting),
        remove=editor(Inputs.removing),
        remove_all=editor(lambda _: Inputs()),
        show=state.show,
        dismiss=state.dismiss,
        report=report,
        notes=notes,
        refresh_data=lambda: shell.send_state("_data"),
    )


def _screen(state: DataState) -> dict[str, Any]:
    # In the order in which work passes through them, so that it is never seen in neither.
    tasks, is_checking = list(state.tasks.values()), state.checks_due > 0
    inputs, checked = state.inputs, state.checked
    return {
        "inputs": [_row(item, inputs) for item in inputs.items],
        "canResolve": inputs.resolvable is not None,
        "tasks": [
            {name: getattr(task, name) for name in ("identity", "label", "topic", "progress")}
            for task in tasks
        ],
        "isChecking": is_checking,
        "errors": state.errors,
        "problem": checked.problem,
        "report": checked.alignment and checked.identity,
        "canMerge": checked.can_merge,
        "shown": state.shown,
        "corpora": [_offer(corpus) for corpus in CORPORA.values()],
        "mostMegabytes": limits.MOST_BYTES // 10**6,
    }


def _row(item: Input, inputs: Inputs) -> dict[str, Any]:
    source = item.corpus.source or "Python"
    if key := inputs.find(item.resolved_from):
        source = (
            f"Ours: learned from the demo's texts, given the mentions of {key.name}"
            if item.is_given_mentions
            else "Ours: rules, which find their own mentions"
        )
    return {
        "identity": item.identity,
        "name": item.name,
        "source": source,
        "isSystem": item.is_system,
        "isKey": item is inputs.key,
        "isOurs": bool(item.resolved_from),
        "hasGold": item.corpus.has_gold,
    }


def _offer(corpus: PublicCorpus) -> dict[str, Any]:
    names = [f"{corpus.name}/{split}" for split in corpus.splits] or [corpus.name]
    facts = ("name", "title", "summary", "licence", "credit", "homepage")
    return {fact: getattr(corpus, fact) for fact in facts} | {
        "parts": names if corpus.is_downloaded else []
    }
