// Equal votes at every threshold, before and after, with a threshold to drag.

import { Chart, SCORE_AXIS } from "../chart/chart.js";
import { html, retext } from "../dom.js";
import { plain } from "../wording.js";

/** @import { Line } from "../chart/chart.js" */
/** @import { BreakScreen, EqualScores } from "./messages.js" */

/** The curve's ends plunge, and would flatten the part that matters. */
const BREAK_DEPTH = 0.12;

export class BreakSweep {
  screen = /** @type {BreakScreen | null} */ (null);
  threshold = 0;

  /** @param {() => void} moved */
  constructor(moved) {
    this.moved = moved;
    this.chart = new Chart({ seek: (threshold) => this.move(threshold) });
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
      this.chart.element,
    );
  }

  /** @param {number} threshold Once there are curves, it is kept in their range. */
  move(threshold) {
    this.slider.value = String(threshold);
    this.threshold = this.screen ? this.slider.valueAsNumber : threshold;
    retext(this.readout, plain(this.threshold));
    this.chart.moveCursor(this.threshold);
    this.moved();
  }

  /** Until there are curves of other data. */
  clear() {
    this.screen = null;
    this.chart.draw(null);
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
    const [before, after] = screen.equal;
    this.chart.element.classList.toggle("cv-outdated", !before || !after);
    if (!before || !after) return;
    this.screen = screen;
    const [min, max] = [after.sweep[0][0], after.sweep[after.sweep.length - 1][0]];
    Object.assign(this.slider, { min, max });
    const isBroken = after.alone.length > before.alone.length;
    const levels = [
      { name: "Best alone", colour: "var(--cv-muted)", level: Math.max(...before.alone) },
      {
        name: "Learned",
        colour: "var(--cv-clean)",
        dashes: "",
        level: screen.learned[1]?.score ?? -1,
      },
    ].filter(({ level }) => level >= 0);
    const atDefault = after.sweep.find(([at]) => at === 0)?.[1] ?? 0;
    const floor = Math.min(atDefault, ...levels.map(({ level }) => level)) - BREAK_DEPTH;
    this.chart.draw({
      title: this.title.textContent ?? "",
      x: { title: "threshold", range: [min, max], format: (at) => `Threshold ${plain(at)}` },
      y: { ...SCORE_AXIS, floor },
      lines: [
        curve("after", isBroken ? "After" : "Equal votes", after, "var(--cv-accent)", 3),
        ...(isBroken ? [curve("before", "Before", before, "var(--cv-muted)", 1.5)] : []),
        ...levels,
      ],
    });
    this.move(this.threshold);
  }
}

/**
 * @param {string} key
 * @param {string} name
 * @param {EqualScores} votes
 * @param {string} colour
 * @param {number} width
 * @returns {Line}
 */
function curve(key, name, { sweep, bestThreshold: best }, colour, width) {
  const peak = Math.max(...sweep.map(([, score]) => score));
  return {
    key,
    name: `${name} (best at ${plain(best)})`,
    colour,
    width,
    points: sweep,
    mark: [best, peak],
  };
}
