// What the pointer does on a chart. A click moves the cursor, and so does a drag that starts on it.
// Any other drag zooms, and a double click undoes that.

import { html } from "../dom.js";
import { clamp } from "./scales.js";

/** @import { Chart } from "./chart.js" */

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
