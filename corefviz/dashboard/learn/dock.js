// The mean score's learning curves in a corner of the Merge tab.

import { label, spread } from "../ui/chart/plot.js";
import { CurveCursor } from "../ui/curves/curve_cursor.js";
import { sketchCurves } from "../ui/curves/curve_sketch.js";
import { fill, html, icon, retext, svg } from "../ui/dom.js";
import { SHAPES } from "../ui/player.js";
import { counted, points } from "../ui/wording.js";

/** @import { Playback } from "../ui/curves/playback.js" */

const DOCK_MARGIN = { left: 24, right: 142, top: 8, bottom: 20 };
const LONGEST_LABEL = 14;

export class LearnDock {
  /**
   * @param {Playback} playback
   * @param {() => void} openTab
   */
  constructor(playback, openTab) {
    this.playback = playback;
    this.cursor = new CurveCursor(playback, "mean", DOCK_MARGIN);
    this.lines = svg("g");
    this.labels = /** @type {SVGElement[]} */ ([]);
    this.hasRoom = false;
    this.play = html("button", { class: "cv-dock-play", click: () => playback.togglePlay() });
    this.fold = html("button", {
      class: "cv-fold",
      "aria-label": "Learning curves",
      title: "Fold or unfold the learning curves",
      click: () => this.setFolded(this.fold.ariaExpanded === "true"),
    });
    fill(this.fold, icon(SHAPES.forward), html("span", {}, "Learning curves"));
    this.count = html("span", { class: "cv-dock-count" });
    this.notice = html("p", { class: "cv-notice" });
    this.element = html(
      "div",
      { class: "cv-dock", role: "region", "aria-label": "Active learning" },
      html(
        "div",
        { class: "cv-headline" },
        this.play,
        html("h3", {}, "Active learning"),
        this.count,
        this.fold,
      ),
      this.cursor.element,
      this.notice,
      html(
        "p",
        { class: "cv-dock-foot" },
        html("span", {}, "Mean F1 by strategy, singletons kept."),
        html("button", { class: "cv-link", click: openTab }, "See why"),
      ),
    );
    this.resizes = new ResizeObserver(() => this.redraw());
    this.resizes.observe(this.cursor.element);
  }

  /** @param {boolean} isFolded */
  setFolded(isFolded) {
    this.fold.ariaExpanded = String(!isFolded);
    this.element.classList.toggle("cv-folded", isFolded);
  }

  redraw() {
    const { cursor, playback } = this;
    const { curves } = playback;
    this.hasRoom = cursor.measure();
    this.play.disabled = !curves.length;
    if (!this.hasRoom) return;
    const { left, top } = DOCK_MARGIN;
    const [right, bottom] = [left + cursor.size.width, top + cursor.size.height];
    this.labels = curves.map(({ colour }) =>
      svg("text", { class: "cv-tip", x: right + 9, style: `--cv-series: ${colour}` }),
    );
    const { drawing, lines } = sketchCurves(cursor);
    drawing.append(label("", right + 16, bottom + 12, "labelled links"), ...this.labels);
    fill(cursor.drawing, drawing);
    this.lines = lines;
    this.follow();
  }

  follow() {
    if (!this.hasRoom) return;
    const { cursor, playback } = this;
    const name = `${playback.isPlaying ? "Pause" : "Play"} the learning curves`;
    if (this.play.ariaLabel !== name) {
      this.play.ariaLabel = this.play.title = name;
      fill(this.play, icon(playback.isPlaying ? SHAPES.pause : SHAPES.play));
    }
    retext(this.count, playback.reach ? counted(Math.floor(playback.links), "link") : "");
    cursor.follow(this.lines, 0);
    const scores = playback.curves.map((curve) => curve.scores.mean.mean[playback.pointOf(curve)]);
    const ranked = [...scores.keys()]
      .filter((place) => scores[place] !== undefined)
      .sort((a, b) => scores[b] - scores[a]);
    const heights = spread(
      ranked.map((place) => cursor.y(scores[place])),
      DOCK_MARGIN.top + cursor.size.height,
    );
    this.labels.forEach((text, place) => {
      const [rank, { short }] = [ranked.indexOf(place), playback.curves[place]];
      retext(text, rank < 0 ? "" : `${points(scores[place])} ${short.slice(0, LONGEST_LABEL)}`);
      const y = (heights[rank] ?? 0).toFixed(1);
      if (text.getAttribute("y") !== y) text.setAttribute("y", y);
    });
  }
}
