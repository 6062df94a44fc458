"""Our chart against plotly.js and uPlot, on learning curves that grow from frame to frame.

    npm install --no-save uplot
    python -m benchmarks.charts node_modules/uplot/dist/uPlot.iife.min.js

The times are the processor's, in Chromium's main thread, with layout and paint.
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from plotly.offline import get_plotlyjs

from corefviz.web.assets import WEB, page_script, styles
from tests.browser import drivers

ROUNDS, FRAMES = 5, 60
DATA = """<div id="chart" class="cv-app" style="width: 600px; height: 300px"></div><script>
const box = document.getElementById("chart"), xs = Array.from({ length: 200 }, (_, k) => 10 * k);
const curves = [1, 2, 3, 4, 5, 6].map((n) => xs.map((x) => x / (x + 100 * n)));
const upTo = (k) => curves.map((ys) => ys.slice(0, k));
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
</script>"""
OURS = """import { Chart, countAxis, SCORE_AXIS } from "%s";
const chart = new Chart();
chart.element.style.height = "300px";
box.append(chart.element);
const points = (ys) => xs.map((x, k) => [x, ys[k]]);
const lines = curves.map((ys, n) => ({ name: `${n}`, colour: "blue", points: points(ys) }));
chart.draw({ title: "", x: countAxis("link", 2000), y: SCORE_AXIS, lines, reveals: true });
self.frame = (k) => chart.moveCursor(xs[k]);
"""
PLOTLY = """
const layout = { xaxis: { range: [0, 2000] }, yaxis: { range: [0, 1] } };
const traces = (k) => upTo(k).map((y) => ({ x: xs.slice(0, k), y, mode: "lines" }));
Plotly.newPlot(box, traces(200), layout).then(() => {
  self.frame = (k) => Plotly.react(box, traces(k), layout);
});"""
UPLOT = """
const scales = { x: { time: false, range: [0, 2000] }, y: { range: [0, 1] } };
const series = [{}, ...curves.map(() => ({ stroke: "blue" }))];
const plot = new uPlot({ width: 600, height: 300, scales, series }, [xs, ...curves], box);
self.frame = (k) => plot.setData([xs.slice(0, k), ...upTo(k)]);"""
PLAY = "async (n) => { for (let k = 1; k <= n; k++) { await frame(3 * k); await painted(); } }"


def our_script() -> str:
    with TemporaryDirectory() as folder:
        entry = Path(folder).resolve() / "entry.js"
        to_root = "../" * (len(entry.parts) - 2)
        entry.write_text(OURS % f"{to_root}{WEB.relative_to(WEB.anchor).as_posix()}/chart/chart.js")
        return page_script(entry)


def measure(browser, script: str) -> tuple[float, float]:
    """In milliseconds: to load and draw, and for a frame."""
    with browser.new_page() as page:
        page.set_content(f"<style>{styles(WEB, WEB / 'chart')}</style>{DATA}")
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def clock() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return 1000 * next(each["value"] for each in metrics if each["name"] == "ThreadTime")

        page.evaluate("painted()")
        start = clock()
        page.add_script_tag(content=script)
        page.evaluate("async () => { do await painted(); while (!self.frame); await painted(); }")
        drawn = clock()
        page.evaluate(PLAY, FRAMES)
        return drawn - start, (clock() - drawn) / FRAMES


if __name__ == "__main__":
    scripts = {
        "ours": our_script(),
        "plotly.js": get_plotlyjs() + PLOTLY,
        "uPlot": Path(sys.argv[1]).read_text("utf-8") + UPLOT,
    }
    with drivers.chromium() as chromium:
        rounds = [[measure(chromium, each) for each in scripts.values()] for _ in range(ROUNDS)]
    for (name, script), times in zip(scripts.items(), zip(*rounds, strict=True), strict=True):
        first, frame = map(median, zip(*times, strict=True))
        size = len(script.encode()) / 1000
        print(f"{name}: {size:,.0f} KB, {first:.0f} ms to the first draw, {frame:.1f} ms a frame")
