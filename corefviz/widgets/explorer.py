"""The Merge tab's widget. It draws what it is given, and sends back what the user picks."""

import traitlets
from anywidget import AnyWidget

from corefviz.widgets.bundle import bundle, stylesheet


class MergeExplorer(AnyWidget):
    _esm = bundle("explorer.js")
    _css = stylesheet("frame.css", "controls.css", "mentions.css", "panels.css")

    _screen = traitlets.Unicode("null").tag(sync=True)
    """JSON text, which ipywidgets passes on without walking through it."""
    _threshold = traitlets.Float(0).tag(sync=True)
    """Apart from the screen, because moving it needs no answer from the kernel."""
