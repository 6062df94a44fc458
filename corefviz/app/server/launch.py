"""The dashboard of a browser tab's kernel, on the files of the command."""

import errno
import logging
import os
import re
from urllib.parse import parse_qsl

import traitlets

from corefviz.app.calls import dashboard, dashboard_shell, label_shell, review_shell
from corefviz.app.merge.tab import MergeTab
from corefviz.app.scratch import scratch_folder
from corefviz.app.server.checkpoint import keep_checkpoint, restore_checkpoint
from corefviz.app.server.first_paint import HANDOVER_SCRIPT, leave_screens
from corefviz.app.server.request import ServeRequest
from corefviz.app.shell import DashboardWidget, Shell
from corefviz.jobs.garbage import collect_seldom
from corefviz.web.messages import without_collecting

_TRACE_WAIT_SECONDS = 3
"""A trace that misses the page has to wait for the widget."""

_opened_ahead: list[tuple[object, Shell]] = []


class _ServedWidget(DashboardWidget):
    """The page has the code and the screens, or asks for the screens after a reload."""

    _esm, _css = HANDOVER_SCRIPT, ""
    _screens = traitlets.Any(()).tag(sync=True)


def open_ahead(request: ServeRequest) -> None:
    """Not for `label` and `review`, whose store may have gained answers by the time of the page."""
    if not request.call:
        _opened_ahead.append((request.file_versions(), _open(request)))


def requested_dashboard() -> object:
    """The dashboard on the requested files as they are now, or else on the demo."""
    if not (request := ServeRequest.left()):
        return dashboard()
    logging.getLogger("tornado.general").addFilter(_is_worth_logging)
    versions, shell = _opened_ahead.pop() if _opened_ahead else (None, None)
    if shell and versions != request.file_versions():
        shell.jobs.close()
        shell = None
    shell = shell or _open(request)
    # The address of a page whose kernel has ended still names it.
    ended = dict(parse_qsl(os.environ.get("QUERY_STRING", ""))).get("kernel", "")
    if re.fullmatch(r"[0-9a-f-]{36}", ended):
        restore_checkpoint(shell, scratch_folder() / ended)
    merge = shell.tab(MergeTab)
    if is_merging := shell.screen().opening.tab == MergeTab.name:
        with shell.jobs.lock:
            shell.jobs.lock.wait_for(lambda: not merge.screen().is_computing, _TRACE_WAIT_SECONDS)
    widget, kernel_id = _ServedWidget(shell), os.environ["VOILA_KERNEL_ID"]
    leave_screens(kernel_id, widget._channel.screens())
    if is_merging:
        with shell.jobs.lock:
            merge.scores()
    keep_checkpoint(shell, scratch_folder() / kernel_id)
    return widget


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """As it shuts down, ipykernel may tell its status on a socket that it has just closed."""
    return not (record.exc_info and getattr(record.exc_info[1], "errno", None) == errno.ENOTSOCK)


@without_collecting()
def _open(request: ServeRequest) -> Shell:
    collect_seldom()
    # The kernel starts beside the notebook, where the user's relative paths mean nothing.
    os.chdir(request.folder)
    files, key = list(request.files), request.key
    if request.call:
        name, options = request.call
        return (label_shell if name == "label" else review_shell)(files, key=key, **options)
    settings = {} if request.scope == "auto" else {"scope": request.scope}
    return dashboard_shell(files or None, key, None, None, request.model, settings, is_watched=True)
