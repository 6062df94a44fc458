from importlib.util import find_spec
from urllib.parse import urlsplit

import pytest

from tests.browser import drivers


@pytest.fixture(scope="session")
def browser(unavailable):
    if not drivers.find_chromium() or not find_spec("playwright"):
        unavailable(
            "the browser tests need playwright, and Chromium on PATH or in COREFVIZ_CHROMIUM"
        )
    with drivers.chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def new_page(browser):
    """Opens pages that may neither ask another host for anything nor throw from our scripts."""
    pages, faults = [], []

    def is_outside(url):
        return url.startswith("http") and urlsplit(url).hostname != "127.0.0.1"

    def is_ours(stack):
        return "blob:" in stack or "corefviz/" in stack

    def open_page():
        pages.append(page := drivers.projector_page(browser))
        page.on("request", lambda r: faults.append(r.url) if is_outside(r.url) else None)
        page.on("pageerror", lambda e: faults.append(e.stack) if is_ours(e.stack) else None)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert faults == []


@pytest.fixture(scope="module", params=["voila", "jupyterlab"])
def demo_page(request, new_page, tmp_path_factory):
    code = "import corefviz; corefviz.dashboard()"
    is_voila = request.param == "voila"
    server = (
        drivers.served() if is_voila else drivers.jupyterlab(tmp_path_factory.mktemp("lab"), code)
    )
    with server as url:
        page = new_page()
        drivers.open_dashboard(page, url)
        drivers.choose(page, "Document", "The last crossing")
        yield page
        page.close()
