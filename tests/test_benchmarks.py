"""The benchmarks take too long to run here, but they must not name what has been moved away."""

import os
import subprocess
import sys

from tests.data import REPOSITORY

ONLY_FOR_BENCHMARKS = ("scorch", "skactiveml.classifier", "skactiveml.pool")


def test_every_script_can_be_imported():
    paths = [*REPOSITORY.glob("benchmarks/**/*.py"), *REPOSITORY.glob("docs/*.py")]
    modules = [".".join(path.relative_to(REPOSITORY).with_suffix("").parts) for path in paths]
    program = (
        "import sys, unittest.mock\n"
        f"sys.modules |= dict.fromkeys({ONLY_FOR_BENCHMARKS}, unittest.mock.MagicMock())\n"
        f"import {', '.join(modules)}"
    )
    # Named outright, as a dependency has a package called `tests` too.
    own = os.environ | {"PYTHONPATH": str(REPOSITORY)}
    subprocess.run([sys.executable, "-c", program], env=own, check=True)
