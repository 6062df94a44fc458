"""From a page request, or a choice that needs the kernel, to the painted Merge tab."""

import time
from statistics import median

from benchmarks.inputs import GUM_KEY, GUM_SYSTEMS
from benchmarks.stepping import BOOKS, ROUNDS, mention_count, report
from corefviz.api.sources import load
from corefviz.dashboard.ui.stepper.replay import trace_message
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.settings import MergeSettings
from tests.browser import drivers

_PAINTED = """async () => {
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector('.cv-app[aria-busy="false"] .cv-stepper'));
  await new Promise((resolve) => setTimeout(resolve));
}"""

_TIME_CHOICE = f"""async (control, value) => {{
  const start = performance.now();
  if (value === null) control.click();
  else {{
    control.value = value;
    control.dispatchEvent(new Event("change", {{ bubbles: true }}));
  }}
  await ({_PAINTED})();
  return performance.now() - start;
}}"""


def summary(times, unit="ms", digits=0):
    return f"median {median(times):.{digits}f} {unit}, at most {max(times):.{digits}f} {unit}"


def time_choice(page, label, value=None):
    """Without a value, a click."""
    return page.get_by_label(label, exact=True).evaluate(_TIME_CHOICE, value)


def run_choices(browser):
    documents = sorted(load(GUM_SYSTEMS).documents, key=mention_count)
    with drivers.served(*GUM_SYSTEMS, "--key", GUM_KEY) as url:
        drivers.open_dashboard(page := drivers.projector_page(browser), url)
        for document in (documents[len(documents) // 2], documents[-1]):
            print(f"{document.text.label}: {mention_count(document)} mentions")
            drivers.choose(page, "Document", document.text.label)
            report(page, "An idle frame", "")
            for metric in ("muc", "bcub", "ceafe", "mela"):
                times = [time_choice(page, "Metric", metric) for _ in range(ROUNDS)]
                print(f"  Metric {metric}: {summary(times)}")
            times = [time_choice(page, system.stem) for system in GUM_SYSTEMS for _ in range(2)]
            print(f"  A system off or on: {summary(times)}")
        page.context.close()


def run_requests(browser, title, *arguments):
    pages, usable = [], []
    with drivers.served(*arguments) as url:
        for _ in range(ROUNDS):
            page, start = drivers.projector_page(browser), time.perf_counter()
            page.goto(url, wait_until="commit")
            page.locator(".cv-choices").first.wait_for(timeout=drivers.STARTUP_MS)
            pages.append(time.perf_counter() - start)
            page.evaluate(_PAINTED)
            usable.append(time.perf_counter() - start)
            if not arguments:
                drivers.end_learning(page)
            page.context.close()
    print(f"{title}: the page is up in {summary(pages, 's', 1)}")
    print(f"  and usable in {summary(usable, 's', 1)}")


def processor_time(title, work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    print(f"  {title}: {time.process_time() - start:.1f} s")
    return result


def run_parts():
    print("The processor's time in opening the longest novel")
    alignment = processor_time("Reading all the files", load, BOOKS)
    novel = max(alignment.documents, key=mention_count)
    trace = processor_time("The search", Ensemble(alignment, MergeSettings()).trace, novel)
    processor_time("The trace", trace_message, novel.text, trace, None)
    processor_time("The trace with a key", trace_message, novel.text, trace, novel.systems[0])


if __name__ == "__main__":
    with drivers.chromium() as browser:
        run_requests(browser, "The demo")
        run_choices(browser)
        run_requests(browser, "The novels' first", *BOOKS)
    run_parts()
