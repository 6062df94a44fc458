"""The dashboard, opened on documents to label."""

from ipywidgets import DOMWidget

from corefviz.api.assigning import assign
from corefviz.api.sources import Source, Sources
from corefviz.dashboard.calls import assemble
from corefviz.formats.files import PathLike
from corefviz.labelling.assignment import STRATEGIES, Assignment
from corefviz.model import CorefError


def label(
    texts: Sources, store: PathLike, *, key: Source | None = None, strategy: str = STRATEGIES[0]
) -> DOMWidget:
    """Ask about the mentions of `texts`, and keep each answer in `store`. Bad input is shown."""
    to_label: Assignment | CorefError
    try:
        to_label = assign(texts, store, key, strategy)
    except CorefError as error:
        to_label = error
    return assemble(None, None, None, {}, to_label)
