"""Learning from a person's own files, and what becomes of the worker processes."""

import psutil
import pytest

from tests.browser import drivers
from tests.browser.learn_screen import board, expect, start
from tests.browser.screen import press

pytestmark = pytest.mark.slow

TEXT = "[<b>Ann</b>|a] met [$Bob$|b] . [She|a] thanked [him|b] for [&amp;|c] , and [he|b] left .\n"


@pytest.fixture(scope="module")
def page(new_page, tmp_path_factory):
    folder = tmp_path_factory.mktemp("learning")
    for name in ("a", "b", "key"):
        (folder / name).write_text("".join(f"# text {n}\n{TEXT}" for n in range(6)))
    with drivers.served("one=a", "two=b", "--key", "key", folder=folder) as url:
        drivers.open_dashboard(page := new_page(), url)
        yield page


def workers():
    """Of the kernels that this module's server started."""
    found = set()
    for process in psutil.Process().children(recursive=True):
        try:
            if "LokyProcess" in " ".join(process.cmdline()):
                found.add(process.pid)
        except psutil.NoSuchProcess:
            continue
    return found


def test_a_key_is_offered_but_nothing_starts_unasked(page):
    page.get_by_role("button", name="Curves of Learn").click()
    expect(page.locator(".cv-dock")).to_contain_text("Start a run in the Learn tab")
    drivers.open_tab(page, "Learn")
    expect(page.locator(".cv-scores")).to_contain_text("Press Start")
    assert workers() == set()
    start(page, runs=1)
    expect(page.locator(".cv-state")).to_have_text("Finished")
    assert (
        "4 to train on (60 links to ask about) and 2 to" in page.locator(".cv-source").inner_text()
    )
    page.locator(".cv-notes summary:visible").click()
    expect(page.get_by_text("larger than the pool")).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "To the end")
    assert {row[1] for row in board(page)} == {"60"}
    expect(page.locator(".cv-arcs")).to_contain_text("<b>Ann</b> met $Bob$")
    size = page.evaluate("[document.body.scrollWidth, document.documentElement.scrollHeight]")
    assert size == [1366, 768]


def test_a_wrong_path_is_a_message(page):
    drivers.open_tab(page, "Learn")
    before = board(page)
    page.get_by_label("Corpus").select_option("paths")
    page.get_by_label("Train on").fill("no such file")
    page.get_by_label("Test on").fill("key")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no such file: cannot read it")
    assert board(page) == before


def test_no_worker_outlives_the_page(page):
    drivers.open_tab(page, "Learn")
    page.get_by_label("Corpus").select_option("demo")
    earlier = workers()
    start(page, budget=50_000, runs=9)
    drivers.wait_until(lambda: workers() - earlier)
    last = workers()
    page.close(run_before_unload=True)
    drivers.wait_until(lambda: not any(map(is_alive, last)))


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
