"""The ensemble's score against the key as it merges, beside the single systems."""

from __future__ import annotations

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from corefviz.api.keywords import keywords
from corefviz.api.sources import Source, Sources, load_ensemble, warn
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.review import mela, score_curve
from corefviz.ensemble.settings import SETTING_NAMES, settings_from
from corefviz.ensemble.trace import Trace
from corefviz.experiments.labels import system_labels
from corefviz.figures.theme import ACCENT, CLEAN_UP, MUTED, PALETTE, as_text
from corefviz.model import CorefError, MatchRules, Partition

_ENSEMBLE_STYLES = {
    "ensemble": {"mode": "lines", "line": {"color": ACCENT, "width": 3}},
    "past the threshold": {"mode": "lines", "line": {"color": MUTED, "dash": "dot"}},
    "after clean-up": {"mode": "markers", "marker": {"color": CLEAN_UP, "size": 11}},
}
_SYSTEM_DASHES = ("dash", "longdash", "dashdot", "longdashdot")
_SYSTEM_COLOURS = [colour for colour in PALETTE if colour not in (ACCENT, CLEAN_UP)]


@keywords(SETTING_NAMES)
def plot_scores(
    key: Source, systems: Sources, *, document: str | None = None, **settings: Any
) -> go.Figure:
    """Plot MELA after each merge on one document, beside the single systems.

    Args:
        key: The gold annotation: a path, a `Corpus` or lists of spans.
        systems: A list of outputs, each a path, a `Corpus` or lists of spans.
        document: A document's label; by default the first.
        **settings: As for `merge`.

    Returns:
        A plotly figure.

    Example:
        >>> linked, apart = [[(0, 0), (2, 2)]], [[(0, 0)], [(2, 2)]]
        >>> [line.name for line in corefviz.plot_scores(linked, [linked, apart]).data]
        ['system 1', 'system 2', 'ensemble', 'after clean-up']
    """
    alignment = load_ensemble(systems, key, MatchRules.among(settings))
    warn(alignment.notes)
    found = alignment.find(document)
    if found.key is None:
        raise CorefError(f"the key has no document named {found.text.label}")
    trace = Ensemble(alignment, settings_from(settings)).trace(found)
    figure = go.Figure()
    table = score_table(trace, found.key)
    for number, (_, line) in enumerate(table.groupby(["is_system", "series"], sort=False)):
        name = line["series"].iloc[0]
        style = _system_style(number) if line["is_system"].iloc[0] else _ENSEMBLE_STYLES[name]
        figure.add_scatter(x=line["merges"], y=100 * line["mela"], name=as_text(name), **style)
    policy = "kept" if trace.settings.singletons == "keep" else "dropped"
    return figure.update_layout(
        template="simple_white",
        title=as_text(found.text.label),
        xaxis_title="Merges",
        yaxis_title=f"MELA, singletons {policy}",
        meta=trace.settings.signature(),
    )


def score_table(trace: Trace, key: Partition) -> pd.DataFrame:
    outcome, singletons, curve = trace.outcome(), trace.settings.singletons, score_curve(trace, key)
    cut = outcome.merges
    rows = [
        (True, name, step, mela(key, system, singletons))
        for name, system in zip(
            system_labels(trace.system_names, _ENSEMBLE_STYLES), trace.systems, strict=True
        )
        for step in (0, len(trace.merges))
    ]
    rows += [(False, "ensemble", *point) for point in curve.items() if point[0] <= cut]
    if cut < len(trace.merges):
        rows += [
            (False, "past the threshold", *point) for point in curve.items() if point[0] >= cut
        ]
    rows.append((False, "after clean-up", cut, mela(key, outcome.entities, singletons)))
    return pd.DataFrame(rows, columns=["is_system", "series", "merges", "mela"])


def _system_style(number: int) -> dict[str, Any]:
    colour = _SYSTEM_COLOURS[number % len(_SYSTEM_COLOURS)]
    dash = _SYSTEM_DASHES[number % len(_SYSTEM_DASHES)]
    return {"mode": "lines", "line": {"color": colour, "dash": dash, "width": 1.5}}
