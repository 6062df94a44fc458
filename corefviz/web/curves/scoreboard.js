// The legend of the learning curves, with each series' scores under the cursor.

import { toggled } from "../chart/chart.js";
import { fill, html, retext, svg } from "../dom.js";
import { points } from "../wording.js";
import { seriesKey } from "./playback.js";

/** @import { ShownCurve } from "./messages.js" */
/** @import { Playback } from "./playback.js" */

export class Scoreboard {
  /**
   * @param {Playback} playback
   * @param {Record<string, string>} scores
   * @param {string} hint What a click on a row is for.
   */
  constructor(playback, scores, hint) {
    this.playback = playback;
    this.scores = Object.keys(scores);
    this.shown = "";
    this.rows = /** @type {HTMLTableRowElement[]} */ ([]);
    this.body = html("tbody");
    this.unscored = html("b");
    const heads = ["Strategy", "Links", "Runs", ...Object.values(scores)];
    this.element = html(
      "div",
      { class: "cv-board", role: "region", "aria-label": "Scores" },
      html(
        "table",
        {},
        html("thead", {}, html("tr", {}, ...heads.map((head) => html("th", {}, head)))),
        this.body,
      ),
      html(
        "p",
        {},
        this.unscored,
        "Test F1 with singletons kept, at the last round up to the cursor. Lines are means of ",
        "the runs, and bands ± one standard error. ",
        hint,
      ),
    );
  }

  redraw() {
    const { curves, picked, chartView, experiment } = this.playback;
    const note = experiment?.status === "running" ? "" : experiment?.unscoredNote;
    retext(this.unscored, note ? `${note} ` : "");
    const series = curves.map(seriesKey).join();
    // Rows outlive the arrival of results, which could come in the middle of a click.
    if (series !== this.shown) {
      this.shown = series;
      this.rows = curves.map((curve) => this.row(curve));
      fill(this.body, ...this.rows);
    }
    this.rows.forEach((row, place) => {
      row.querySelector("button")?.setAttribute("aria-pressed", String(curves[place] === picked));
      const isShown = !chartView.hidden.includes(seriesKey(curves[place]));
      for (const box of row.querySelectorAll("input")) box.checked = isShown;
    });
  }

  /** @param {ShownCurve} curve */
  row(curve) {
    const line = { d: "M0 4H26", stroke: curve.colour, "stroke-dasharray": curve.dashes };
    const name = curve.learner ? curve.label.slice(0, -curve.learner.length - 2) : curve.label;
    const button = html(
      "button",
      { title: curve.label },
      svg("svg", { width: 26, height: 8, "aria-hidden": "true" }, svg("path", line)),
      html("span", {}, name),
      html("small", {}, curve.learner),
    );
    const box = html("input", {
      type: "checkbox",
      "aria-label": `Show ${curve.label}`,
      title: "Show or hide its curves",
    });
    const click = (/** @type {Event} */ { target }) => {
      const { playback } = this;
      if (target !== box) return playback.pick(curve);
      Object.assign(playback.chartView, toggled(playback.chartView, seriesKey(curve)));
      playback.redraw();
    };
    return html(
      "tr",
      { click, style: `--cv-series: ${curve.colour}` },
      html("th", { scope: "row" }, html("div", {}, box, button)),
      ...["links", "runs", ...this.scores].map(() => html("td")),
    );
  }

  follow() {
    const columns = this.playback.curves.map((curve) => {
      const place = this.playback.pointOf(curve);
      const scores = this.scores.map((score) => curve.scores[score].mean[place] ?? -1);
      return [curve.links[place] ?? -1, curve.runs[place] ?? -1, ...scores];
    });
    // A curve that is missing, or has ended before the cursor, might have been the best there.
    const { curves, links, experiment } = this.playback;
    const isFair =
      !experiment?.unscoredNote &&
      curves.every((curve) => Math.floor(links) <= (curve.links.at(-1) ?? 0));
    columns.forEach((values, row) => {
      values.forEach((value, column) => {
        const [cell, isScore] = [this.rows[row].cells[column + 1], column >= 2];
        retext(cell, value < 0 ? "–" : isScore ? points(value) : value.toLocaleString("en"));
        const isBest = isScore && value >= 0 && columns.every((other) => other[column] <= value);
        cell.classList.toggle("cv-best", isFair && isBest);
      });
    });
  }
}
