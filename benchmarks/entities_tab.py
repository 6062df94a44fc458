"""On Pride and Prejudice with three systems: opening the Entities tab, and each edit."""

import time
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.inputs import BOOKS
from tests.browser import drivers
from tests.browser.entities_screen import NOVEL, listed
from tests.browser.label_screen import type_keys

ROUNDS = 7
READING_SECONDS = 2
"""Before each action. By then the model is learning from the edit before."""

_PAINTED = """async (act) => {
  const shown = () => document.querySelector(".cv-en-rows")?.textContent;
  const [before, start] = [shown(), performance.now()];
  const target = document.activeElement;
  if (act === "open") [...document.querySelectorAll("[role=tab]")][2].click();
  else if (target.form) target.form.requestSubmit();
  else target.dispatchEvent(new KeyboardEvent("keydown", {key: act, bubbles: true}));
  while (!shown() || shown() === before) {
    await new Promise(requestAnimationFrame);
    if (performance.now() - start > 20_000) throw new Error(`nothing came of ${act}`);
  }
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}"""


def timed(page, act):
    time.sleep(READING_SECONDS)
    return page.evaluate(_PAINTED, act)


def edits(page):
    type_keys(page, "ArrowRight")
    yield "Removing a mention", timed(page, "x")
    type_keys(page, "ArrowRight")
    yield "Splitting one off", timed(page, "s")
    (_, one), (name, other), *_ = listed(page)
    type_keys(page, "j")
    page.keyboard.type(name)
    yield f"Joining entities of {round(one, -3):,} and {round(other, -3):,}", timed(page, "Enter")
    yield "Undoing that", timed(page, "u")


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        drivers.chromium() as browser,
        drivers.served(*BOOKS, folder=folder) as url,
    ):
        drivers.open_dashboard(page := drivers.projector_page(browser), url)
        drivers.choose(page, "Document", NOVEL)
        print(f"Opening the tab: {timed(page, 'open'):.0f} ms")
        times = {}
        for _ in range(ROUNDS):
            for title, taken in edits(page):
                times.setdefault(title, []).append(taken)
        for title, own in times.items():
            print(f"{title}: median {median(own):.0f} ms, slowest {max(own):.0f} ms")
