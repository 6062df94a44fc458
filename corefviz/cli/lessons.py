"""corefviz lessons"""

import shlex
import sys
from argparse import Namespace
from pathlib import Path

from corefviz.api.outputs import check_folder_name
from corefviz.formats.files.paths import expand_home
from corefviz.formats.files.saving import check_writable, write_texts
from corefviz.model import CorefError

_PACKAGE = Path(__file__).parents[1]


def run(arguments: Namespace) -> None:
    check_folder_name(arguments.folder)
    folder = expand_home(arguments.folder)
    try:
        if folder.exists() and not folder.is_dir():
            raise CorefError(f"{folder}: this is a file; name a folder for the lessons")
        lessons = {folder / lesson.name: lesson.read_bytes() for lesson in _lessons()}
        outcomes = [_outcome(target, lesson) for target, lesson in lessons.items()]
        if missing := [target for target in lessons if not target.exists()]:
            check_writable(next(place for place in (folder, *folder.parents) if place.exists()))
            folder.mkdir(parents=True, exist_ok=True)
            write_texts({target: lessons[target] for target in missing})
    except OSError as error:
        raise CorefError(f"{folder}: cannot put the lessons there: {error.strerror}") from error
    # This Python's own JupyterLab, as another on the PATH might not have corefviz.
    command = shlex.join([sys.executable, "-m", "jupyterlab", str(folder)])
    if sys.platform == "win32":
        # PowerShell would take a quoted program for a string.
        command = f"& {command}"
    print(*outcomes, f"To open them, run: {command}", sep="\n")


def _lessons() -> list[Path]:
    """A wheel has its own copies; a checkout has those in notebooks/."""
    homes = _PACKAGE / "notebooks", _PACKAGE.parent / "notebooks"
    return sorted(next(home for home in homes if home.is_dir()).glob("[0-9]-*.ipynb"))


def _outcome(target: Path, lesson: bytes) -> str:
    if not target.exists():
        return f"Wrote {target}"
    if target.read_bytes() == lesson:
        return f"Found {target}, unchanged"
    return f"Kept your {target}, which differs; move it away to get a fresh copy"
