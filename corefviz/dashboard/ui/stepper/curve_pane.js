// The score against the key at each step or, without a key, the totals that decide the cut.

import { Plot } from "../chart/plot.js";
import { fill, html } from "../dom.js";
import { points } from "../wording.js";

/** @import { Chart } from "../chart/plot.js" */
/** @import { Frame, Replay } from "./replay.js" */
/** @import { Gold } from "./messages.js" */

const NOTABLE_LOSS = 0.01;

export class CurvePane {
  /**
   * @param {Replay} replay
   * @param {(position: number) => void} seek
   */
  constructor(replay, seek) {
    this.replay = replay;
    this.plot = new Plot(seek);
    this.title = html("h3");
    this.now = html("span", { class: "cv-now" });
    this.foot = html("p", { class: "cv-conclusion" });
    this.element = html(
      "div",
      { class: "cv-curve", role: "region", "aria-label": "Curve" },
      html("div", { class: "cv-headline" }, this.title, this.now),
      this.plot.element,
      this.foot,
    );
    this.chart = this.redraw();
  }

  /** For a new threshold or size. */
  redraw() {
    const { trace, cut, last } = this.replay;
    const span = Math.max(last, trace.merges.length);
    /** @type {Chart} */
    const chart = { ...(trace.gold ? this.scoreChart(trace.gold) : this.totalsChart()), cut, span };
    const { title, ending } = chart;
    fill(this.title, title);
    if (trace.gold) this.conclude(trace.gold, ending[0][1], ending[ending.length - 1][1]);
    else fill(this.foot, "With a key for this document, this panel scores every step.");
    this.plot.draw(chart);
    this.chart = chart;
    return chart;
  }

  /** @param {Frame} frame */
  show(frame) {
    const { curve, ending, format } = this.chart;
    const reach = frame.stage
      ? frame.position
      : this.replay.trace.gold
        ? frame.made
        : frame.index + 1;
    const point = (frame.stage ? ending : curve).findLast(([position]) => position <= reach);
    const sampled = point && point[0] !== reach ? ` at merge ${point[0]}` : "";
    fill(this.now, point && format(point[1]) + sampled);
    this.plot.pointAt(frame.position, point?.[1]);
  }

  /**
   * @param {Gold} gold
   * @returns {Omit<Chart, "cut" | "span">}
   */
  scoreChart(gold) {
    const { cut, stages, systems, settings } = this.replay;
    const atCut = gold.curve.findLast(([made]) => made <= cut)?.[1] ?? 0;
    const scores = [atCut, atCut, ...stages.map((stage) => stage.score ?? 0)];
    return {
      title: `MELA against gold, singletons ${settings.singletons === "keep" ? "kept" : "dropped"}`,
      curve: gold.curve,
      ending: scores.map((score, after) => [cut + after, score]),
      levels: systems.map(({ letter }, k) => ({ label: letter, value: gold.systemScores[k] })),
      format: points,
      scale: 100,
    };
  }

  /** @returns {Omit<Chart, "cut" | "span">} */
  totalsChart() {
    const { replay } = this;
    return {
      title: `Vote total of each merge${replay.method.isContinuous ? " (axis × 0.01)" : ""}`,
      curve: replay.trace.merges.map(({ total }, index) => [index + 1, total]),
      ending: [],
      levels: [{ label: "threshold", value: replay.threshold }],
      format: (total) => replay.total(total),
      scale: replay.method.isContinuous ? 100 : 1,
    };
  }

  /**
   * @param {Gold} gold
   * @param {number} beforeCleanUp
   * @param {number} final
   */
  conclude(gold, beforeCleanUp, final) {
    const best = Math.max(...gold.systemScores);
    const { letter, short } = this.replay.systems[gold.systemScores.indexOf(best)];
    const verdict =
      Math.abs(final - best) < 1e-12 ? "level with" : final > best ? "better than" : "worse than";
    const digits = verdict !== "level with" && points(final) === points(best) ? 3 : 1;
    const [ours, theirs] = [final, best].map((score) => (100 * score).toFixed(digits));
    this.foot.className = `cv-conclusion cv-${verdict.split(" ")[0]}`;
    fill(
      this.foot,
      `The ensemble ends at ${ours}, `,
      html("b", {}, `${verdict} ${letter} alone`),
      ` (${short}, ${theirs}).`,
      verdict === "worse than" &&
        beforeCleanUp - final >= NOTABLE_LOSS &&
        ` Clean-up cost it ${points(beforeCleanUp - final)}.`,
    );
  }
}
