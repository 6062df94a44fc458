"""The tabs' classes, in the order of their folders."""

from importlib import import_module

from corefviz.dashboard.frontend import FOLDERS
from corefviz.dashboard.tab import Tab

TABS: tuple[type[Tab], ...] = tuple(
    getattr(import_module(f"corefviz.dashboard.{folder}.tab"), f"{folder.title()}Tab")
    for folder in FOLDERS
)
