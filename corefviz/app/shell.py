"""The dashboard as a whole: its tabs around one workspace, and the widget that shows them."""

from importlib import import_module
from typing import Any, TypeVar
from uuid import uuid4

import traitlets
from anywidget import AnyWidget

from corefviz.app.editing.shared_review import SharedReview
from corefviz.app.frontend import FOLDERS, SHELL_SCRIPT, STYLES, TAB_SCRIPTS
from corefviz.app.sharing.dialog import ExportDialog
from corefviz.app.sharing.reopening import Reopened, prepare_state
from corefviz.app.tab import PageView, Tab
from corefviz.app.ui.channel import Channel, Component
from corefviz.app.ui.jobs import Job
from corefviz.app.workspace import Workspace
from corefviz.state.file import parse_state
from corefviz.web.assets import widget_script
from corefviz.web.messages import Message

TABS: tuple[type[Tab], ...] = tuple(
    getattr(import_module(f"corefviz.app.{folder}.tab"), f"{folder.title()}Tab")
    for folder in FOLDERS
)


Kind = TypeVar("Kind", bound=Tab)


class ShellScreen(Message):
    identity: str
    """Changes when a saved state is opened. The page keeps its own view under it, for a reload."""
    tabs: list[str]
    opening: PageView


class Shell(Component):
    name = "Shell"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.jobs)
        self.workspace = workspace
        self.review = SharedReview(workspace)
        self.tabs = [kind(self) for kind in TABS]
        self.dialog = ExportDialog(self, self.tabs)
        self.open_on(PageView(self.tabs[0].name, {}))

    def tab(self, kind: type[Kind]) -> Kind:
        return next(tab for tab in self.tabs if isinstance(tab, kind))

    def screen(self) -> ShellScreen:
        return self._screen

    def open_on(self, opening: PageView, identity: str = "") -> None:
        views = {tab.name: opening.views.get(tab.name) or tab.view_type() for tab in self.tabs}
        self._screen = ShellScreen(
            identity or uuid4().hex, list(views), PageView(opening.tab, views)
        )
        self.redraw()

    def reopen(self, text: str, source: str, job: Job[Any]) -> None:
        state = prepare_state(parse_state(text, source), source, TABS)
        self.dialog.confirm(source, job)
        with job.commit():
            self.restore(state)

    def restore(self, state: Reopened) -> None:
        self.workspace.restore(state.checked, state.shown, state.merging)
        for tab in self.tabs:
            tab.restore(state.work.get(tab.name))
        self.open_on(state.view)


class DashboardWidget(AnyWidget):
    _esm = widget_script(SHELL_SCRIPT, TAB_SCRIPTS)
    _css = STYLES
    _screens = traitlets.Any().tag(sync=True, to_json=lambda _, widget: widget._channel.screens())
    """Made anew whenever a page asks for the widget, so that it can draw at once."""
    _comm_id = traitlets.Unicode().tag(sync=True)
    """By this the page asks whether the kernel still has the widget."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        components = [shell, *shell.tabs, shell.dialog]
        self._channel = Channel(shell.jobs, components, lambda *packet: self.send(*packet))
        comm_id = uuid4().hex
        super().__init__(model_id=comm_id, _comm_id=comm_id)
        self.on_msg(lambda _, message, buffers: self._channel.receive(message, buffers))

    def close(self) -> None:
        self._shell.jobs.close()
        super().close()
