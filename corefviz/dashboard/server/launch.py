"""Passes the files of a command to the notebook that each browser tab runs."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl

from corefviz.dashboard.scratch import scratch_folder

if TYPE_CHECKING:
    from ipywidgets import DOMWidget

_REQUEST = "COREFVIZ_SERVE"


def leave_request(
    files: Sequence[str],
    key: str | None,
    call: tuple[str, Mapping[str, str]] | None,
    model: str | None,
) -> None:
    request = {"files": files, "key": key, "call": call, "model": model}
    os.environ[_REQUEST] = json.dumps({"folder": str(Path.cwd()), **request})


def requested_dashboard() -> "DOMWidget":
    """The dashboard on the requested files, read anew for each tab, or else on the demo."""
    from corefviz.dashboard.calls import dashboard, label, review
    from corefviz.dashboard.server.checkpoint import keep_checkpoint, restore_checkpoint

    if _REQUEST not in os.environ:
        return dashboard()
    request = json.loads(os.environ[_REQUEST])
    # The kernel starts beside the notebook, where the user's relative paths mean nothing.
    os.chdir(request["folder"])
    if request["call"]:
        name, options = request["call"]
        call = label if name == "label" else review
        widget = call(request["files"], key=request["key"], **options)
    else:
        widget = dashboard(request["files"] or None, key=request["key"], model=request["model"])
    # The address of a page whose kernel has ended still names it.
    ended = dict(parse_qsl(os.environ.get("QUERY_STRING", ""))).get("kernel", "")
    if re.fullmatch(r"[0-9a-f-]{36}", ended):
        restore_checkpoint(widget._shell, scratch_folder() / ended)
    keep_checkpoint(widget._shell, scratch_folder() / os.environ["VOILA_KERNEL_ID"])
    return widget
