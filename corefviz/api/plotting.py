"""Learning curves and the score after each merge, as interactive plotly figures."""

from __future__ import annotations

from itertools import cycle
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from corefviz.active.trace import SCORE_LABELS
from corefviz.api.ensembles import load_and_combine
from corefviz.api.keywords import keywords
from corefviz.api.sources import Source, Sources
from corefviz.ensemble.settings import SETTING_NAMES
from corefviz.experiments.curves import load_curves
from corefviz.experiments.labels import POLICY_WORDS
from corefviz.figures.learning import Curve, average_curves
from corefviz.figures.merging.replay import Replay
from corefviz.figures.merging.scores import ENSEMBLE_LINES, ScoreCurve
from corefviz.figures.rendering import draw
from corefviz.figures.theme import ACCENT, BAND_OPACITY, CLEAN_UP, MUTED, PALETTE, as_text
from corefviz.figures.views import Choices
from corefviz.figures.wording import counted, letter
from corefviz.formats.files.paths import PathLike
from corefviz.model import CorefError

_LINK_TICKS = [factor * 10**power for power in range(9) for factor in (1, 2, 5)]


class _Plot(go.Figure):  # type: ignore[misc]
    """Beside plotly's own data it shows a picture, for readers that run no JavaScript."""

    _view, _subject = "", None
    # plotly's own would take the picture's place.
    _ipython_display_ = _repr_html_ = None

    def _repr_mimebundle_(self, *arguments: Any, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(*arguments, **options)
        if self._subject is None:
            return bundle
        if "application/vnd.plotly.v1+json" in bundle:
            # nbconvert would prefer this to the picture, and it is blank without a network.
            bundle.pop("text/html", None)
        picture, size = draw(self._view, self._subject, Choices())._repr_png_()
        return bundle | {"image/png": picture}, {"image/png": size}


def _plot(view: str, subject: Any) -> _Plot:
    figure = _Plot()
    figure._view, figure._subject = view, subject
    return figure


def plot_curves(curves: pd.DataFrame | PathLike) -> go.Figure:
    """Plot each score against the links labelled. A band is ± one standard error.

    Args:
        curves: The DataFrame of `learn`, or the path of its CSV.

    Returns:
        A plotly figure with four panels.

    Example:
        >>> [title.text for title in corefviz.plot_curves("curves.csv").layout.annotations]
        ['MUC', 'B³', 'CEAF-e', 'MELA']
    """
    loaded = load_curves(curves)
    figure = make_subplots(
        rows=2,
        cols=2,
        subplot_titles=list(SCORE_LABELS.values()),
        vertical_spacing=0.14,
        figure=_plot("learning", loaded),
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
        title=as_text(loaded.unscored_note) if loaded.unscored_note else None,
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


_ENSEMBLE_STYLES = (
    {"mode": "lines", "line": {"color": ACCENT, "width": 3}},
    {"mode": "lines", "line": {"color": MUTED, "dash": "dot"}},
    {"mode": "markers", "marker": {"color": CLEAN_UP, "size": 11}},
)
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
    alignment, ensemble = load_and_combine(systems, key, settings, None)
    found = alignment.find(document)
    if found.key is None:
        raise CorefError(f"the key has no document named {found.text.label}")
    trace = ensemble.trace(found)
    letters = tuple(map(letter, range(len(trace.systems))))
    figure = _plot("score-curve", Replay(found.text, trace, found.key, letters, found.key_text))
    curve = ScoreCurve.of(trace, found.key)
    colours, dashes = cycle(_SYSTEM_COLOURS), cycle(_SYSTEM_DASHES)
    for name, level in curve.systems.items():
        ends = {"x": [0, len(trace.merges)], "y": [level, level]}
        look = {"color": next(colours), "dash": next(dashes), "width": 1.5}
        figure.add_scatter(**ends, name=as_text(name), mode="lines", line=look)
    lines = curve.made, curve.beyond, {curve.cut: curve.result}
    for name, line, style in zip(ENSEMBLE_LINES, lines, _ENSEMBLE_STYLES, strict=True):
        if line:
            figure.add_scatter(x=list(line), y=list(line.values()), name=name, **style)
    return figure.update_layout(
        template="simple_white",
        title=as_text(found.text.label),
        xaxis_title="Merges",
        yaxis_title=f"MELA, {POLICY_WORDS[trace.settings.singletons]}",
        meta=trace.settings.signature(),
    )
