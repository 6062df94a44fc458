// Equal votes at every threshold, before and after, with a threshold to drag.

import { label, roundTicks, spread } from "../ui/chart/plot.js";
import { fill, html, retext, svg } from "../ui/dom.js";
import { plain, points } from "../ui/wording.js";

/** @import { BreakScreen, EqualScores } from "./messages.js" */

const BREAK_FRAME = { left: 34, right: 132, top: 20, bottom: 22 };
/** The curve's ends plunge, and would flatten the part that matters. */
const BREAK_DEPTH = 0.12;

export class BreakSweep {
  screen = /** @type {BreakScreen | null} */ (null);
  threshold = 0;
  thresholdAt = (/** @type {number} */ pixel) => pixel;

  /** @param {() => void} moved */
  constructor(moved) {
    this.moved = moved;
    const drag = (/** @type {PointerEvent} */ event) => {
      if (event.buttons !== 1) return;
      this.move(this.thresholdAt(event.clientX - this.chart.getBoundingClientRect().left));
    };
    this.chart = html("div", { class: "cv-plot", pointerdown: drag, pointermove: drag });
    this.slider = html("input", {
      type: "range",
      "aria-label": "Your threshold",
      value: 0,
      input: () => this.move(this.slider.valueAsNumber),
    });
    this.title = html("h3");
    this.readout = html("b", { class: "cv-threshold-value" }, "0");
    this.element = html(
      "div",
      { class: "cv-sheet cv-break-sweep" },
      html(
        "div",
        { class: "cv-headline" },
        this.title,
        html("label", { class: "cv-field" }, "Your threshold", this.slider, this.readout),
      ),
      this.chart,
    );
    this.resizes = new ResizeObserver(() => this.draw());
    this.resizes.observe(this.chart);
  }

  /** @param {number} threshold Once there are curves, it is kept in their range. */
  move(threshold) {
    this.slider.value = String(threshold);
    this.threshold = this.screen ? this.slider.valueAsNumber : threshold;
    this.draw();
    this.moved();
  }

  /** Until there are curves of other data. */
  clear() {
    this.screen = null;
    fill(this.chart);
  }

  /** @param {number} stride */
  nudge(stride) {
    this.move(this.threshold + stride);
  }

  /** @param {BreakScreen} screen */
  show(screen) {
    const policy = screen.singletons === "keep" ? "kept" : "dropped";
    retext(this.title, `MELA of equal votes by threshold, singletons ${policy}`);
    // The last curves stay, faded, until there are new ones.
    const isReady = !screen.equal.includes(null);
    this.chart.classList.toggle("cv-outdated", !isReady);
    if (!isReady) return;
    this.screen = screen;
    const { sweep } = /** @type {EqualScores} */ (screen.equal[1]);
    Object.assign(this.slider, { min: sweep[0][0], max: sweep[sweep.length - 1][0] });
    this.move(this.threshold);
  }

  draw() {
    const { clientWidth: width, clientHeight: height } = this.chart;
    const [before, after] = this.screen?.equal ?? [];
    if (!this.screen || !before || !after || !width) return;
    retext(this.readout, plain(this.threshold));
    const { left, top } = BREAK_FRAME;
    const [right, bottom] = [width - BREAK_FRAME.right, height - BREAK_FRAME.bottom];
    const [first, last] = [this.slider.min, this.slider.max].map(Number);
    const isBroken = after.alone.length > before.alone.length;
    const levels = [
      { kind: "cv-single", name: "Best alone", score: Math.max(...before.alone) },
      { kind: "cv-learnt", name: "Learned", score: this.screen.learned[1]?.score ?? Number.NaN },
    ]
      .filter(({ score }) => score >= 0)
      .sort((a, b) => b.score - a.score);
    const scores = [...before.sweep, ...after.sweep].map(([, score]) => score);
    scores.push(...levels.map(({ score }) => score));
    const atDefault = after.sweep.find(([at]) => at === 0)?.[1] ?? 0;
    const floor = Math.max(
      Math.min(...scores),
      Math.min(atDefault, levels[levels.length - 1].score) - BREAK_DEPTH,
    );
    const ticks = roundTicks(100 * floor, 100 * Math.max(...scores), 7);
    const x = (/** @type {number} */ at) => left + ((at - first) / (last - first)) * (right - left);
    const y = (/** @type {number} */ score) =>
      bottom - ((100 * score - ticks[0]) / (ticks[ticks.length - 1] - ticks[0])) * (bottom - top);
    this.thresholdAt = (pixel) => first + ((pixel - left) / (right - left)) * (last - first);
    /** @type {(kind: string, score: number) => Element} */
    const rule = (kind, score) => svg("path", { class: kind, d: `M${left} ${y(score)}H${right}` });
    /** @type {(kind: string, name: string, votes: EqualScores, drop: number) => Element} */
    const curve = (kind, name, votes, drop) => {
      const { sweep, bestThreshold: best } = votes;
      const peak = y(peakOf(votes));
      return svg(
        "g",
        { class: kind },
        svg(
          "svg",
          { width, height: bottom },
          svg("polyline", { points: sweep.map(([at, score]) => `${x(at)},${y(score)}`).join(" ") }),
        ),
        svg("circle", { cx: x(best), cy: peak, r: 5 }),
        label("cv-x", x(best), peak + drop, `${name}: best at ${plain(best)}`),
      );
    };
    const [early, late] = [before, after].map(({ bestThreshold }) => x(bestThreshold));
    const rise = y(peakOf(before)) - y(peakOf(after));
    const areClose = isBroken && Math.abs(early - late) < 120 && Math.abs(rise) < 30;
    const heights = spread(
      levels.map(({ score }) => y(score)),
      bottom,
    );
    const stops = roundTicks(first, last, 12).filter((at) => at >= first && at <= last);
    const drawing = svg(
      "svg",
      { width, height, role: "img", "aria-label": this.title.textContent ?? "" },
      ...ticks.flatMap((tick) => [
        rule("cv-grid", tick / 100),
        label("cv-y", left - 6, y(tick / 100), String(tick)),
      ]),
      ...stops.filter(Number.isInteger).map((at) => label("cv-x", x(at), bottom + 14, plain(at))),
      label("", right + 16, bottom + 14, "threshold"),
      ...levels.map(({ kind, name, score }, place) =>
        svg(
          "g",
          { class: kind },
          rule("cv-reference", score),
          label("", right + 8, heights[place], `${name} ${points(score)}`),
        ),
      ),
      svg("path", { class: "cv-handle", d: `M${x(this.threshold)} ${bottom}V10m-6 -8h12l-6 8z` }),
      isBroken && curve("cv-before", "Before", before, -13),
      curve("cv-after", isBroken ? "After" : "Equal votes", after, areClose ? 18 : -13),
    );
    fill(this.chart, drawing);
  }

  close() {
    this.resizes.disconnect();
  }
}

/** @param {EqualScores} votes */
function peakOf({ sweep }) {
  return Math.max(...sweep.map(([, score]) => score));
}
