"""corefviz as a person installs it: into an empty environment, and run from another folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser import drivers
from tests.browser.screen import position
from tests.cli.test_lessons import LESSONS
from tests.data import REPOSITORY

pytestmark = pytest.mark.installed


def run(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def wheel(environment, folder):
    uv = sys.executable, REPOSITORY / ".ci" / "uv.py", "--quiet"
    run(*uv, "build", "--python", sys.executable, "--out-dir", folder, REPOSITORY, folder=folder)
    [built] = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", environment, folder=folder)
    run(*uv, "pip", "install", "--python", environment, built, folder=folder)


def git_url(environment, folder):
    run(sys.executable, "-m", "venv", environment, folder=folder)
    pip = environment / "bin" / "pip"
    run(pip, "install", "--quiet", "--no-compile", f"git+{REPOSITORY.as_uri()}", folder=folder)


@pytest.mark.parametrize("install", [wheel, git_url])
def test_the_dashboard_opens_steps_and_learns(install, tmp_path, monkeypatch, new_page):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    scripts = tmp_path / "environment" / "bin"
    elsewhere = tmp_path / "my work"
    elsewhere.mkdir()
    install(scripts.parent, tmp_path)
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
