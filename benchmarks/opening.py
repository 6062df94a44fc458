"""From a page request, or a choice that needs the kernel, to the painted Merge tab."""

import time
from functools import partial
from statistics import median

from benchmarks.inputs import BOOKS, GUM_KEY, GUM_SYSTEMS, mention_count
from benchmarks.stepping import ROUNDS, by_size, report
from benchmarks.versions import dashboards, in_turns, print_beside, servers
from corefviz.api.sources import load
from corefviz.ensemble.corpus import Ensemble
from corefviz.ensemble.settings import MergeSettings
from corefviz.web.stepper.messages import trace_message
from tests.browser import drivers

_PAINTED = """async () => {
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector('.cv-app[aria-busy="false"]:not(.cv-connecting) .cv-stepper'));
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


def report_times(title, times):
    medians = {name: median(own) for name, own in times.items()}
    summaries = {n: f"median {medians[n]:,.0f} ms, at most {max(times[n]):,.0f} ms" for n in times}
    print_beside(title, summaries, medians)


def time_choice(page, label, value=None):
    """Without a value, a click."""
    return page.get_by_label(label, exact=True).evaluate(_TIME_CHOICE, value)


def time_metric(page, metric):
    """From another metric, as choosing the same one again asks for no work."""
    time_choice(page, "Metric", "bcub" if metric == "muc" else "muc")
    return time_choice(page, "Metric", metric)


def time_switches(page):
    return [time_choice(page, system.stem) for system in GUM_SYSTEMS for _ in range(2)]


def run_choices(browser):
    documents = by_size(GUM_SYSTEMS)
    with dashboards(browser, *GUM_SYSTEMS, "--key", GUM_KEY) as pages:
        for document in (documents[len(documents) // 2], documents[-1]):
            print(f"{document.text.label}: {mention_count(document.systems)} mentions")
            for page in pages.values():
                drivers.choose(page, "Document", document.text.label)
            report(pages, "An idle frame", "")
            for metric in ("muc", "bcub", "ceafe", "mela"):
                times = in_turns(pages, partial(time_metric, metric=metric), ROUNDS)
                report_times(f"Metric {metric}", times)
            switches = in_turns(pages, time_switches, 1)
            report_times("A system off or on", {name: own for name, (own,) in switches.items()})


def run_requests(browser):
    def request(url):
        page, start = drivers.projector_page(browser), time.perf_counter()
        page.goto(url, wait_until="commit")
        page.locator(".cv-choices").first.wait_for(timeout=drivers.STARTUP_MS)
        is_up = time.perf_counter()
        page.evaluate(_PAINTED)
        is_usable = time.perf_counter()
        drivers.end_learning(page)
        page.context.close()
        return 1000 * (is_up - start), 1000 * (is_usable - start)

    with servers() as urls:
        results = in_turns(urls, request, ROUNDS)
    print("The demo")
    for place, moment in enumerate(("The page is up", "It is usable")):
        report_times(moment, {name: [r[place] for r in own] for name, own in results.items()})


def processor_time(title, work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    print(f"  {title}: {time.process_time() - start:.1f} s")
    return result


def run_parts():
    print("The processor's time in opening the longest novel, in this checkout")
    alignment = processor_time("Reading all the files", load, BOOKS)
    novel = max(alignment.documents, key=lambda document: mention_count(document.systems))
    ensemble = Ensemble(alignment, MergeSettings(method="paper"))
    trace = processor_time("The search", ensemble.trace, novel)
    processor_time("The trace", trace_message, novel.text, trace, None)
    processor_time("The trace with a key", trace_message, novel.text, trace, novel.systems[0])


if __name__ == "__main__":
    with drivers.chromium() as browser:
        run_requests(browser)
        run_choices(browser)
    run_parts()
