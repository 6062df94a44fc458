"""A folder for temporary files, which goes with the server or else with the notebook's kernel."""

import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

_VARIABLE = "COREFVIZ_SCRATCH"


def shared_scratch() -> TemporaryDirectory[str]:
    """Make one for all the kernels that this process starts."""
    # On Windows, a file that a kernel still has open cannot be removed.
    folder = TemporaryDirectory(prefix="corefviz-", ignore_cleanup_errors=True)
    os.environ[_VARIABLE] = folder.name
    return folder


def scratch_folder() -> Path:
    return Path(os.environ.get(_VARIABLE) or _own_scratch().name)


@cache
def _own_scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="corefviz-")
