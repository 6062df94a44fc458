// What the pointer does on a chart. A click moves the cursor, and so does a drag that starts on it.
// Any other drag zooms, and a double click undoes that.

import { fill, html } from "../dom.js";
import { clamp, nearestX, numberText, placeOf } from "./geometry.js";
import { swatch } from "./legend.js";

/** @import { Chart, Figure, Line } from "./chart.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Point } from "./geometry.js" */

/** In pixels: how near the cursor can be grabbed, and how far a click may slip. */
const GRIP = 8;
const SLIP = 5;

export class ChartPointer {
  /** Where it hovers. */
  at = /** @type {{pixel: number, clientX: number, clientY: number} | null} */ (null);
  drag = /** @type {{from: number, holdsCursor: boolean, hasMoved: boolean} | null} */ (null);
  /** Where the cursor was before each of the last two presses. */
  before = /** @type {(number | undefined)[]} */ ([]);
  selection = html("div", { class: "cv-selection", hidden: true });

  /** @param {Chart} chart */
  constructor(chart) {
    this.chart = chart;
    this.surface = html("div", {
      class: "cv-surface",
      pointerdown: (event) => this.press(event),
      pointermove: (event) => this.move(event),
      pointerup: (event) => this.release(event),
      lostpointercapture: () => this.endDrag(),
      pointerleave: () => this.hover(null),
      dblclick: () => this.reset(),
    });
  }

  /** @param {PointerEvent} event */
  pixel({ clientX }) {
    const { element, drawing } = this.chart;
    const pixel = clientX - element.getBoundingClientRect().left;
    return drawing ? clamp(pixel, drawing.left, drawing.right) : pixel;
  }

  /** @param {number} pixel */
  isOnCursor(pixel) {
    const { seek, cursor, drawing } = this.chart;
    if (!seek || !cursor || !drawing?.x.holds(cursor.x)) return false;
    return Math.abs(drawing.x.pixel(cursor.x) - pixel) <= GRIP;
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0) return;
    const from = this.pixel(event);
    this.drag = { from, holdsCursor: this.isOnCursor(from), hasMoved: false };
    this.before = [this.before.at(-1), this.chart.cursor?.x];
    this.surface.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [pixel, { drag }] = [this.pixel(event), this];
    if (!drag) {
      this.surface.classList.toggle("cv-gripping", this.isOnCursor(pixel));
      return this.hover({ pixel, clientX: event.clientX, clientY: event.clientY });
    }
    this.hover(null);
    if (drag.holdsCursor) return this.seek(pixel);
    drag.hasMoved ||= Math.abs(pixel - drag.from) > SLIP;
    this.selection.hidden = !drag.hasMoved;
    this.selection.style.left = `${Math.min(pixel, drag.from)}px`;
    this.selection.style.width = `${Math.abs(pixel - drag.from)}px`;
  }

  /** @param {PointerEvent} event */
  release(event) {
    const [pixel, { drag, chart }] = [this.pixel(event), this];
    this.endDrag();
    if (!drag || !chart.drawing) return;
    if (!drag.hasMoved) this.seek(pixel);
    else if (Math.abs(pixel - drag.from) > SLIP) {
      const { x } = chart.drawing;
      const [low, high] = [Math.min, Math.max].map((end) => x.value(end(pixel, drag.from)));
      chart.change({ zoom: [Math.floor(low), Math.ceil(high)] });
    }
  }

  endDrag() {
    this.drag = null;
    this.selection.hidden = true;
  }

  /** The two clicks were not meant for the cursor, so it goes back. */
  reset() {
    const [{ chart }, [cursor]] = [this, this.before];
    if (chart.reset.hidden) return;
    chart.change({ zoom: null });
    if (cursor !== undefined) chart.seek?.(cursor);
  }

  /** @param {number} pixel */
  seek(pixel) {
    const { seek, drawing } = this.chart;
    if (drawing) seek?.(Math.round(drawing.x.value(pixel)));
  }

  /** @param {ChartPointer["at"]} at */
  hover(at) {
    this.at = at;
    this.chart.showReadout();
  }
}

