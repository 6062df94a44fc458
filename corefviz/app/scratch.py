"""A folder for temporary files, which goes with the server or else with the notebook's kernel."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

_VARIABLE = "COREFVIZ_SCRATCH"


@contextmanager
def shared_scratch() -> Iterator[None]:
    """One for all the kernels that this process starts meanwhile."""
    # On Windows, a file that a kernel still has open cannot be removed.
    with TemporaryDirectory(prefix="corefviz-", ignore_cleanup_errors=True) as folder:
        os.environ[_VARIABLE] = folder
        try:
            yield
        finally:
            del os.environ[_VARIABLE]


def scratch_folder() -> Path:
    return Path(os.environ.get(_VARIABLE) or _own_scratch().name)


@cache
def _own_scratch() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="corefviz-")
