"""From an input to the next painted frame in Chromium, beside a frame in which nothing changes."""

from statistics import median, quantiles

from benchmarks.inputs import GUM_KEY, GUM_SYSTEMS
from corefviz.api.sources import load
from tests.browser import drivers

ROUNDS = 5

TIME_MOVES = """async (label) => {
  const slider = document.querySelector(`input[aria-label="${label ?? "Step"}"]`);
  const times = [];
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
        idle = median(page.evaluate(TIME_MOVES, None))
        for label in ("Step", "Threshold"):
            rounds = [page.evaluate(TIME_MOVES, label) for _ in range(ROUNDS)]
            times = [time for moves in rounds for time in moves]
            hardest = max(map(median, zip(*rounds, strict=True)))
            print(
                f"{label}: median {median(times):.0f} ms ({median(times) / idle:.0f} idle frames), "
                f"95th percentile {quantiles(times, n=20)[-1]:.0f} ms, "
                f"hardest move {hardest:.0f} ms, slowest frame {max(times):.0f} ms"
            )
