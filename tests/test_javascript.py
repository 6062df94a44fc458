"""The JavaScript's unit tests, in tests/js, and its types of what the kernel sends."""

import shutil
import subprocess
from pathlib import Path

import pytest

from corefviz.dashboard.ui.assets import ROOT
from tests.message_types import declarations


def test_the_javascripts_types_are_the_kernels():
    written = {path: path.read_text("utf-8") for path in ROOT.rglob("messages.d.ts")}
    assert written == declarations(), "run `make types`, and then `make lint`"


@pytest.mark.parametrize(
    "file", sorted((Path(__file__).parent / "js").glob("*.test.js")), ids=lambda file: file.name
)
def test_pure_logic(file, unavailable):
    if not shutil.which("node"):
        unavailable("the JavaScript's unit tests need Node.js")
    done = subprocess.run(["node", file], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
