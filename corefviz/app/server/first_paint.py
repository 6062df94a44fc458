"""A served page carries the dashboard's code and first screens, and draws them while Voilà starts.

The widget then only gives that dashboard its line to the kernel.
"""

import json
from contextlib import suppress
from pathlib import Path

from corefviz.app.scratch import scratch_folder

HANDOVER_SCRIPT = """export default {
  initialize({ model }) {
    window.corefviz.then((widget) => widget.render({ model, el: window["cv-page"] }));
  },
};
"""
"""Not in `render`: on a slow machine, Voilà may give up looking for the model and make no view."""
SCREENS_PLACE = "<!-- first screens -->"
"""In the page's template."""


def leave_screens(kernel_id: str, screens: object) -> None:
    """In the kernel."""
    draft = _file(kernel_id).with_suffix(".draft")
    # On a full disk the page is drawn all the same, from the widget.
    with suppress(OSError):
        draft.write_text(json.dumps(screens).replace("<", "\\u003c"), "ascii")
        draft.replace(_file(kernel_id))


def take_screens(kernel_id: str) -> str:
    """In the server, as an element. There are none if the notebook has failed."""
    if not (file := _file(kernel_id)).exists():
        return ""
    screens = file.read_text("ascii")
    file.unlink()
    return f'<script id="cv-screens" type="application/json">{screens}</script>'


def _file(kernel_id: str) -> Path:
    return scratch_folder() / f"{kernel_id}.screens"
