// The crosshair under the pointer, and each line's value there.

import { fill, html } from "../dom.js";
import { nearestX, placeOf } from "./geometry.js";
import { swatch } from "./legend.js";
import { clamp, numberText } from "./scales.js";

/** @import { Figure, Line } from "./chart.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Point } from "./geometry.js" */

const OFFSET = 14;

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
