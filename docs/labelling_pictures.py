"""Remakes the pictures of docs/labelling.md, from the built-in demo."""

from pathlib import Path

from corefviz.datasets.demo import demo_texts
from tests.browser import drivers
from tests.browser.label_screen import answer_as, question
from tests.browser.learn_screen import expect
from tests.oracle import ScriptedOracle

IMAGES = Path(__file__).parent / "images"
ANSWERS = 300


def is_telling(asked):
    """Well into a text, and some way apart."""
    return asked.offered[0][0] > 100 and 15 < asked.mention[0] - asked.offered[0][0] < 90


if __name__ == "__main__":
    oracle = ScriptedOracle(demo_texts("train"), points_out=False)
    with drivers.chromium() as browser, drivers.served() as url:
        page = drivers.projector_page(browser, device_scale_factor=1.5)
        drivers.open_dashboard(page, url)
        drivers.open_tab(page, "Learn")
        expect(page.locator(".cv-state")).to_have_text("Finished", timeout=5 * drivers.STARTUP_MS)
        drivers.open_tab(page, "Label")
        for _ in range(ANSWERS):
            answer_as(page, oracle)
        while not (is_telling(question(page)) and oracle.choose(question(page))):
            answer_as(page, oracle)
        page.wait_for_timeout(3000)
        page.mouse.move(0, 0)
        page.screenshot(path=IMAGES / "label.png")
