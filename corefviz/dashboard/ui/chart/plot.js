// A line chart over the positions of a replay. Stepping moves its cursor and nothing else.

import { fill, html, svg } from "../dom.js";

/**
 * @typedef {[position: number, value: number]} Point
 *
 * @typedef {object} Chart
 * @property {string} title
 * @property {number} cut
 * @property {number} span The last position.
 * @property {Point[]} curve Through all the merges, past the cut too.
 * @property {Point[]} ending The clean-up.
 * @property {{label: string, value: number}[]} levels Flat lines.
 * @property {(value: number) => string} format
 * @property {number} scale From values to the numbers on the axis.
 */

const MARGIN = { left: 36, right: 116, top: 8, bottom: 20 };
const LABEL_HEIGHT = 13;

export class Plot {
  /** @param {(position: number) => void} seek */
  constructor(seek) {
    this.x = (/** @type {number} */ position) => position;
    this.y = (/** @type {number} */ value) => value;
    const follow = (/** @type {PointerEvent} */ event) => {
      const pixel = event.clientX - this.element.getBoundingClientRect().left;
      if (event.buttons === 1) seek(Math.round((pixel - this.x(0)) / (this.x(1) - this.x(0))));
    };
    this.element = html("div", { class: "cv-plot", pointerdown: follow, pointermove: follow });
    this.cursor = html("div", { class: "cv-cursor" });
    this.dot = html("div", { class: "cv-dot" });
  }

  /**
   * @param {number} position
   * @param {number | undefined} value
   */
  pointAt(position, value) {
    this.cursor.style.translate = `${this.x(position)}px`;
    this.dot.style.translate = `${this.x(position)}px ${this.y(value ?? 0)}px`;
    this.dot.hidden = value === undefined;
  }

  /** @param {Chart} chart */
  draw(chart) {
    const { title, cut, span, curve, ending, levels, scale } = chart;
    const { clientWidth: width, clientHeight: height } = this.element;
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    if (right <= MARGIN.left || bottom <= MARGIN.top) return;
    const values = [...curve, ...ending]
      .map(([, value]) => value)
      .concat(levels.map(({ value }) => value));
    const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
    const ticks = roundTicks(scale * low, scale * high, 4);
    const range = ticks[ticks.length - 1] - ticks[0];
    this.x = (/** @type {number} */ position) =>
      MARGIN.left + (position / span) * (right - MARGIN.left);
    this.y = (/** @type {number} */ value) =>
      bottom - ((scale * value - ticks[0]) / range) * (bottom - MARGIN.top);
    const positions = roundTicks(0, span, 6).filter((at) => at <= span && Number.isInteger(at));
    const [made, beyond] = [curve.filter(([at]) => at <= cut), curve.filter(([at]) => at >= cut)];
    const drawing = svg(
      "svg",
      { width, height, role: "img", "aria-label": title },
      ...ticks.map((tick) => this.level("cv-grid", tick / scale, span)),
      ...ticks.map((tick) =>
        label("cv-y", MARGIN.left - 6, this.y(tick / scale), `${tick}`.replace("-", "−")),
      ),
      ...positions.map((at) => label("cv-x", this.x(at), bottom + 12, `${at}`)),
      ...levels.map(({ value }) => this.level("cv-level", value, span)),
      this.line("cv-beyond", beyond),
      this.line("cv-made", made),
      this.line("cv-ending", ending),
      ...this.legend(chart, right + 8, bottom),
    );
    fill(this.element, drawing, this.cursor, this.dot);
  }

  /**
   * @param {string} kind
   * @param {Point[]} points
   */
  line(kind, points) {
    const pixels = outline(points, this.x).map(
      ([at, value]) => `${this.x(at).toFixed(1)},${this.y(value).toFixed(1)}`,
    );
    return svg("polyline", { class: kind, points: pixels.join(" ") });
  }

  /**
   * @param {string} kind
   * @param {number} value
   * @param {number} span
   */
  level(kind, value, span) {
    return this.line(
      kind,
      [0, span].map((at) => [at, value]),
    );
  }

  /**
   * @param {Chart} chart
   * @param {number} left
   * @param {number} bottom
   */
  legend({ levels, ending, format }, left, bottom) {
    const result = ending.slice(-1).map(([, value]) => ({ label: "Ensemble", value }));
    const room = Math.floor(bottom / LABEL_HEIGHT) - result.length;
    const best = levels.toSorted((a, b) => b.value - a.value).slice(0, Math.max(1, room));
    const entries = [...best, ...result].sort((a, b) => b.value - a.value);
    const wanted = entries.map(({ value }) => this.y(value));
    const heights = spread(wanted, bottom);
    const labels = entries.map((entry, place) => {
      const kind = result.includes(entry) ? "cv-result" : "cv-level-label";
      return label(kind, left, heights[place], `${entry.label} ${format(entry.value)}`);
    });
    return [...labels, label("", left + 6, bottom + 12, "step")];
  }
}

/**
 * Of the points in one column of pixels, the first, lowest, highest and last draw the same line.
 * @param {Point[]} points
 * @param {(position: number) => number} x
 */
function outline(points, x) {
  const kept = /** @type {Point[]} */ ([]);
  for (let first = 0, last = 0; first < points.length; first = ++last) {
    const edge = Math.floor(x(points[first][0])) + 1;
    let [low, high] = [first, first];
    while (last + 1 < points.length && x(points[last + 1][0]) < edge) {
      last++;
      if (points[last][1] < points[low][1]) low = last;
      if (points[last][1] > points[high][1]) high = last;
    }
    const places = new Set([first, Math.min(low, high), Math.max(low, high), last]);
    for (const place of places) kept.push(points[place]);
  }
  return kept;
}

/**
 * @param {string} kind
 * @param {number} x
 * @param {number} y
 * @param {string} text
 */
export function label(kind, x, y, text) {
  return svg("text", { class: kind, x, y }, text);
}

/**
 * Round numbers, about `count` steps apart, that enclose a range.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 */
export function roundTicks(low, high, count) {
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
export function spread(wanted, lowest) {
  let previous = -Infinity;
  return wanted.map((height, place) => {
    previous = Math.max(height, previous + LABEL_HEIGHT);
    return Math.min(previous, lowest - (wanted.length - 1 - place) * LABEL_HEIGHT);
  });
}
