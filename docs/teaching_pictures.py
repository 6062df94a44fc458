"""The pictures of teaching.md."""

from pathlib import Path
from tempfile import TemporaryDirectory

import corefviz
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


def picture_class_page(browser):
    with TemporaryDirectory() as folder:
        corefviz.save(path := Path(folder, "class.html"), view="class", parts="metrics,voting")
        page = browser.new_page(viewport={"width": 1200, "height": 1180})
        page.goto(path.as_uri() + "#voting")
        page.locator(".cv-row").first.wait_for()
        page.locator("#voting-title").evaluate("(title) => scrollTo(0, title.offsetTop - 20)")
        page.screenshot(path=IMAGES / "class.png")
