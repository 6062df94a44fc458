"""Starting servers and Chromium. The benchmarks and the docs' screenshots use these too."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

STARTUP_MS = 180_000
_KERNEL_IS_READY = """() => {
  const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
  return kernel?.connectionStatus === "connected" && kernel.status === "idle";
}"""


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("COREFVIZ_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(
            executable_path=find_chromium(), args=[loopback_only, "--disable-gpu"]
        )


def projector_page(browser, **options):
    return browser.new_context(viewport={"width": 1366, "height": 768}, **options).new_page()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def _running(*arguments, python=sys.executable, **options):
    with subprocess.Popen([python, "-m", *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def served(*arguments, folder=None, **options):
    """The URL that `corefviz serve` prints."""
    command = "corefviz", "serve", "--no-browser", "--port", free_port(), *arguments
    with _running(*command, stdout=subprocess.PIPE, text=True, cwd=folder, **options) as process:
        yield process.stdout.readline().strip()


@contextmanager
def jupyterlab(folder, code):
    """The URL of a one-cell notebook, in a JupyterLab without the user's settings."""
    import nbformat

    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=kernel)
    (folder / "test.ipynb").write_text(json.dumps(notebook))
    port, token = free_port(), secrets.token_hex(16)
    homes = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    flags = (
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--log-level=ERROR"),
        f"--IdentityProvider.token={token}",
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LanguageServerManager.autodetect=False",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    )
    with _running("jupyterlab", *flags, cwd=folder, env=os.environ | homes):
        wait_until(lambda: listens(port))
        yield f"http://127.0.0.1:{port}/doc/tree/test.ipynb?token={token}"


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition):
    deadline = time.monotonic() + STARTUP_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def open_dashboard(page, url):
    page.goto(url, timeout=STARTUP_MS)
    if ".ipynb" in url:
        page.wait_for_function(_KERNEL_IS_READY, timeout=STARTUP_MS)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    settle(page)


def settle(page):
    """Wait for the kernel's answer."""
    page.locator('.cv-app[aria-busy="false"]:not(.cv-connecting)').wait_for(timeout=STARTUP_MS)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def end_learning(page):
    """Cancel the demo's run, unless it is over, so that it slows nothing else."""
    open_tab(page, "Learn")
    page.locator(".cv-job button").dispatch_event("click")
    page.locator(".cv-job progress").wait_for(state="hidden", timeout=STARTUP_MS)
    open_tab(page, "Merge")


def choose(page, label, value):
    page.get_by_label(label, exact=True).select_option(value)
    settle(page)
