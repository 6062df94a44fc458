"""From a page request to the first of the three novels in the Merge tab, with and without a key."""

import time
from functools import partial

from benchmarks.inputs import BOOKS
from benchmarks.versions import checkouts, in_turns, print_moments, server
from tests.browser import drivers

ROUNDS = 3
PAUSE_SECONDS = 4

_NOTE_MOMENTS = """{
  const painted = async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() / 1000;
  };
  window.moments = Promise.all([
    painted(".cv-stepper:has(.cv-mention):has(.cv-row)"),
    painted('.cv-app[aria-busy="false"]:not(.cv-connecting) .cv-curve:not([aria-busy="true"])'),
  ]);
}"""


def open_page(browser, url, name):
    page = drivers.projector_page(browser)
    page.add_init_script(_NOTE_MOMENTS)
    page.goto(url, wait_until="commit", timeout=drivers.STARTUP_MS)
    text, everything = page.evaluate("moments")
    page.context.close()
    return {f"{name}: text and table": text, f"{name}: all of it": everything}


def at_once(browser, arguments, checkout):
    start = time.perf_counter()
    with server(checkout, *arguments) as url:
        address = time.perf_counter() - start
        moments = open_page(browser, url, "Asked for as soon as there is an address")
    return {"From the command to the address": address, **moments}


def later(browser, arguments, checkout):
    with server(checkout, *arguments) as url:
        time.sleep(PAUSE_SECONDS)
        first = open_page(browser, url, f"Asked for {PAUSE_SECONDS} s later")
        # The first tab's kernel ends meanwhile.
        time.sleep(2 * PAUSE_SECONDS)
        return first | open_page(browser, url, "A second tab")


if __name__ == "__main__":
    cases = {"Without a key": BOOKS, "With a key": [*BOOKS, "--key", BOOKS[1]]}
    with drivers.chromium() as browser:
        for title, arguments in cases.items():
            print(title)
            for measure in (at_once, later):
                print_moments(in_turns(checkouts(), partial(measure, browser, arguments), ROUNDS))
