"""The tabs, in their order. The dashboard opens on the first."""

from importlib import import_module

from corefviz.dashboard.tab import Tab

FOLDERS = ("merge", "review", "compare", "learn", "label", "teach", "data")
TABS: tuple[type[Tab], ...] = tuple(
    getattr(import_module(f"corefviz.dashboard.{folder}.tab"), f"{folder.title()}Tab")
    for folder in FOLDERS
)
