// The score against the key at each step or, without a key, the totals that decide the cut.

import { fill, html, svg } from "./dom.js";
import { points } from "./wording.js";

/** @import { Frame, Replay } from "./replay.js" */
/** @import { Gold } from "./types.js" */

/**
 * @typedef {[position: number, value: number]} Point
 *
 * @typedef {object} Chart
 * @property {string} title
 * @property {Point[]} curve Through all the merges, past the cut too.
 * @property {Point[]} ending The clean-up.
 * @property {{label: string, value: number}[]} levels Flat lines.
 * @property {(value: number) => string} format
 * @property {number} scale From values to the numbers on the axis.
 */

const MARGIN = { left: 36, right: 96, top: 8, bottom: 20 };
const LABEL_HEIGHT = 13;
const NOTABLE_LOSS = 0.01;

export class CurvePane {
  /**
   * @param {Replay} replay
   * @param {(position: number) => void} seek
   */
  constructor(replay, seek) {
    this.replay = replay;
    this.positionAt = (/** @type {number} */ pixel) => pixel;
    const follow = (/** @type {PointerEvent} */ event) => {
      if (event.buttons === 1)
        seek(this.positionAt(event.clientX - this.plot.getBoundingClientRect().left));
    };
    this.head = html("div", { class: "cv-headline" });
    this.plot = html("div", { class: "cv-plot", pointerdown: follow, pointermove: follow });
    this.foot = html("p", { class: "cv-conclusion" });
    this.element = html(
      "div",
      { class: "cv-curve", role: "region", "aria-label": "Curve" },
      this.head,
      this.plot,
      this.foot,
    );
  }

  /** @param {Frame} frame */
  show(frame) {
    const { gold } = this.replay.story;
    const chart = gold ? this.scoreChart(gold) : this.totalsChart();
    const reach = frame.stage ? frame.position : gold ? frame.made : frame.index + 1;
    const cursor = (frame.stage ? chart.ending : chart.curve).findLast(
      ([position]) => position <= reach,
    );
    const sampled = cursor && cursor[0] !== reach ? ` at merge ${cursor[0]}` : "";
    fill(
      this.head,
      html("h3", {}, chart.title),
      cursor && html("span", { class: "cv-now" }, chart.format(cursor[1]) + sampled),
    );
    if (gold) this.conclude(gold, chart.ending[0][1], chart.ending[chart.ending.length - 1][1]);
    else fill(this.foot, "With a key for this document, this panel scores every step.");
    this.draw(chart, frame.position, cursor);
  }

  /**
   * @param {Gold} gold
   * @returns {Chart}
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

  /** @returns {Chart} */
  totalsChart() {
    const { replay } = this;
    return {
      title: "Vote total of each merge",
      curve: replay.story.merges.map(({ total }, index) => [index + 1, total]),
      ending: [],
      levels: [{ label: "threshold", value: replay.threshold }],
      format: (total) => replay.total(total),
      scale: replay.continuous ? 100 : 1,
    };
  }

  /**
   * @param {Gold} gold
   * @param {number} beforeCleanUp
   * @param {number} final
   */
  conclude(gold, beforeCleanUp, final) {
    const best = Math.max(...gold.systemScores);
    const { letter, name } = this.replay.systems[gold.systemScores.indexOf(best)];
    const verdict =
      Math.abs(final - best) < 1e-12 ? "level with" : final > best ? "better than" : "worse than";
    const digits = verdict !== "level with" && points(final) === points(best) ? 3 : 1;
    const [ours, theirs] = [final, best].map((score) => (100 * score).toFixed(digits));
    this.foot.className = `cv-conclusion cv-${verdict.split(" ")[0]}`;
    fill(
      this.foot,
      `The ensemble ends at ${ours}, `,
      html("b", {}, `${verdict} ${letter} alone`),
      ` (${name}, ${theirs}).`,
      verdict === "worse than" &&
        beforeCleanUp - final >= NOTABLE_LOSS &&
        ` Clean-up cost it ${points(beforeCleanUp - final)}.`,
    );
  }

