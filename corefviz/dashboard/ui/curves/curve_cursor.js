// What a chart of learning curves has besides its lines: axes' ticks, and a cursor that reveals it.

import { roundTicks } from "../chart/plot.js";
import { fill, html } from "../dom.js";

/** @import { Curve } from "./types.js" */
/** @import { Playback } from "./playback.js" */

/** Playing only moves this over a finished drawing, so that a frame costs next to nothing. */
export class CurveCursor {
  /**
   * @param {Playback} playback
   * @param {string} score
   * @param {{left: number, right: number, top: number, bottom: number}} margin
   */
  constructor(playback, score, margin) {
    this.playback = playback;
    this.score = score;
    this.margin = margin;
    this.size = { width: 0, height: 0 };
    /** The y axis, in points out of 100. */
    this.range = [0, 100];
    this.line = html("div", {
      class: "cv-cursor",
      style: `top: ${margin.top}px; bottom: ${margin.bottom}px`,
    });
    this.dots = /** @type {HTMLElement[]} */ ([]);
    this.marks = html("div");
    const drag = (/** @type {PointerEvent} */ event) => {
      const pixel = event.clientX - this.element.getBoundingClientRect().left - margin.left;
      if (event.buttons === 1) playback.seek(playback.linksAt(pixel / this.size.width));
    };
    this.drawing = html("div", { class: "cv-drawing" });
    this.element = html(
      "div",
      { class: "cv-chart", pointerdown: drag, pointermove: drag },
      this.drawing,
      this.marks,
    );
  }

  /** Fit the axes to the curves and the element, and say whether there is room to draw. */
  measure() {
    const { margin, playback, element } = this;
    this.size = {
      width: element.clientWidth - margin.left - margin.right,
      height: element.clientHeight - margin.top - margin.bottom,
    };
    const bands = playback.curves.map(({ scores }) => scores[this.score]);
    const low = bands.flatMap((band) => band.low).reduce((a, b) => Math.min(a, b), 1);
    const high = bands.flatMap((band) => band.high).reduce((a, b) => Math.max(a, b), 0);
    // In fives, so that the axis seldom moves as results arrive.
    if (bands.length) this.range = [5 * Math.ceil(20 * low) - 5, 5 * Math.floor(20 * high) + 5];
    this.dots = playback.curves.map(({ colour }) =>
      html("div", { class: "cv-dot", style: `background: ${colour}` }),
    );
    fill(this.marks, bands.length > 0 && this.line, ...this.dots);
    return this.size.width > 0 && this.size.height > 0;
  }

  get scoreTicks() {
    const [low, high] = this.range;
    const count = Math.max(3, Math.floor(this.size.height / 40));
    return roundTicks(low, high, count).filter(
      (at) => at >= Math.max(low, 0) && at <= Math.min(high, 100),
    );
  }

  /** @returns {[links: number, text: string][]} */
  get linkTicks() {
    const [low, high] = this.playback.range;
    const perDecade = this.size.width / Math.log10(high / low);
    const factors = perDecade > 95 ? [1, 2, 5] : perDecade > 60 ? [1, 3] : [1];
    return Array.from({ length: Math.floor(Math.log10(high)) + 1 }, (_, power) => 10 ** power)
      .flatMap((power) => factors.map((factor) => factor * power))
      .filter((at) => at >= low && at <= high)
      .map((at) => [at, at < 1000 ? `${at}` : `${(at / 1000).toLocaleString("en")}k`]);
  }

  /** @param {number} links */
  x(links) {
    return this.margin.left + this.playback.share(links) * this.size.width;
  }

  /** @param {number} fraction */
  y(fraction) {
    const [low, high] = this.range;
    return this.margin.top + ((high - 100 * fraction) / (high - low)) * this.size.height;
  }

  /**
   * Where a curve's drawn part ends: on the cursor, or at its last point.
   * @param {Curve} curve
   */
  tip(curve) {
    const { links, scores } = curve;
    const place = this.playback.pointOf(curve);
    if (place < 0) return null;
    const [from, to] = [place, Math.min(place + 1, links.length - 1)].map((at) => ({
      x: this.x(links[at]),
      y: this.y(scores[this.score].mean[at]),
    }));
    const x = Math.min(this.x(this.playback.links), to.x);
    return { x, y: from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x || 1) };
  }

  /**
   * @param {SVGElement | null} lines
   * @param {number} origin The pixel at which their coordinates start.
   */
  follow(lines, origin) {
    const x = this.x(this.playback.links);
    this.line.style.translate = `${x}px`;
    const edge = `${(x - origin).toFixed(1)}px`;
    lines?.style.setProperty("clip-path", `polygon(0 0, ${edge} 0, ${edge} 100%, 0 100%) view-box`);
    this.dots.forEach((dot, place) => {
      const curve = this.playback.curves[place];
      const tip = curve && this.tip(curve);
      dot.hidden = !tip;
      if (tip) dot.style.translate = `${tip.x}px ${tip.y}px`;
    });
  }
}
