"""corefviz as a person installs it: into an empty environment, and run from another folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser import drivers
from tests.browser.screen import position
from tests.test_lessons import LESSONS

pytestmark = pytest.mark.installed
ROOT = Path(__file__).parents[2]


def run(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, folder=folder)
    [built] = folder.glob("*.whl")
    return built


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_dashboard_opens_steps_and_learns(source, tmp_path, monkeypatch, new_page):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    scripts = tmp_path / "environment" / "bin"
    elsewhere = tmp_path / "my work"
    elsewhere.mkdir()
    run(sys.executable, "-m", "venv", scripts.parent, folder=tmp_path)
    run(scripts / "pip", "install", "--quiet", "--no-compile", source(tmp_path), folder=tmp_path)
    monkeypatch.setenv("PATH", os.defpath)
    home = run(
        scripts / "python", "-c", "import corefviz; print(corefviz.__file__)", folder=elsewhere
    )
    assert Path(home.strip()).is_relative_to(scripts.parent)
    assert "LitBank" in run(scripts / "corefviz", "data", folder=elsewhere)
    run(scripts / "corefviz", "lessons", "class", folder=elsewhere)
    copies = {path.name: path.read_bytes() for path in (elsewhere / "class").iterdir()}
    assert copies == {path.name: path.read_bytes() for path in LESSONS}

    with drivers.served(folder=elsewhere, python=scripts / "python") as url:
        drivers.open_dashboard(page := new_page(), url)
        before = position(page)
        page.keyboard.press("ArrowRight")
        assert position(page) == before + 1
        drivers.open_tab(page, "Learn")
        page.locator(".cv-score .cv-lines polyline").first.wait_for(
            state="attached", timeout=drivers.STARTUP_MS
        )
    shutil.rmtree(scripts.parent)
