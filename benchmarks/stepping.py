"""From an input to the next painted frame in Chromium, beside a frame in which nothing changes."""

from statistics import median, quantiles

from benchmarks.inputs import GUM_KEY, GUM_SYSTEMS
from corefviz.api.sources import load
from tests.browser import drivers

_TIME_MOVES = """async ([label, rounds]) => {
  const slider = document.querySelector(`input[aria-label="${label ?? "Step"}"]`);
  const times = [];
  for (let round = 0; round < rounds; round++) {
    for (let value = 0; value <= slider.max; value++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      if (label) {
        slider.value = value;
        slider.dispatchEvent(new Event("input"));
      }
      // A task queued in a frame's callback runs once that frame is painted.
      await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
  }
  return times;
}"""


def mention_count(document):
    return len({span for system in document.systems for entity in system for span in entity})


if __name__ == "__main__":
    largest = max(load(GUM_SYSTEMS).documents, key=mention_count)
    print(f"{largest.text.label}: {mention_count(largest)} mentions")
    with drivers.chromium() as browser, drivers.served(*GUM_SYSTEMS, "--key", GUM_KEY) as url:
        page = drivers.projector_page(browser)
        drivers.open_dashboard(page, url)
        drivers.choose(page, "Document", largest.text.label)
        idle = median(page.evaluate(_TIME_MOVES, [None, 1]))
        for label, rounds in (("Step", 1), ("Threshold", 5)):
            times = page.evaluate(_TIME_MOVES, [label, rounds])
            print(
                f"{label}: median {median(times):.0f} ms ({median(times) / idle:.0f} idle frames), "
                f"95th percentile {quantiles(times, n=20)[-1]:.0f} ms, slowest {max(times):.0f} ms"
            )
