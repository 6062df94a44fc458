// One score's learning curves: as a chart that follows the playback, and as a titled panel.

import { Chart, SCORE_AXIS } from "../chart/chart.js";
import { html } from "../dom.js";
import { counted } from "../wording.js";
import { seriesKey } from "./playback.js";

/** @import { Line } from "../chart/chart.js" */
/** @import { Playback } from "./playback.js" */

const SCORE_HINTS = /** @type {Record<string, string>} */ ({
  muc: "counts links",
  bcub: "counts mentions",
  ceafe: "counts entities",
  mean: "mean of the three",
});

export class ScoreChart {
  /**
   * @param {Playback} playback
   * @param {string} score
   * @param {string} title
   * @param {boolean} isAlone Without the scoreboard, it labels its curves and has none picked.
   */
  constructor(playback, score, title, isAlone) {
    this.playback = playback;
    this.score = score;
    this.title = title;
    this.isAlone = isAlone;
    this.chart = new Chart({
      seek: (links) => playback.seek(links),
      view: playback.chartView,
      changed: () => playback.redraw(),
    });
  }

  draw() {
    const { curves, picked, range } = this.playback;
    if (!curves.length) return this.chart.draw(null);
    /** @type {Line[]} */
    const lines = curves.map((curve) => {
      const { mean, low, high } = curve.scores[this.score];
      return {
        key: seriesKey(curve),
        name: curve.short,
        colour: curve.colour,
        dashes: curve.dashes,
        width: curve === picked && !this.isAlone ? 3 : 2,
        points: curve.links.map((links, place) => [links, mean[place], low[place], high[place]]),
      };
    });
    this.chart.draw({
      title: `${this.title} F1 by labelled links`,
      x: {
        title: this.isAlone ? "labelled links" : "labelled links, log scale",
        range,
        isLog: true,
        format: (links) => `${this.title} at ${counted(links, "link")}`,
      },
      y: SCORE_AXIS,
      lines,
      reveals: true,
      unlabelled: !this.isAlone,
    });
    this.follow();
  }

  follow() {
    this.chart.moveCursor(this.playback.links);
  }
}

export class ScorePanel extends ScoreChart {
  /**
   * @param {Playback} playback
   * @param {string} score
   * @param {string} title
   */
  constructor(playback, score, title) {
    super(playback, score, title, false);
    this.element = html(
      "div",
      { class: "cv-score" },
      html("h3", {}, title, html("small", {}, SCORE_HINTS[score])),
      this.chart.element,
    );
  }
}
