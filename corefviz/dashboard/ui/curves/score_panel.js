// One score's learning curves, drawn by plotly.

import { label } from "../chart/plot.js";
import { fill, html } from "../dom.js";
import { CurveCursor } from "./curve_cursor.js";
import { sketchCurves } from "./curve_sketch.js";

/** @import { Curve } from "./types.js" */
/** @import { Playback } from "./playback.js" */

const PANEL_MARGIN = { left: 30, right: 12, top: 4, bottom: 38 };
// Greys that read on light and dark alike, so that a change of theme needs no redrawing.
const [AXIS_COLOUR, GRID_COLOUR] = ["#737e90", "rgba(125, 136, 153, 0.2)"];
const LINKS_TITLE = "labelled links, log scale";
const SCORE_HINTS = /** @type {Record<string, string>} */ ({
  muc: "counts links",
  bcub: "counts mentions",
  ceafe: "counts entities",
  mean: "of the three",
});

export class ScorePanel {
  /**
   * @param {Playback} playback
   * @param {string} score
   * @param {string} title
   * @param {number} bandOpacity
   */
  constructor(playback, score, title, bandOpacity) {
    this.playback = playback;
    this.score = score;
    this.bandOpacity = bandOpacity;
    this.cursor = new CurveCursor(playback, score, PANEL_MARGIN);
    this.revealed = { lines: /** @type {SVGElement | null} */ (null), origin: 0 };
    this.element = html(
      "div",
      { class: "cv-score", role: "img", "aria-label": `${title} F1 by labelled links` },
      html("h3", {}, title, html("small", {}, SCORE_HINTS[score])),
      this.cursor.element,
    );
  }

  /** @param {any} plotly A sketch stands in until it has loaded. */
  draw(plotly) {
    if (!this.cursor.measure()) return;
    if (plotly) this.plot(plotly);
    else {
      const { drawing, lines } = sketchCurves(this.cursor, this.playback.picked);
      const { margin, size } = this.cursor;
      const [x, y] = [margin.left + size.width / 2, margin.top + size.height + 28];
      drawing.append(label("cv-x", x, y, LINKS_TITLE));
      fill(this.cursor.drawing, drawing);
      this.revealed = { lines, origin: 0 };
    }
    this.follow();
  }

  /** @param {any} plotly */
  plot(plotly) {
    const { cursor, playback } = this;
    cursor.drawing.querySelector(".cv-sketch")?.remove();
    const { left: l, right: r, top: t, bottom: b } = PANEL_MARGIN;
    const hasAxes = playback.curves.length > 0;
    const axis = {
      gridcolor: GRID_COLOUR,
      fixedrange: true,
      zeroline: false,
      automargin: false,
      visible: hasAxes,
    };
    const layout = {
      width: cursor.element.clientWidth,
      height: cursor.element.clientHeight,
      margin: { l, r, t, b, pad: 3 },
      showlegend: false,
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      font: { family: getComputedStyle(this.element).fontFamily, size: 11.5, color: AXIS_COLOUR },
      xaxis: {
        ...axis,
        type: "log",
        range: playback.range.map(Math.log10),
        tickvals: cursor.linkTicks.map(([at]) => at),
        ticktext: cursor.linkTicks.map(([, text]) => text),
        tickangle: 0,
        title: { text: LINKS_TITLE, standoff: 2, font: { size: 11.5 } },
      },
      yaxis: { ...axis, range: [...cursor.range], tickvals: cursor.scoreTicks },
    };
    const data = [
      ...playback.curves.map((curve) => this.band(curve)),
      ...playback.curves.toReversed().map((curve) => this.line(curve)),
    ];
    plotly.react(cursor.drawing, data, layout, { staticPlot: true, typesetMath: false });
    const lines = /** @type {SVGElement | null} */ (cursor.drawing.querySelector(".scatterlayer"));
    this.revealed = { lines, origin: l };
  }

  follow() {
    this.cursor.follow(this.revealed.lines, this.revealed.origin);
  }

  /** @param {Curve} curve */
  band({ links, scores, colour }) {
    const { low, high } = scores[this.score];
    return {
      x: [...links, ...links.toReversed()],
      y: [...high, ...low.toReversed()].map((score) => 100 * score),
      mode: "none",
      fill: "toself",
      fillcolor: colour,
      opacity: this.bandOpacity,
    };
  }

  /** @param {Curve} curve */
  line(curve) {
    const dash = curve.dashes ? `${curve.dashes.replaceAll(" ", "px,")}px` : "solid";
    return {
      x: curve.links,
      y: curve.scores[this.score].mean.map((score) => 100 * score),
      mode: "lines",
      line: { color: curve.colour, dash, width: curve === this.playback.picked ? 3 : 2 },
    };
  }
}
