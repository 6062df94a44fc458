"""What the browser runs: the shell, and a folder for each tab."""

from pathlib import Path

from corefviz.web.assets import WEB, styles

APP = Path(__file__).parent
FOLDERS = ("merge", "review", "entities", "compare", "learn", "label", "teach", "data")
"""In the tabs' order. The dashboard opens on the first."""
SHELL_SCRIPT = APP / "shell.js"
TAB_SCRIPTS = [APP / folder / "tab.js" for folder in FOLDERS]
STYLES = styles(
    WEB,
    APP / "ui",
    APP / "ui" / "answering",
    *(WEB / each for each in ("chart", "curves", "stepper", "table", "teach")),
    *(APP / each for each in ("editing", *FOLDERS, "sharing", "")),
)
