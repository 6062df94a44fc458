"""From an input to the next painted frame in Chromium, beside a frame in which nothing changes."""

import time
from random import Random
from statistics import fmean, median, quantiles

from benchmarks.inputs import BOOKS, GUM_KEY, GUM_SYSTEMS, mention_count
from benchmarks.versions import dashboards, in_turns, print_beside
from corefviz.api.sources import load
from corefviz.ensemble.registry import METHODS, PAPERS_METHOD
from tests.browser import drivers

ROUNDS = 5
_MOVES = 20

_TIME_EACH = """async ([script, values]) => {
  const find = (selector) => document.querySelector(selector);
  const slide = (label, value) => {
    const slider = find(`input[aria-label="${label}"]`);
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
  };
  const scroll = (selector, to) => {
    find(selector).scrollTop = to(find(selector));
    find(selector).dispatchEvent(new Event("scroll"));
  };
  const press = (key) => find(".cv-app").dispatchEvent(new KeyboardEvent("keydown", { key }));
  const move = eval(`(value) => { ${script} }`);
  const times = [];
  for (const value of values) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    move(value);
    // A task queued in a frame's callback runs once that frame is painted.
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - start);
  }
  return times;
}"""


def by_size(systems):
    return sorted(load(systems).documents, key=lambda document: mention_count(document.systems))


def time_each(page, script, values=range(_MOVES)):
    return page.evaluate(_TIME_EACH, [script, list(values)])


def positions(page, label):
    return range(int(page.get_by_label(label, exact=True).get_attribute("max")) + 1)


def report(pages, title, script, values=lambda _: range(_MOVES)):
    """The processor's time is the page's main thread's, which other programs do not stretch."""

    def measure(page):
        moves, session = values(page), page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        times = time_each(page, script, moves)
        metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
        session.detach()
        return times, 1000 * metrics["TaskDuration"] / len(times)

    summaries, medians = {}, {}
    for name, results in in_turns(pages, measure, ROUNDS).items():
        rounds, processor = zip(*results, strict=True)
        times = [time for moves in rounds for time in moves]
        hardest, medians[name] = max(map(median, zip(*rounds, strict=True))), median(times)
        summaries[name] = (
            f"median {medians[name]:.1f} ms, 95th percentile "
            f"{quantiles(times, n=20, method='inclusive')[-1]:.0f} ms, "
            f"hardest move {hardest:.0f} ms, slowest frame {max(times):.0f} ms; "
            f"processor {fmean(processor):.1f} ms a move"
        )
    print_beside(title, summaries, medians)


def every_step(page):
    return positions(page, "Step")


def leaps(page):
    steps = every_step(page)
    return [*Random(0).sample(steps, _MOVES), *steps[-4:]]


def report_sliders(pages, steps):
    report(pages, "An idle frame", "")
    report(pages, "Step slider", "slide('Step', value)", steps)
    report(pages, "Threshold", "slide('Threshold', value)", lambda p: positions(p, "Threshold"))


def toggle_predict(pages):
    for page in pages.values():
        time_each(page, "press('p')", [0])


def report_long_document(pages):
    random = Random(0)
    shares = [random.random() for _ in range(_MOVES)]
    report_sliders(pages, leaps)
    for page in pages.values():
        time_each(page, "slide('Threshold', value)", [0])
        time_each(page, "slide('Step', value)", [every_step(page)[-1] * 9 // 10])
    report(pages, "One step", "press('ArrowRight')")
    report(pages, "Next disputed", "press('d')")
    for name, pane in (("Text", ".cv-text"), ("Table", ".cv-table-pane")):
        report(pages, f"{name}, scrolling", f"scroll('{pane}', (p) => p.scrollTop + 100)")
        leap = f"scroll('{pane}', (p) => p.scrollHeight * value)"
        report(pages, f"{name}, leaping", leap, lambda _: shares)
    point = "new PointerEvent('pointermove', { bubbles: true })"
    rows = "document.querySelectorAll('.cv-row')"
    report(pages, "Pointing", f"{rows}[value % 5].dispatchEvent({point})")
    report(pages, "Predict, on and off", "press('p')")
    toggle_predict(pages)
    report(pages, "One step in Predict", "press('ArrowLeft')")
    toggle_predict(pages)
    show_all = "slide('Step', value); find('.cv-more')?.click()"
    report(pages, "Show all", show_all, lambda page: every_step(page)[-2:])


def run_gum(browser):
    largest = by_size(GUM_SYSTEMS)[-1]
    print(f"{largest.text.label}: {mention_count(largest.systems)} mentions")
    with dashboards(browser, *GUM_SYSTEMS, "--key", GUM_KEY) as pages:
        open_with(pages, "Document", largest.text.label)
        report_sliders(pages, every_step)


def run_novel(browser, key=None):
    largest = by_size(BOOKS)[-1]
    count = mention_count(largest.systems)
    print(f"{largest.text.label}: {count:,} mentions, key {key and key.stem}")
    with dashboards(browser, *BOOKS, *(["--key", key] if key else [])) as pages:
        open_with(pages, "Document", largest.text.label)
        report_long_document(pages)
        for method in [name for name in METHODS if key and name != PAPERS_METHOD]:
            # An older version may lack it.
            if all(page.locator(f"option[value={method}]").count() for page in pages.values()):
                open_with(pages, "Method", method)
                report_sliders(pages, leaps)


def open_with(pages, label, value):
    seconds = {}
    for name, page in pages.items():
        start = time.perf_counter()
        drivers.choose(page, label, value)
        seconds[name] = time.perf_counter() - start
    summaries = {name: f"open in {s:.1f} s, the search included" for name, s in seconds.items()}
    print_beside(f"{label} {value}", summaries, seconds)


if __name__ == "__main__":
    with drivers.chromium() as browser:
        run_gum(browser)
        run_novel(browser)
        run_novel(browser, BOOKS[0])
