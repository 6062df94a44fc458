"""Connects the Label tab to its state. Each request of the person's is answered with a screen."""

import json
from collections.abc import Callable
from dataclasses import asdict
from itertools import count
from threading import Lock
from typing import Any

from corefviz.active.settings import STRATEGY_LABELS
from corefviz.dashboard.data.state import DataState
from corefviz.dashboard.label.passages import tell_answers, tell_passage, tell_session
from corefviz.dashboard.label.state import DEMO, LabelState, Sitting
from corefviz.dashboard.learn.state import LearnState
from corefviz.dashboard.shell import Shell
from corefviz.dashboard.throttle import Throttle
from corefviz.formats.parsing import FORMAT_LABELS
from corefviz.formats.writing import choose_format, format_corpus
from corefviz.labelling.answers import Answer, Kind
from corefviz.labelling.assignment import STRATEGIES, Assignment
from corefviz.labelling.resolution import resolve_texts
from corefviz.labelling.rows import as_question, as_span
from corefviz.labelling.session import Contradiction, Session
from corefviz.model import CorefError, summarise

Reply = dict[str, Any]
_SHORTEST_PAUSE_SECONDS = 0.05


def add_label_tab(
    shell: Shell, data: DataState, learning: LearnState, to_label: Assignment | CorefError | None
) -> None:
    state, revisions, drawing = LabelState(data, learning, to_label), count(1), Lock()

    def screen() -> Reply:
        # Screens travel by two roads, and the page keeps the one with the highest number.
        with drawing:
            return _screen(state) | {"revision": next(revisions)}

    def redraw() -> None:
        shell._labelling = json.dumps(screen())

    def serving(act: Callable[..., Reply | None]) -> Callable[..., str]:
        def serve(**details: Any) -> str:
            try:
                reply = act(**details) or {}
            except Exception as error:  # The page would wait for ever.
                reply = {"error": str(error) if isinstance(error, CorefError) else repr(error)}
            text = json.dumps(reply | {"screen": screen()})
            if state.sitting:
                state.sitting.wake.set()
            return text

        return serve

    def on_session(act: Callable[..., Reply | None]) -> Callable[..., str]:
        return serving(lambda **details: act(state.session, **details))

    if to_label:
        shell._first_tab = "Label"
    state.observe(Throttle(redraw, _SHORTEST_PAUSE_SECONDS))
    shell.on_close(state.close)
    shell.on_request(
        label_begin=serving(state.begin),
        label_choose=serving(state.choose),
        label_answer=on_session(_answer),
        label_undo=on_session(_undo),
        label_retract=on_session(Session.retract),
        label_passage=on_session(_passage),
        label_export=on_session(_export),
    )


def _answer(
    session: Session,
    tab: str,
    retracts: list[int],
    question: dict[str, Any],
    kind: Kind,
    chosen: list[int] | None,
) -> Reply:
    """The page names the question that it showed, so the answer can meet no other."""
    asked, span = as_question(**question), as_span(chosen) if chosen else None
    answer = asked.answered(span) if kind == "links" else Answer(asked, kind, span)
    return _outcome(session, session.answer(tab, answer, retracts))


def _undo(session: Session, tab: str, retracts: list[int]) -> Reply:
    return _outcome(session, session.undo(tab, retracts))


def _outcome(session: Session, contradiction: Contradiction | None) -> Reply:
    if not contradiction:
        return {}
    chain = tell_answers(session.assignment.texts, contradiction.chain.items())
    return {"chain": [told | {"isNew": told["number"] == contradiction.new} for told in chain]}


def _passage(session: Session, question: dict[str, Any], before: int) -> Reply:
    return {"passage": tell_passage(session, as_question(**question), before)}


def _export(session: Session, format_name: str) -> Reply:
    """The corpus in a format, or for `csv` the table of links."""
    from corefviz.export.links_table import links_csv

    session.refresh()
    resolution = resolve_texts(session.assignment, session.ledger, session.learner)
    corpus = resolution.corpus
    if format_name == "csv":
        return {"file": {"name": f"{corpus.name}-links.csv", "text": links_csv(resolution)}}
    name = f"{corpus.name}.{format_name}"
    text, _, notes = format_corpus(corpus, choose_format(corpus, name, format_name), name)
    return {"file": {"name": name, "text": text}, "notes": summarise(notes)}


def _screen(state: LabelState) -> Reply:
    sitting = state.sitting
    return {
        "loaded": {identity: corpus.name for identity, corpus in state.loaded.items()},
        "strategies": {name: STRATEGY_LABELS[name] for name in STRATEGIES},
        "formats": FORMAT_LABELS,
        "refusal": state.refusal,
        "sitting": sitting and _sitting(sitting),
    }


def _sitting(sitting: Sitting) -> Reply:
    assignment = sitting.session.assignment
    return tell_session(sitting.session) | {
        "isDemo": sitting.texts == DEMO,
        "chosen": {"texts": sitting.texts, "key": sitting.key},
        "failure": sitting.failure,
        "format": choose_format(assignment.texts, ""),
        "points": list(map(asdict, sitting.progress.points)),
        "simulated": [
            {name: getattr(curve, name) for name in ("short", "colour", "dashes", "links")}
            | {"scores": curve.scores["mean"].mean}
            for curve in sitting.simulated
        ],
    }
