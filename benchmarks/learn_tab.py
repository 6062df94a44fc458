"""On the demo: from the page request to the first screen, and from a click on Learn to motion."""

import time
from statistics import median

from benchmarks.stepping import positions, time_each
from tests.browser import drivers

ROUNDS = 5

_TIME_OPENING = """async () => {
  const start = performance.now();
  const painted = async (test) => {
    do await new Promise(requestAnimationFrame); while (!test());
    await new Promise((resolve) => setTimeout(resolve));
    return (performance.now() - start) / 1000;
  };
  [...document.querySelectorAll(".cv-tab")].find((tab) => tab.textContent === "Learn").click();
  const cursor = () => parseFloat(document.querySelector(".cv-score .cv-cursor")?.style.translate);
  await painted(cursor);
  const first = cursor();
  return painted(() => cursor() >= first + 3);
}"""


def measure(browser, url, wait_ms):
    page, start = drivers.projector_page(browser), time.perf_counter()
    drivers.open_dashboard(page, url)
    first_screen = time.perf_counter() - start
    page.wait_for_timeout(wait_ms)
    moving = page.evaluate(_TIME_OPENING)
    drivers.open_tab(page, "Merge")
    step_ms = median(time_each(page, "slide('Step', value)", positions(page, "Step")))
    drivers.end_learning(page)
    page.context.close()
    return first_screen, moving, step_ms


if __name__ == "__main__":
    with drivers.chromium() as browser, drivers.served() as url:
        for when, wait_ms in (("at once", 0), ("after 5 s", 5000)):
            rounds = [measure(browser, url, wait_ms) for _ in range(ROUNDS)]
            *columns, steps = zip(*rounds, strict=True)
            screen, moving = (f"{median(c):.1f} s (at most {max(c):.1f})" for c in columns)
            print(f"First screen {screen}; Learn {when}: moving {moving}")
            print(f"A merge step during the run: median {median(steps):.0f} ms")
