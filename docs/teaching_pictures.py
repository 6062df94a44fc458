"""The pictures of teaching.md."""

from pathlib import Path

from tests.browser.drivers import open_tab
from tests.browser.teach_screen import change_voters, open_lesson, select

IMAGES = Path(__file__).parent / "images"


def picture_teach_tab(page):
    """`page` shows the demo, and is left on the Merge tab."""
    open_lesson(page, "How scores work")
    select(page, "Example", "An honest attempt")
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "teach-scores.png")
    open_lesson(page, "Break the ensemble")
    additions = "Clone span-sieve", "Clone span-sieve", "Add one big entity"
    for voters, button in enumerate(additions, 4):
        change_voters(page, button, voters)
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "teach-break.png")
    open_tab(page, "Merge")
