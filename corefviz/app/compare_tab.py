"""Connects the Compare tab to the dashboard's state."""

from corefviz.app.state import DashboardState
from corefviz.widgets.shell import Shell


def add_compare_tab(shell: Shell, state: DashboardState) -> None:
    pass
