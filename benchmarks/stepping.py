"""From an input to the next painted frame in Chromium, beside a frame in which nothing changes."""

import time
from random import Random
from statistics import median, quantiles

from benchmarks.inputs import GUM_KEY, GUM_SYSTEMS
from corefviz.api.sources import load
from tests.browser import drivers
from tests.data import DATA

ROUNDS = 5
BOOKS = sorted((DATA / "books").glob("*.jsonl"))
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


def mention_count(document):
    return len({span for system in document.systems for entity in system for span in entity})


def time_each(page, script, values=range(_MOVES)):
    return page.evaluate(_TIME_EACH, [script, list(values)])


def positions(page, label):
    return range(int(page.get_by_label(label, exact=True).get_attribute("max")) + 1)


def report(page, title, script, values=range(_MOVES)):
    """The processor's time is the page's main thread's, which other programs do not stretch."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    rounds = [time_each(page, script, values) for _ in range(ROUNDS)]
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    times = [time for moves in rounds for time in moves]
    hardest = max(map(median, zip(*rounds, strict=True)))
    print(
        f"  {title}: median {median(times):.1f} ms, 95th percentile "
        f"{quantiles(times, n=20, method='inclusive')[-1]:.0f} ms, "
        f"hardest move {hardest:.0f} ms, slowest frame {max(times):.0f} ms; "
        f"processor {1000 * metrics['TaskDuration'] / len(times):.0f} ms a move",
        flush=True,
    )


def report_sliders(page, steps):
    report(page, "An idle frame", "")
    report(page, "Step slider", "slide('Step', value)", steps)
    report(page, "Threshold", "slide('Threshold', value)", positions(page, "Threshold"))


def report_leaps(page):
    steps = positions(page, "Step")
    report_sliders(page, [*Random(0).sample(steps, _MOVES), *steps[-4:]])


def report_long_document(page):
    random, steps = Random(0), positions(page, "Step")
    shares = [random.random() for _ in range(_MOVES)]
    report_leaps(page)
    time_each(page, "slide('Threshold', value)", [0])
    time_each(page, "slide('Step', value)", [steps[-1] * 9 // 10])
    report(page, "One step", "press('ArrowRight')")
    report(page, "Next disputed", "press('d')")
    for name, pane in (("Text", ".cv-text"), ("Table", ".cv-table-pane")):
        report(page, f"{name}, scrolling", f"scroll('{pane}', (p) => p.scrollTop + 100)")
        report(page, f"{name}, leaping", f"scroll('{pane}', (p) => p.scrollHeight * value)", shares)
    point = "new PointerEvent('pointermove', { bubbles: true })"
    rows = "document.querySelectorAll('.cv-row')"
    report(page, "Pointing", f"{rows}[value % 5].dispatchEvent({point})")
    report(page, "Predict, on and off", "press('p')")
    page.keyboard.press("p")
    report(page, "One step in Predict", "press('ArrowLeft')")
    page.keyboard.press("p")
    show_all = "slide('Step', value); find('.cv-more')?.click()"
    report(page, "Show all", show_all, positions(page, "Step")[-2:])


def run_gum(browser):
    largest = max(load(GUM_SYSTEMS).documents, key=mention_count)
    print(f"{largest.text.label}: {mention_count(largest)} mentions")
    with drivers.served(*GUM_SYSTEMS, "--key", GUM_KEY) as url:
        drivers.open_dashboard(page := drivers.projector_page(browser), url)
        drivers.choose(page, "Document", largest.text.label)
        report_sliders(page, positions(page, "Step"))
        page.context.close()


def run_novel(browser, key=None):
    largest = max(load(BOOKS).documents, key=mention_count)
    print(f"{largest.text.label}: {mention_count(largest):,} mentions, key {key and key.stem}")
    with drivers.served(*BOOKS, *(["--key", key] if key else [])) as url:
        drivers.open_dashboard(page := drivers.projector_page(browser), url)
        open_with(page, "Document", largest.text.label)
        report_long_document(page)
        for method in ("majority", "cspa", "learned") if key else ():
            open_with(page, "Method", method)
            report_leaps(page)
        page.context.close()


def open_with(page, label, value):
    start = time.perf_counter()
    drivers.choose(page, label, value)
    print(f"{label} {value}: open in {time.perf_counter() - start:.1f} s, the search included")


if __name__ == "__main__":
    with drivers.chromium() as browser:
        run_gum(browser)
        run_novel(browser)
        run_novel(browser, BOOKS[0])
