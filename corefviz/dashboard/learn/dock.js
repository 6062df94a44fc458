// The mean score's learning curves in a corner of the Merge tab.

import { ScoreChart } from "../ui/curves/score_panel.js";
import { fill, html, icon, retext } from "../ui/dom.js";
import { SHAPES } from "../ui/player.js";
import { counted } from "../ui/wording.js";

/** @import { Playback } from "../ui/curves/playback.js" */

export class LearnDock {
  /**
   * @param {Playback} playback
   * @param {() => void} openTab
   */
  constructor(playback, openTab) {
    this.playback = playback;
    this.curves = new ScoreChart(playback, "mean", "Mean", true);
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
      this.curves.chart.element,
      this.notice,
      html(
        "p",
        { class: "cv-dock-foot" },
        html("span", {}, "Mean F1 by strategy, singletons kept."),
        html("button", { class: "cv-link", click: openTab }, "See why"),
      ),
    );
  }

  /** @param {boolean} isFolded */
  setFolded(isFolded) {
    this.fold.ariaExpanded = String(!isFolded);
    this.element.classList.toggle("cv-folded", isFolded);
  }

  redraw() {
    this.play.disabled = !this.playback.curves.length;
    this.curves.draw();
    this.follow();
  }

  follow() {
    const { playback } = this;
    const name = `${playback.isPlaying ? "Pause" : "Play"} the learning curves`;
    if (this.play.ariaLabel !== name) {
      this.play.ariaLabel = this.play.title = name;
      fill(this.play, icon(playback.isPlaying ? SHAPES.pause : SHAPES.play));
    }
    retext(this.count, playback.reach ? counted(Math.floor(playback.links), "link") : "");
    this.curves.follow();
  }
}
