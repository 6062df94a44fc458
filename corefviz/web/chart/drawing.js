// Fitting a chart's axes to its lines and its size, and drawing it as SVG.

import { svg } from "../dom.js";
import {
  clamp,
  DIGIT_WIDTH,
  numberText,
  roundTicks,
  Scale,
  thinned,
  wholeTicks,
  within,
} from "./geometry.js";

/** @import { Figure, Line } from "./chart.js" */
/** @import { Point, Range } from "./geometry.js" */

const TOP = 8;
const ROW = 17;
const Y_PITCH = 30;

/**
 * @param {string} kind
 * @param {number} x
 * @param {number} y
 * @param {string} text
 */
function label(kind, x, y, text) {
  return svg("text", { class: kind, x, y }, text);
}

export class Drawing {
  /**
   * @param {Figure} figure
   * @param {Line[]} lines Those that are switched on.
   * @param {Range} range
   * @param {{width: number, height: number, legend: number}} size
   */
  constructor(figure, lines, range, { width, height, legend }) {
    const { title, isLog } = figure.x;
    const overhang = (DIGIT_WIDTH * numberText(Math.floor(range[1])).length) / 2;
    const isTitleBeside = legend >= overhang + 8 + 0.8 * DIGIT_WIDTH * title.length;
    this.right = width - Math.max(legend, overhang);
    this.bottom = height - (isTitleBeside ? ROW + 3 : 2 * ROW + 1);
    const factor = figure.y.factor ?? 1;
    const unit = new Scale(range, [0, 1], isLog);
    const parts = lines.map(({ points = [] }) => within(points, unit));
    const [low, high] = extent(figure, lines, parts, range !== figure.x.range);
    const count = clamp((this.bottom - TOP) / Y_PITCH, 2, 7);
    const ticks = roundTicks(factor * low, factor * high, count);
    const digits = Math.max(...ticks.map((tick) => numberText(tick).length));
    this.left = Math.max(
      DIGIT_WIDTH * digits + 8,
      (DIGIT_WIDTH * numberText(Math.ceil(range[0])).length) / 2 + 4,
    );
    const { left, right, bottom } = this;
    this.x = new Scale(range, [left, right], isLog);
    this.y = new Scale([ticks[0] / factor, ticks[ticks.length - 1] / factor], [bottom, TOP]);
    // Its width reveals the lines, and its height cuts them at the floor.
    this.window = svg("svg", { class: "cv-lines", width, height: bottom + 2 });
    const drawn = lines.map((line, place) => this.curve(line, thinned(parts[place], this.x)));
    this.window.append(...drawn.toReversed().filter((group) => group !== null));
    this.element = svg(
      "svg",
      { width, height, "aria-hidden": "true" },
      ...ticks.flatMap((tick) => [
        this.rule({ class: "cv-grid" }, tick / factor),
        label("cv-y", left - 6, this.y.pixel(tick / factor), numberText(tick)),
      ]),
      ...wholeTicks(this.x).flatMap(([at, text]) => [
        svg("path", { class: "cv-tick", d: `M${this.x.pixel(at)} ${bottom}v4` }),
        label("cv-x", this.x.pixel(at), bottom + 12, text),
      ]),
      isTitleBeside
        ? label("", right + overhang + 8, bottom + 12, title)
        : label("cv-x", (left + right) / 2, bottom + 10 + ROW, title),
      range[0] < 0 &&
        range[1] > 0 &&
        svg("path", { class: "cv-tick", d: `M${this.x.pixel(0)} ${TOP}V${bottom}` }),
      ...lines.map(
        (line) =>
          line.level !== undefined &&
          this.y.holds(line.level) &&
          this.rule({ class: "cv-level", ...look(line) }, line.level),
      ),
      this.window,
    );
  }

  /**
   * @param {Record<string, string | undefined>} attributes
   * @param {number} value
   */
  rule(attributes, value) {
    return svg("path", { ...attributes, d: `M${this.left} ${this.y.pixel(value)}H${this.right}` });
  }

  /**
   * @param {Line} line
   * @param {Point[]} points
   */
  curve(line, points) {
    if (!points.length) return null;
    const pixels = (/** @type {number} */ part) =>
      points.map((point) => {
        const [x, y] = [this.x.pixel(point[0]), this.y.pixel(point[part] ?? point[1])];
        return `${x.toFixed(1)},${y.toFixed(1)}`;
      });
    const dot = line.mark ?? (line.points?.length === 1 && points[0]);
    return svg(
      "g",
      look(line),
      points[0].length > 2 &&
        svg("polygon", { points: [...pixels(3), ...pixels(2).reverse()].join(" ") }),
      svg("polyline", { points: pixels(1).join(" "), "stroke-width": line.width ?? 2 }),
      dot &&
        this.x.holds(dot[0]) &&
        svg("circle", { cx: this.x.pixel(dot[0]), cy: this.y.pixel(dot[1]), r: 3.5 }),
    );
  }
}

/** @param {Line} line */
export function look({ colour, dashes, level }) {
  const usual = level === undefined ? undefined : "5 4";
  return { style: `color: ${colour}`, "stroke-dasharray": dashes ?? usual };
}

/**
 * A zoom is for seeing the curves closely, so then nothing else has a say.
 * @param {Figure} figure
 * @param {Line[]} lines
 * @param {Point[][]} parts
 * @param {boolean} isZoomed
 */
function extent({ y }, lines, parts, isZoomed) {
  let [low, high] = [Infinity, -Infinity];
  for (const points of parts) {
    for (const point of points) {
      low = Math.min(low, point[2] ?? point[1]);
      high = Math.max(high, point[3] ?? point[1]);
    }
  }
  if (isZoomed && low <= high) return [low, high];
  const others = [...lines.flatMap(({ level }) => level ?? []), ...(y.include ?? [])];
  [low, high] = [Math.min(low, ...others), Math.max(high, ...others)];
  if (low > high) return [0, 1];
  return [y.floor !== undefined && y.floor < high ? Math.max(low, y.floor) : low, high];
}
