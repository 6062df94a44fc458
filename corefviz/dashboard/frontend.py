"""What the browser runs: the shell, and a folder for each tab."""

from corefviz.dashboard.ui.assets import ROOT, styles

FOLDERS = ("merge", "review", "compare", "learn", "label", "teach", "data")
"""In the tabs' order. The dashboard opens on the first."""
SHELL_SCRIPT = ROOT / "shell.js"
TAB_SCRIPTS = [ROOT / folder / "tab.js" for folder in FOLDERS]
STYLES = styles(
    ROOT / "ui", *sorted(ROOT.glob("ui/*/")), *(ROOT / each for each in (*FOLDERS, "sharing", ""))
)
