// The score against the key at each step or, without a key, the totals that decide the cut.

import { Chart, SCORE_AXIS } from "../chart/chart.js";
import { numberText, placeOf } from "../chart/geometry.js";
import { fill, html } from "../dom.js";
import { points } from "../wording.js";

/** @import { Line, YAxis } from "../chart/chart.js" */
/** @import { Point } from "../chart/geometry.js" */
/** @import { Gold } from "./messages.js" */
/** @import { Frame, Replay } from "./replay.js" */

/**
 * @typedef {object} Course
 * @property {string} title
 * @property {string} name
 * @property {Point[]} curve Through all the merges, past the cut too.
 * @property {Point[]} ending The clean-up.
 * @property {[name: string, value: number][]} levels
 * @property {YAxis} y
 */

/** @type {Record<string, string | undefined>} */
const SCORED_BY = { head: "by head", partial: "by partial match" };
const NOTABLE_LOSS = 0.01;

export class CurvePane {
  /**
   * @param {Replay} replay
   * @param {(position: number) => void} seek
   */
  constructor(replay, seek) {
    this.replay = replay;
    this.chart = new Chart({ seek });
    this.title = html("h3");
    this.now = html("span", { class: "cv-now" });
    this.foot = html("p", { class: "cv-conclusion" });
    this.element = html(
      "div",
      { class: "cv-curve", role: "region", "aria-label": "Curve" },
      html("div", { class: "cv-headline" }, this.title, this.now),
      this.chart.element,
      this.foot,
    );
    this.course = this.redraw();
  }

  /** For the scores of a long document. */
  get isWaiting() {
    return this.replay.trace.gold?.curve.length === 0;
  }

  /** For a new threshold or size. */
  redraw() {
    const { trace, cut, last } = this.replay;
    const course = trace.gold ? this.scoreCourse(trace.gold) : this.totalsCourse();
    const { title, name, curve, ending, levels, y } = course;
    fill(this.title, title);
    this.element.ariaBusy = String(this.isWaiting);
    if (this.isWaiting) fill(this.foot, "Scoring each step against the key…", html("br"), "\u00a0");
    else if (trace.gold) this.conclude(trace.gold, ending[0][1], ending[ending.length - 1][1]);
    else fill(this.foot, "With a key for this document, this panel scores every step.");
    const made = curve.slice(0, placeOf(curve, cut) + 1);
    const beyond = curve.slice(placeOf(curve, cut - 1) + 1);
    const own = { key: "ensemble", width: 2.5 };
    /** @type {Line[]} */
    const lines = [
      { ...own, name: "Ensemble", colour: "var(--cv-clean)", points: ending, mark: ending.at(-1) },
      { ...own, name, colour: "var(--cv-accent)", points: made },
      { ...own, name: "Past the cut", colour: "var(--cv-faint)", dashes: "2 3", points: beyond },
    ].filter((line) => line.points.length);
    lines.push(...levels.map(([name, level]) => ({ name, level, colour: "var(--cv-muted)" })));
    const format = (/** @type {number} */ step) => `Step ${numberText(step)}`;
    const span = Math.max(last, trace.merges.length, 1);
    this.chart.draw({ title, x: { title: "step", range: [0, span], format }, y, lines });
    this.course = course;
    return course;
  }

  /** @param {Frame} frame */
  show(frame) {
    const { curve, ending, y } = this.course;
    const reach = frame.stage
      ? frame.position
      : this.replay.trace.gold
        ? frame.made
        : frame.index + 1;
    const line = frame.stage ? ending : curve;
    const { gold, merges } = this.replay.trace;
    const isUnvoted = !gold && merges[frame.index]?.answered;
    const point = isUnvoted ? undefined : line[placeOf(line, reach)];
    const sampled = point && point[0] !== reach ? ` at merge ${point[0]}` : "";
    fill(this.now, point && y.format(point[1]) + sampled);
    this.chart.moveCursor(frame.position, point?.[1]);
  }

  /**
   * @param {Gold} gold
   * @returns {Course}
   */
  scoreCourse(gold) {
    const { cut, stages, systems, settings } = this.replay;
    const atCut = gold.curve.findLast(([made]) => made <= cut)?.[1] ?? 0;
    const scores = [atCut, atCut, ...stages.map((stage) => stage.score ?? 0)];
    return {
      title: `MELA ${SCORED_BY[String(settings.match)] ?? "against gold"}, singletons ${settings.singletons === "keep" ? "kept" : "dropped"}`,
      name: "Merges",
      curve: gold.curve,
      ending: this.isWaiting ? [] : scores.map((score, after) => [cut + after, score]),
      levels: systems.map(({ letter }, k) => [letter, gold.systemScores[k]]),
      y: SCORE_AXIS,
    };
  }

  /** @returns {Course} */
  totalsCourse() {
    const { replay } = this;
    return {
      title: `Vote total of each merge${replay.method.isContinuous ? " (axis × 0.01)" : ""}`,
      name: "Total",
      curve: replay.trace.merges.flatMap((own, k) => (own.answered ? [] : [[k + 1, own.total]])),
      ending: [],
      levels: [["threshold", replay.threshold]],
      y: { format: (total) => replay.total(total), factor: replay.method.isContinuous ? 100 : 1 },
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
