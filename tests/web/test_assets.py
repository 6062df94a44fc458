"""Our ES modules reach the browser with their meaning intact."""

import subprocess
import sys

import pytest

from corefviz.dashboard.ui.assets import page_script


def test_modules_that_import_each_other_are_refused(tmp_path):
    (tmp_path / "a.js").write_text('import "./b.js";')
    (tmp_path / "b.js").write_text('import "./a.js";')
    with pytest.raises(ImportError, match="import each other"):
        page_script(tmp_path / "a.js")


def test_the_dashboard_stays_a_call_once_its_package_is_imported():
    code = "import corefviz.dashboard.ui; print(callable(corefviz.dashboard))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True\n"
