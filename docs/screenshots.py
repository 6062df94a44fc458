"""Remakes the pictures in the docs, from the built-in demo."""

from pathlib import Path

from tests.browser import drivers

IMAGES = Path(__file__).parent / "images"

if __name__ == "__main__":
    with drivers.chromium() as browser, drivers.served() as url:
        page = drivers.projector_page(browser, device_scale_factor=1.5)
        drivers.open_dashboard(page, url)
        page.keyboard.press("d")
        page.screenshot(path=IMAGES / "merge.png")
        drivers.choose(page, "Document", "news-library")
        page.keyboard.press("End")
        page.keyboard.press("ArrowLeft")
        page.screenshot(path=IMAGES / "clean-up.png")
