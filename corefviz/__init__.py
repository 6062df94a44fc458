"""Combine, score and explore coreference resolvers. Only the names listed here are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from corefviz.model import CorefError, CorefWarning, Corpus, Document
from corefviz.version import __version__

if TYPE_CHECKING:
    from corefviz.api.comparing import compare
    from corefviz.api.exporting import figure, save
    from corefviz.api.labelling import labelled
    from corefviz.api.learning import learn, learning_table, resolve, write_curves
    from corefviz.api.merging import merge, merge_table, trace
    from corefviz.api.plotting import plot_curves, plot_scores
    from corefviz.api.reporting import results
    from corefviz.api.resolving import run_resolvers
    from corefviz.api.reviewing import reviewed, simulate_review
    from corefviz.api.scoring import check, score
    from corefviz.api.sources import read, write
    from corefviz.api.weights import weights
    from corefviz.app.calls import dashboard, label, review
    from corefviz.datasets.demo import demo
    from corefviz.datasets.downloads import download

__all__ = [
    "CorefError",
    "CorefWarning",
    "Corpus",
    "Document",
    "__version__",
    "check",
    "compare",
    "dashboard",
    "demo",
    "download",
    "figure",
    "label",
    "labelled",
    "learn",
    "learning_table",
    "merge",
    "merge_table",
    "plot_curves",
    "plot_scores",
    "read",
    "resolve",
    "results",
    "review",
    "reviewed",
    "run_resolvers",
    "save",
    "score",
    "simulate_review",
    "trace",
    "weights",
    "write",
    "write_curves",
]

# Loaded on first use, so that scoring never waits for pandas, widgets or plots.
_HOMES = {
    "check": "api.scoring",
    "compare": "api.comparing",
    "dashboard": "app.calls",
    "demo": "datasets.demo",
    "download": "datasets.downloads",
    "figure": "api.exporting",
    "label": "app.calls",
    "labelled": "api.labelling",
    "learn": "api.learning",
    "learning_table": "api.learning",
    "merge": "api.merging",
    "merge_table": "api.merging",
    "plot_curves": "api.plotting",
    "plot_scores": "api.plotting",
    "read": "api.sources",
    "resolve": "api.learning",
    "run_resolvers": "api.resolving",
    "results": "api.reporting",
    "review": "app.calls",
    "reviewed": "api.reviewing",
    "save": "api.exporting",
    "score": "api.scoring",
    "simulate_review": "api.reviewing",
    "trace": "api.merging",
    "weights": "api.weights",
    "write": "api.sources",
    "write_curves": "api.learning",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'corefviz' has no attribute {name!r}")
    return getattr(import_module(f"corefviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
