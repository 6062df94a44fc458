"""The class page: its size, the time until it can be used, and a step beside an idle frame."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import corefviz
from benchmarks.inputs import GUM_KEY, GUM_SYSTEMS
from benchmarks.stepping import ROUNDS, positions, time_each
from tests.browser import drivers

_FRAME_MS = 1000 / 60
_READY = """() => [".cv-account", ".cv-row", ".cv-shift", ".cv-ballots"]
  .every((part) => document.querySelector(part)) && performance.now()"""


def report(browser, title, path, **options):
    start = time.perf_counter()
    corefviz.save(path, view="class", **options)
    seconds = time.perf_counter() - start
    print(f"{title}: {path.stat().st_size / 1e6:.2f} MB, written in {seconds:.0f} s")
    openings = []
    for _ in range(ROUNDS):
        page = drivers.projector_page(browser)
        page.goto(path.as_uri())
        openings.append(page.wait_for_function(_READY).json_value())
    print(f"  all four parts are drawn after {median(openings):.0f} ms")
    page.locator("#voting .cv-live").scroll_into_view_if_needed()
    page.get_by_label("Document", exact=True).select_option(index=1)
    page.wait_for_timeout(500)
    idle = median(time_each(page, ""))
    steps = time_each(page, 'slide("Step", value)', positions(page, "Step"))
    print(
        f"  a step takes {median(steps):.1f} ms, or {median(steps) / _FRAME_MS:.2f} frames; "
        f"the slowest {max(steps):.1f} ms, and an idle frame {idle:.1f} ms"
    )


if __name__ == "__main__":
    with drivers.chromium() as browser, TemporaryDirectory() as folder:
        report(browser, "The demo", Path(folder, "demo.html"))
        report(
            browser,
            "Four systems on GUM",
            Path(folder, "gum.html"),
            systems=GUM_SYSTEMS,
            key=GUM_KEY,
        )
