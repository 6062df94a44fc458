"""The paper's Figure 1: each score against the links labelled, with bands over the runs."""

from __future__ import annotations

from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from corefviz.active.trace import SCORE_LABELS
from corefviz.experiments.curves import load_curves
from corefviz.figures.curve_table import Curve, average_curves
from corefviz.figures.theme import BAND_OPACITY, as_text
from corefviz.figures.wording import counted
from corefviz.formats.files.paths import PathLike

_LINK_TICKS = [factor * 10**power for power in range(9) for factor in (1, 2, 5)]


def plot_curves(curves: pd.DataFrame | PathLike) -> go.Figure:
    """Plot each score against the links labelled. A band is ± one standard error.

    Args:
        curves: The DataFrame of `learn`, or the path of its CSV.

    Returns:
        A plotly figure with four panels.

    Example:
        >>> [title.text for title in corefviz.plot_curves("curves.csv").layout.annotations]
        ['MUC', 'B³', 'CEAF-e', 'Mean']
    """
    loaded = load_curves(curves)
    figure = make_subplots(
        rows=2, cols=2, subplot_titles=list(SCORE_LABELS.values()), vertical_spacing=0.14
    )
    averages = average_curves(loaded.rounds)
    for panel, score in enumerate(SCORE_LABELS):
        place = {"row": 1 + panel // 2, "col": 1 + panel % 2}
        for curve in averages:
            figure.add_scatter(**_band(curve, score), **place)
        for curve in averages:
            figure.add_scatter(**_line(curve, score), showlegend=panel == 0, **place)
    figure.update_xaxes(type="log", tickvals=_LINK_TICKS, tickformat="~s")
    figure.update_xaxes(title="Labelled links, log scale", row=2)
    figure.update_yaxes(title="F1, singletons kept", col=1)
    return figure.update_layout(
        template="simple_white",
        height=640,
        legend_title="Mean of the runs ± one standard error",
        meta=loaded.signature,
    )


def _line(curve: Curve, score: str) -> dict[str, Any]:
    dash = ",".join(f"{length}px" for length in curve.dashes.split()) or "solid"
    return {
        "x": curve.links,
        "y": [100 * value for value in curve.scores[score].mean],
        "text": [counted(runs, "run") for runs in curve.runs],
        "name": as_text(curve.label),
        "legendgroup": curve.label,
        "mode": "lines" if len(curve.links) > 1 else "markers",
        "line": {"color": curve.colour, "dash": dash},
    }


def _band(curve: Curve, score: str) -> dict[str, Any]:
    band = curve.scores[score]
    return {
        "x": curve.links + curve.links[::-1],
        "y": [100 * value for value in band.high + band.low[::-1]],
        "legendgroup": curve.label,
        "showlegend": False,
        "hoverinfo": "skip",
        "mode": "none",
        "fill": "toself",
        "fillcolor": curve.colour,
        "opacity": BAND_OPACITY,
    }
