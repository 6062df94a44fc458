"""Remakes the pictures in the docs, from the built-in demo."""

from pathlib import Path

from tests.browser import drivers
from tests.browser.learn_screen import cursor, expect

IMAGES = Path(__file__).parent / "images"
TELLING_ARCS = 4

if __name__ == "__main__":
    with drivers.chromium() as browser, drivers.served() as url:
        page = drivers.projector_page(browser, device_scale_factor=1.5)
        drivers.open_dashboard(page, url)
        drivers.open_tab(page, "Learn")
        expect(page.locator(".cv-state")).to_have_text("Finished")
        page.keyboard.press("End")
        while page.locator(".cv-arcs path").count() < TELLING_ARCS and cursor(page) > 1000:
            page.keyboard.press("ArrowLeft")
        page.screenshot(path=IMAGES / "learn.png")
        drivers.open_tab(page, "Merge")
        page.keyboard.press("d")
        page.screenshot(path=IMAGES / "merge.png")
        drivers.choose(page, "Document", "news-library")
        page.keyboard.press("End")
        page.keyboard.press("ArrowLeft")
        page.screenshot(path=IMAGES / "clean-up.png")
