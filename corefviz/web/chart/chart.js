// The line chart of every tab. It fills its element, and can be hovered, zoomed and toggled.
// `draw` takes a whole figure; `moveCursor` is cheap enough for every frame.

import { fill, html } from "../dom.js";
import { counted, points as scoreText } from "../wording.js";
import { Drawing } from "./drawing.js";
import { clamp, crossing, placeOf, roundTicks, zoomed } from "./geometry.js";
import { keyOf, Legend } from "./legend.js";
import { ChartPointer, Readout } from "./pointer.js";

/** @import { Point, Range } from "./geometry.js" */
/** @import { ChartView } from "./messages.js" */

/**
 * @typedef {object} Line A curve through `points`, or a flat line at `level`. Earlier ones lie on top.
 * @property {string} name
 * @property {string} colour
 * @property {Point[]} [points] In the order of x.
 * @property {number} [level]
 * @property {Point} [mark] A point with a dot, whose value the label gives.
 * @property {string} [key] By default its name. Lines that share one are switched together.
 * @property {string} [dashes]
 * @property {number} [width]
 *
 * @typedef {object} XAxis It counts something, so its ticks are whole.
 * @property {string} title
 * @property {Range} range
 * @property {(x: number) => string} format For the readout's heading.
 * @property {boolean} [isLog]
 *
 * @typedef {object} YAxis It fits the lines that are shown.
 * @property {(y: number) => string} format
 * @property {(y: number) => string} [exact] For the readout, if it has more digits.
 * @property {number} [factor] From values to the numbers on the axis.
 * @property {number[]} [include] Values that it reaches in any case.
 * @property {number} [floor] Curves that plunge below it are cut off.
 *
 * @typedef {object} Figure
 * @property {string} title For screen readers.
 * @property {XAxis} x
 * @property {YAxis} y
 * @property {Line[]} lines
 * @property {boolean} [reveals] Curves end at the cursor, and their labels follow it.
 * @property {boolean} [unlabelled] If the legend is elsewhere.
 */

/** Scores are fractions of 1, and are shown out of 100. */
export const SCORE_AXIS = {
  format: scoreText,
  exact: (/** @type {number} */ score) => (100 * score).toFixed(2),
  factor: 100,
};

/**
 * For a count that grows. It ends at a round number, so that it seldom moves.
 * @param {string} unit
 * @param {number} most
 * @returns {XAxis}
 */
export function countAxis(unit, most) {
  const end = Math.max(...roundTicks(0, Math.max(50, most), 3));
  return { title: `${unit}s`, range: [0, end], format: (count) => counted(count, unit) };
}

const WIDEST_LEGEND = 0.45;
const SMALLEST = { width: 90, height: 50 };

/** @returns {ChartView} */
export function freshView() {
  return { hidden: [], zoom: null };
}

/**
 * @param {ChartView} view
 * @param {string} key
 */
export function toggled({ hidden }, key) {
  return { hidden: hidden.includes(key) ? hidden.filter((k) => k !== key) : [...hidden, key] };
}

export class Chart {
  figure = /** @type {Figure | null} */ (null);
  drawing = /** @type {Drawing | null} */ (null);
  cursor = /** @type {{x: number, y?: number} | null} */ (null);
  /** The lines that are switched on. */
  shown = /** @type {Line[]} */ ([]);
  /** Each follows a curve that is being revealed or, without one, the cursor's own y. */
  dots = /** @type {{dot: HTMLElement, points?: Point[]}[]} */ ([]);
  size = "";
  legend = new Legend((key) => this.change(toggled(this.view, key)));
  readout = new Readout();
  pointer = new ChartPointer(this);
  canvas = html("div", { class: "cv-canvas" });
  cursorLine = html("div", { class: "cv-cursor", hidden: true });
  reset = html(
    "button",
    { class: "cv-reset", hidden: true, click: () => this.change({ zoom: null }) },
    "Reset zoom",
  );

  /**
   * @param {object} [options]
   * @param {(x: number) => void} [options.seek] Hears where the pointer wants the cursor.
   * @param {ChartView} [options.view] It is changed in place, so that charts can share one.
   * @param {() => void} [options.changed] Redraws all that share the view.
   */
  constructor({ seek, view = freshView(), changed = () => this.redraw() } = {}) {
    this.seek = seek;
    this.view = view;
    this.changed = changed;
    const { pointer, readout, legend } = this;
    this.element = html(
      "div",
      { class: "cv-chart", role: "figure" },
      this.canvas,
      pointer.selection,
    );
    this.element.append(readout.marks, pointer.surface, legend.element, this.reset, readout.box);
    new ResizeObserver(() => this.size === this.measure() || this.redraw()).observe(this.element);
  }

  measure() {
    return `${this.element.clientWidth} ${this.element.clientHeight}`;
  }

