// The mean score's learning curves in the Merge tab's dock.

import { ScoreChart } from "../../web/curves/score_panel.js";
import { html } from "../../web/dom.js";
import { counted } from "../../web/wording.js";
import { DockPane } from "../ui/dock.js";

/** @import { Playback } from "../../web/curves/playback.js" */

export class LearnDock {
  /**
   * @param {Playback} playback
   * @param {() => void} openTab
   */
  constructor(playback, openTab) {
    this.playback = playback;
    this.curves = new ScoreChart(playback, "mean", "Mean", true);
    const link = html("button", { class: "cv-link", click: openTab }, "See why");
    this.pane = new DockPane("Learn", this.curves.chart.element, () => playback.togglePlay(), link);
    this.pane.caption.textContent = "Mean F1 by strategy, singletons kept.";
  }

  redraw() {
    this.pane.play.disabled = !this.playback.curves.length;
    this.curves.draw();
    this.follow();
  }

  follow() {
    const { isPlaying, reach, links } = this.playback;
    this.pane.follow(isPlaying, reach ? counted(Math.floor(links), "link") : "");
    this.curves.follow();
  }
}
