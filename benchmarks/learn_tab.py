"""On the demo: from a click on Learn, as soon as there is one, to moving and to final curves."""

import time
from functools import partial

from benchmarks.versions import checkouts, in_turns, print_moments, server
from tests.browser import drivers

ROUNDS = 5
PAUSE_SECONDS = 4

_OPEN_LEARN = """window.moments = (async () => {
  const painted = async (test) => {
    do await new Promise(requestAnimationFrame); while (!test());
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() / 1000;
  };
  const tabs = () => [...document.querySelectorAll(".cv-tab")];
  const tab = () => tabs().find((each) => each.textContent === "Learn");
  const click = await painted(tab);
  tab().click();
  const cursor = () => parseFloat(document.querySelector(".cv-score .cv-cursor")?.style.translate);
  const final = painted(() => document.querySelector(".cv-job").textContent.includes("Finished"));
  await painted(cursor);
  const first = cursor();
  return [click, await painted(() => cursor() >= first + 3), await final];
})()"""


def measure(browser, pause, checkout):
    with server(checkout) as url:
        time.sleep(pause)
        page = drivers.projector_page(browser)
        page.add_init_script(_OPEN_LEARN)
        page.goto(url, wait_until="commit", timeout=drivers.STARTUP_MS)
        click, moving, final = page.evaluate("moments")
        page.context.close()
    return {
        "From the request to the first screen": click,
        "From the click to moving curves": moving - click,
        "From the click to final curves": final - click,
        "From the request to final curves": final,
    }


if __name__ == "__main__":
    with drivers.chromium() as browser:
        for pause in (0, PAUSE_SECONDS):
            print(f"The page is asked for {pause} s after there is an address")
            print_moments(in_turns(checkouts(), partial(measure, browser, pause), ROUNDS))