  /**
   * @param {Chart} chart
   * @param {number} position
   * @param {Point | undefined} cursor
   */
  draw({ title, curve, ending, levels, format, scale }, position, cursor) {
    const { cut, last, story } = this.replay;
    const { clientWidth: width, clientHeight: height } = this.plot;
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    if (right <= MARGIN.left || bottom <= MARGIN.top) return;
    const values = [...curve, ...ending]
      .map(([, value]) => value)
      .concat(levels.map(({ value }) => value));
    const ticks = roundTicks(
      scale * values.reduce((a, b) => Math.min(a, b)),
      scale * values.reduce((a, b) => Math.max(a, b)),
      4,
    );
    const span = Math.max(last, story.merges.length);
    const x = (/** @type {number} */ at) => MARGIN.left + (at / span) * (right - MARGIN.left);
    const y = (/** @type {number} */ value) =>
      bottom -
      ((scale * value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0])) * (bottom - MARGIN.top);
    this.positionAt = (/** @type {number} */ pixel) =>
      Math.round(((pixel - MARGIN.left) / (right - MARGIN.left)) * span);
    const path = (/** @type {string} */ kind, /** @type {Point[]} */ line) =>
      svg("polyline", {
        class: kind,
        points: line.map(([at, value]) => `${x(at).toFixed(1)},${y(value).toFixed(1)}`).join(" "),
      });
    const result = ending.slice(-1).map(([, value]) => ({ label: "Ensemble", value }));
    const labelled = [...levels, ...result].sort((a, b) => b.value - a.value);
    const heights = spread(
      labelled.map(({ value }) => y(value)),
      height - LABEL_HEIGHT / 2,
    );

    fill(
      this.plot,
      svg(
        "svg",
        { width, height, role: "img", "aria-label": title },
        ...ticks.flatMap((tick) => [
          path("cv-grid", [
            [0, tick / scale],
            [span, tick / scale],
          ]),
          svg(
            "text",
            { class: "cv-tick", x: MARGIN.left - 6, y: y(tick / scale), "text-anchor": "end" },
            String(tick).replace("-", "−"),
          ),
        ]),
        ...roundTicks(0, span, 6)
          .filter((tick) => tick <= span && Number.isInteger(tick))
          .map((tick) =>
            svg(
              "text",
              { class: "cv-tick", x: x(tick), y: bottom + 12, "text-anchor": "middle" },
              tick,
            ),
          ),
        svg(
          "text",
          {
            class: "cv-tick",
            x: right + 14,
            y: bottom + 12,
            opacity: heights.some((h) => h > bottom) ? 0 : 1,
          },
          "merges",
        ),
        ...levels.map(({ value }) =>
          path("cv-level", [
            [0, value],
            [span, value],
          ]),
        ),
        path(
          "cv-beyond",
          curve.filter(([at]) => at >= cut),
        ),
        path(
          "cv-made",
          curve.filter(([at]) => at <= cut),
        ),
        path("cv-ending", ending),
        ...labelled.map((level, place) =>
          svg(
            "text",
            {
              class: result.includes(level) ? "cv-result" : "cv-level-label",
              x: right + 8,
              y: heights[place],
            },
            `${level.label} ${format(level.value)}`,
          ),
        ),
        svg("line", {
          class: "cv-cursor",
          x1: x(position),
          x2: x(position),
          y1: MARGIN.top,
          y2: bottom,
        }),
        cursor && svg("circle", { class: "cv-dot", cx: x(position), cy: y(cursor[1]), r: 4.5 }),
      ),
    );
  }
}

/**
 * Round numbers, about `count` steps apart, that enclose a range.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 */
function roundTicks(low, high, count) {
  const rough = (high - low > 1e-9 ? high - low : 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= 0.8 * rough) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const length = Math.max(2, Math.ceil(high / step - 1e-9) - first + 1);
  return Array.from({ length }, (_, place) => Number(((first + place) * step).toPrecision(10)));
}

/**
 * Move labels, given from top to bottom, just enough that none overlap.
 * @param {number[]} wanted
 * @param {number} lowest
 */
function spread(wanted, lowest) {
  let previous = -Infinity;
  return wanted.map((height, place) => {
    previous = Math.max(height, previous + LABEL_HEIGHT);
    return Math.min(previous, lowest - (wanted.length - 1 - place) * LABEL_HEIGHT);
  });
}
