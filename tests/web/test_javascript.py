"""The JavaScript's unit tests, in tests/js, and its types of what the kernel sends."""

import re
import shutil
import subprocess

import pytest

from corefviz.app.frontend import APP, FOLDERS
from corefviz.ensemble.registry import METHODS, PAPERS_METHOD
from tests.data import REPOSITORY
from tests.web.message_types import declarations

PACKAGE = APP.parent


def test_the_javascripts_types_are_the_kernels():
    written = {path: path.read_text("utf-8") for path in PACKAGE.rglob("messages.d.ts")}
    assert written == declarations(), "run `make types`, and then `make lint`"


def test_no_folder_imports_from_a_tab_but_its_own():
    """The imports of types count too, and so do the shell and what tabs share."""
    imports = [
        (file.relative_to(PACKAGE), (file.parent / path).resolve().relative_to(PACKAGE))
        for file in [*PACKAGE.rglob("*.js"), *PACKAGE.rglob("*.d.ts")]
        for path in re.findall(r'(?:from |import |import\()"(\.[^"]+)"', file.read_text("utf-8"))
    ]
    tabs = {("app", folder) for folder in FOLDERS}
    assert {ours.parts[:2] for ours, _ in imports} >= tabs
    assert not [(a, b) for a, b in imports if b.parts[:2] in tabs - {a.parts[:2]}]
    assert not [(a, b) for a, b in imports if (a.parts[0], b.parts[0]) == ("web", "app")]


def test_no_script_or_style_picks_a_method_by_name():
    # The paper's rule for lone mentions has its method's name, and "auto" is a word of HTML's.
    names = "|".join(METHODS.keys() - {PAPERS_METHOD, "auto"})
    named = re.compile(rf"""["'`]({names})["'`]|cv-({names})\b|method [!=]== ["'`]""")
    files = [*PACKAGE.rglob("*.js"), *PACKAGE.rglob("*.css")]
    assert not [file for file in files if named.search(file.read_text("utf-8"))]


@pytest.mark.parametrize(
    "file", sorted((REPOSITORY / "tests" / "js").glob("*.test.js")), ids=lambda file: file.name
)
def test_pure_logic(file, unavailable):
    if not shutil.which("node"):
        unavailable("the JavaScript's unit tests need Node.js")
    done = subprocess.run(["node", file], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
