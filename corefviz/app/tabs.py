"""The tabs' classes, in the order of their folders."""

from importlib import import_module

from corefviz.app.frontend import FOLDERS
from corefviz.app.tab import Tab

TABS: tuple[type[Tab], ...] = tuple(
    getattr(import_module(f"corefviz.app.{folder}.tab"), f"{folder.title()}Tab")
    for folder in FOLDERS
)
