"""On GUM's training documents: from a key to the painting of the next question.

The keys come far faster than a person's, so the learner retrains or scores nearly all the time.
"""

import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from corefviz.annotation.label.learner import label_session
from corefviz.api.labelling import assign
from corefviz.api.sources import join
from tests.annotation.oracle import ScriptedOracle
from tests.browser import drivers
from tests.browser.label_screen import labelling, question
from tests.data import DATA

TIMED_ANSWERS = 250
TRAIN = DATA / "gum" / "train"

TIME_ANSWER = """async (key) => {
  const shown = () => document.querySelector("[data-question]")?.dataset.question;
  const [before, start] = [shown(), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  do await new Promise(requestAnimationFrame); while (!shown() || shown() === before);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}"""


def measure(browser, store, oracle):
    with labelling(TRAIN, "--store", store, "--key", DATA / "gum" / "dev") as url:
        page, start = drivers.projector_page(browser), time.perf_counter()
        drivers.open_dashboard(page, url)
        question(page)
        first = time.perf_counter() - start
        keys = ("y" if oracle.choose(question(page)) else "n" for _ in range(TIMED_ANSWERS))
        times = [page.evaluate(TIME_ANSWER, key) for key in keys]
        page.context.close()
    return first, times


if __name__ == "__main__":
    train = join(TRAIN)
    oracle = ScriptedOracle(train, points_out=False)
    with drivers.chromium() as browser, TemporaryDirectory() as folder:
        for given in (0, 2000):
            store = Path(folder, f"{given}.sqlite")
            oracle.answer(label_session(assign(train, store)), given)
            first, times = measure(browser, store, oracle)
            print(
                f"From {given:,} answers: first question {first:.1f} s; the next, median "
                f"{median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms, "
                f"slowest {max(times):.0f} ms"
            )
