"""The picture of sharing.md."""

from pathlib import Path

from tests.browser.export_screen import open_export

IMAGES = Path(__file__).parent / "images"


def picture_export_dialog(page):
    """`page` shows the demo on the Merge tab, and is left there."""
    open_export(page, "Strip of steps")
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "export.png")
    page.keyboard.press("Escape")
