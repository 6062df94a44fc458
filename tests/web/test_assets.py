"""Our ES modules reach the browser with their meaning intact."""

import pytest

from corefviz.web.assets import page_script


def test_modules_that_import_each_other_are_refused(tmp_path):
    (tmp_path / "a.js").write_text('import "./b.js";')
    (tmp_path / "b.js").write_text('import "./a.js";')
    with pytest.raises(ImportError, match="import each other"):
        page_script(tmp_path / "a.js")
