"""Passes the files of `corefviz serve` to the notebook that each browser tab runs."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ipywidgets import DOMWidget

_REQUEST = "COREFVIZ_SERVE"


def leave_request(systems: Sequence[str], key: str | None) -> None:
    os.environ[_REQUEST] = json.dumps({"folder": str(Path.cwd()), "systems": systems, "key": key})


def requested_dashboard() -> "DOMWidget":
    """The dashboard on the requested files, read anew for each tab, or else on the demo."""
    from corefviz.app.dashboard import dashboard

    if _REQUEST not in os.environ:
        return dashboard()
    request = json.loads(os.environ[_REQUEST])
    # The kernel starts beside the notebook, where the user's relative paths mean nothing.
    os.chdir(request["folder"])
    return dashboard(request["systems"] or None, key=request["key"])
