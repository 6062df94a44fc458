"""The dashboard's widget. It draws what it is given, and sends back what the user picks."""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from importlib.resources import files
from typing import Any

import traitlets
from anywidget import AnyWidget

from corefviz.dashboard.ui.assets import ROOT, styles, widget_script

_FOLDERS = (
    "ui",
    "ui/chart",
    "ui/stepper",
    "compare",
    "ui/curves",
    "label",
    "teach",
    "learn",
    "data",
    "sharing",
)


class Shell(AnyWidget):
    _esm = widget_script(ROOT / "shell.js", [])
    _css = styles(*(ROOT / folder for folder in _FOLDERS))

    _screen = traitlets.Unicode("null").tag(sync=True)
    """The Merge tab's. JSON text, which ipywidgets passes on without walking through it."""
    _threshold = traitlets.Float(0).tag(sync=True)
    """Apart from the screen, because moving it needs no answer from the kernel."""
    _learning = traitlets.Unicode("null").tag(sync=True)
    """The Learn tab's screen, also as JSON text."""
    _comparison = traitlets.Unicode("null").tag(sync=True)
    """The Compare tab's."""
    _labelling = traitlets.Unicode("null").tag(sync=True)
    """The Label tab's."""
    _teaching = traitlets.Unicode("null").tag(sync=True)
    """The Teach tab's."""
    _data = traitlets.Unicode("null").tag(sync=True)
    """The Data tab's."""
    _view = traitlets.Unicode("null").tag(sync=True)
    """The tab and the step of the saved state that was opened last."""
    _first_tab = traitlets.Unicode("Merge").tag(sync=True)

    def __init__(self) -> None:
        self._handlers: dict[str, Callable[..., object]] = {"plotly": _plotly_script}
        self._closers: list[Callable[[], None]] = []
        super().__init__()
        self.on_msg(self._receive)

    def on_request(self, **handlers: Callable[..., object]) -> None:
        """Serve static/kernel.js. A handler takes the request's buffers, then its arguments."""
        self._handlers.update(handlers)

    def on_close(self, closer: Callable[[], None]) -> None:
        self._closers.append(closer)

    def close(self) -> None:
        # The closers start threads, and starting one while Python exits waits for ever.
        while self._closers and not sys.is_finalizing():
            self._closers.pop()()
        super().close()

    def _receive(self, _widget: object, message: dict[str, Any], buffers: list[Any]) -> None:
        answer = self._handlers[message["name"]](*buffers, **message["details"])
        self._answer(message, answer)

    def _answer(self, message: dict[str, Any], answer: object) -> None:
        if isinstance(answer, Future):
            answer.add_done_callback(lambda done: self._answer(message, done.result()))
        elif isinstance(answer, bytes):
            self.send({"id": message["id"]}, [answer])
        elif "id" in message:
            self.send({"id": message["id"], "answer": answer})


def _plotly_script() -> bytes:
    return (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