  /** @param {Partial<ChartView>} changes */
  change(changes) {
    Object.assign(this.view, changes);
    this.changed();
  }

  /** @param {Figure | null} figure */
  draw(figure) {
    this.figure = figure;
    this.element.ariaLabel = figure?.title ?? null;
    this.redraw();
  }

  redraw() {
    const { figure, legend, view } = this;
    const { clientWidth: width, clientHeight: height, style } = this.element;
    this.size = this.measure();
    if (!figure || width < SMALLEST.width || height < SMALLEST.height) return this.clear();
    this.shown = figure.lines.filter((line) => !view.hidden.includes(keyOf(line)));
    legend.list(figure.unlabelled ? [] : figure.lines, view.hidden);
    const wanted = legend.width(
      legend.lines.map((line) => this.labelValue(figure, line, Infinity)),
    );
    const range = zoomed(figure.x.range, view.zoom);
    const size = { width, height, legend: Math.ceil(Math.min(wanted, WIDEST_LEGEND * width)) };
    const drawing = new Drawing(figure, this.shown, range, size);
    this.drawing = drawing;
    style.setProperty("--cv-right", `${width - drawing.right}px`);
    style.setProperty("--cv-bottom", `${height - drawing.bottom}px`);
    const followed = figure.reveals ? this.shown.filter(({ points }) => points?.length) : [];
    this.dots = [...followed, { colour: "var(--cv-accent)", points: undefined }].map((line) => ({
      dot: html("div", { class: "cv-dot", hidden: true, style: `color: ${line.colour}` }),
      points: line.points,
    }));
    fill(this.canvas, drawing.element, this.cursorLine, ...this.dots.map(({ dot }) => dot));
    this.reset.hidden = range === figure.x.range;
    this.pointer.surface.hidden = false;
    this.placeLabels(figure, drawing);
    if (this.cursor) this.moveCursor(this.cursor.x, this.cursor.y);
    this.showReadout();
  }

  clear() {
    this.drawing = null;
    this.reset.hidden = this.pointer.surface.hidden = true;
    this.legend.list([], []);
    this.pointer.hover(null);
    fill(this.canvas);
  }

  /**
   * @param {number} x
   * @param {number} [y] For a dot on it.
   */
  moveCursor(x, y) {
    this.cursor = { x, y };
    const { figure, drawing } = this;
    if (!figure || !drawing) return;
    const pixel = drawing.x.pixel(x);
    this.cursorLine.hidden = !drawing.x.holds(x);
    this.cursorLine.style.translate = `${pixel}px`;
    for (const { dot, points } of this.dots) {
      const tip = points ? points[0][0] <= x && crossing(points, x, drawing.x) : [x, y ?? NaN];
      dot.hidden = !tip || !drawing.x.holds(tip[0]) || !drawing.y.holds(tip[1]);
      if (!tip || dot.hidden) continue;
      dot.style.translate = `${drawing.x.pixel(tip[0])}px ${drawing.y.pixel(tip[1])}px`;
    }
    if (!figure.reveals) return;
    drawing.window.setAttribute("width", clamp(pixel, 0, drawing.right + 4).toFixed(1));
    this.placeLabels(figure, drawing);
    this.showReadout();
  }

  /** The last x that has been revealed. */
  get limit() {
    return (this.figure?.reveals ? this.cursor?.x : undefined) ?? Infinity;
  }

  /**
   * What a line's label says of it.
   * @param {Figure} figure
   * @param {Line} line
   * @param {number} limit
   */
  labelValue({ reveals, y }, { level, mark, points = [] }, limit) {
    const value = level ?? (reveals ? points[placeOf(points, limit)] : mark)?.[1];
    return value === undefined ? "" : y.format(value);
  }

  /**
   * @param {Figure} figure
   * @param {Drawing} drawing
   */
  placeLabels(figure, { x, y, bottom }) {
    const end = Math.min(this.limit, x.range[1]);
    const ends = this.legend.lines.map((line) => {
      const { level, mark, points } = line;
      const value =
        level ?? mark?.[1] ?? (points?.length ? crossing(points, end, x)[1] : -Infinity);
      const height = y.pixel(clamp(value, ...y.range));
      return { height, value: this.labelValue(figure, line, this.limit) };
    });
    this.legend.place(ends, bottom + 5);
  }

  showReadout() {
    const { figure, drawing, readout, pointer } = this;
    if (!figure || !drawing || !pointer.at) return readout.hide();
    const zoom = this.reset.hidden ? "Drag to zoom" : "Double-click to zoom out";
    const hint = this.seek ? `Click to go here · ${zoom}` : zoom;
    readout.show(figure, this.shown, drawing, pointer.at, this.limit, hint);
  }
}
