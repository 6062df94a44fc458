"""On GUM and on the novels: from a key to the painting of the review's next question.

The keys come far faster than a person's, so the ensemble is learning nearly all the time.
"""

import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import corefviz
from benchmarks.families import GUM_NAMES
from benchmarks.label_tab import TIME_ANSWER
from tests.app.reviewing import true_answer
from tests.browser import drivers
from tests.browser.label_screen import labelling, question
from tests.browser.review_screen import keys_for
from tests.data import DATA

TIMED_ANSWERS = 200
GUM, BOOKS = DATA / "gum-systems" / "test", DATA / "books"


def measure(browser, arguments, key):
    with labelling(*arguments, name="review") as url:
        page, start, times = drivers.projector_page(browser), time.perf_counter(), []
        page.goto(url, timeout=drivers.STARTUP_MS)
        question(page)
        first = time.perf_counter() - start
        for _ in range(TIMED_ANSWERS):
            *ticks, last = keys_for(true_answer(key, question(page)))
            for tick in ticks:
                page.keyboard.press(tick)
            times.append(page.evaluate(TIME_ANSWER, last))
        page.context.close()
    return first, times


if __name__ == "__main__":
    on_gum = [*(GUM / f"{name}.conll" for name in GUM_NAMES), "--key", GUM / "key.conll"]
    cases = {
        "GUM, with its key": (on_gum, GUM / "key.conll"),
        "Three novels": (sorted(BOOKS.glob("*.jsonl")), BOOKS / "maverick-finetuned.jsonl"),
    }
    with drivers.chromium() as browser, TemporaryDirectory() as folder:
        for title, (files, answers) in cases.items():
            arguments = *files, "--store", Path(folder, f"{title}.sqlite")
            first, times = measure(browser, arguments, corefviz.read(answers))
            print(
                f"{title}: first question {first:.1f} s; the next, median {median(times):.0f} ms, "
                f"95th percentile {quantiles(times, n=20)[-1]:.0f} ms, slowest {max(times):.0f} ms",
                flush=True,
            )
