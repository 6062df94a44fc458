"""Working the Label tab, and reading what it shows."""

import json
import subprocess
from contextlib import contextmanager

from tests.app.reviewing import as_question
from tests.browser.drivers import STARTUP_MS, _running, free_port


@contextmanager
def labelling(*arguments, folder=None, name="label"):
    """The URL that `corefviz label`, or the command of that name, prints."""
    command = "corefviz", name, "--no-browser", "--port", free_port(), *arguments
    with _running(*command, stdout=subprocess.PIPE, text=True, cwd=folder) as process:
        yield process.stdout.readline().strip()


def type_keys(page, *keys):
    """As fast as they go, and then wait until all have had their effect."""
    for key in keys:
        page.keyboard.press(key)
    page.locator('.cv-lb[aria-busy="false"]:visible').wait_for(timeout=STARTUP_MS)


def question(page):
    shown = page.locator("[data-question]:visible").get_attribute(
        "data-question", timeout=STARTUP_MS
    )
    return as_question(**json.loads(shown))


def count(page, name="given"):
    return int(page.locator(f'[data-count="{name}"]:visible').inner_text().replace(",", ""))


def latest_answers(page):
    return page.locator(".cv-lb-recent li").evaluate_all(
        "rows => rows.map(row => [...row.children].slice(0, -1).map(c => c.textContent).join(' '))"
    )


def answer_as(page, oracle):
    asked = question(page)
    chosen = oracle.choose(asked)
    type_keys(page, str(asked.offered.index(chosen) + 1) if chosen else "n")
    return asked, chosen


def is_in_sight(parts):
    """Whether each is wholly there to see: not scrolled away, and under nothing else."""
    return parts.count() > 0 and parts.evaluate_all(
        """parts => parts.every(part => [...part.getClientRects()].every(box => !box.width ||
        [box.top + 2, box.bottom - 2].every(y =>
          part.contains(document.elementFromPoint(box.left + box.width / 2, y)))))"""
    )