const OFFSET = 14;

/** The crosshair under the pointer, and each line's value there. */
export class Readout {
  marks = html("div", { class: "cv-crosshair", hidden: true });
  /** As a popover, no pane can clip it. */
  box = html("div", { class: "cv-readout", role: "tooltip", popover: "manual" });

  /**
   * @param {Figure} figure
   * @param {Line[]} lines Those that are switched on.
   * @param {Drawing} drawing
   * @param {{pixel: number, clientX: number, clientY: number}} pointer
   * @param {number} limit No x past it has been revealed.
   * @param {string} hint
   */
  show(figure, lines, drawing, pointer, limit, hint) {
    const { x, y } = drawing;
    const curves = lines.map(({ points = [] }) => points);
    const at = nearestX(curves, pointer.pixel, x, [x.range[0], Math.min(x.range[1], limit)]);
    if (at === undefined) return this.hide();
    const found = lines
      .flatMap((line) => pointsAt(line, at).map((point) => ({ line, point })))
      .sort((a, b) => b.point[1] - a.point[1]);
    const dots = found
      .filter(({ line, point }) => line.points && x.holds(point[0]) && y.holds(point[1]))
      .map(({ line, point }) => {
        const place = `translate: ${x.pixel(point[0])}px ${y.pixel(point[1])}px`;
        return html("div", { class: "cv-dot", style: `color: ${line.colour}; ${place}` });
      });
    const hair = `left: ${x.pixel(at)}px; top: ${y.pixels[1]}px; height: ${y.pixels[0] - y.pixels[1]}px`;
    fill(this.marks, html("i", { style: hair }), ...dots);
    const format = figure.y.exact ?? figure.y.format;
    const rows = found.map(({ line, point: [own, value, , high = value] }) => {
      const notes = [
        high > value && `± ${format(high - value)}`,
        own < at && `at ${numberText(own)}`,
      ];
      return html(
        "p",
        {},
        swatch(line),
        html("span", {}, line.name),
        html("b", {}, format(value)),
        html("small", {}, notes.filter(Boolean).join(" ")),
      );
    });
    const heading = html("b", {}, figure.x.format(at));
    fill(this.box, heading, html("div", {}, ...rows), html("small", {}, hint));
    this.marks.hidden = false;
    if (this.box.isConnected) this.box.togglePopover(true);
    this.keepBeside(pointer);
  }

  /**
   * It keeps out of a low chart, which it would cover, and otherwise out of the pointer's half.
   * @param {{clientX: number, clientY: number}} pointer
   */
  keepBeside({ clientX, clientY }) {
    const { offsetWidth: width, offsetHeight: height, style } = this.box;
    const { top, bottom } = this.marks.getBoundingClientRect();
    const fitsRight = clientX + width + 2 * OFFSET < innerWidth;
    const inside = clientY < (top + bottom) / 2 ? bottom - height - 3 * OFFSET : top;
    const outside = top > height + OFFSET ? top - height - 2 : bottom;
    const wanted = bottom - top > 2 * height + 3 * OFFSET ? inside : outside;
    style.left = `${Math.max(0, fitsRight ? clientX + OFFSET : clientX - OFFSET - width)}px`;
    style.top = `${clamp(wanted, 4, innerHeight - height - 4)}px`;
  }

  hide() {
    if (this.marks.hidden) return;
    this.marks.hidden = true;
    if (this.box.isConnected) this.box.togglePopover(false);
  }
}

/**
 * Nothing is interpolated: between its points a line gives the one before, and outside them none.
 * @param {Line} line
 * @param {number} at
 * @returns {Point[]}
 */
function pointsAt({ points = [], level }, at) {
  if (level !== undefined) return [[at, level]];
  const place = placeOf(points, at);
  return place >= 0 && at <= points[points.length - 1][0] ? [points[place]] : [];
}
