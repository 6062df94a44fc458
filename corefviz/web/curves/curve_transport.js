// Playing, stepping and scrubbing the learning curves, which needs no kernel.

import { html, retext } from "../dom.js";
import { labelPlay, stepButtons } from "../player.js";
import { counted } from "../wording.js";

/** @import { Playback } from "./playback.js" */

const SCRUBBER_STOPS = 1000;

export class CurveTransport {
  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
    this.shownPlaying = /** @type {boolean | null} */ (null);
    this.play = html("button", { class: "cv-play", click: () => playback.togglePlay() });
    this.scrubber = html("input", {
      type: "range",
      max: SCRUBBER_STOPS,
      "aria-label": "Labelled links",
      input: () => playback.seek(playback.linksAt(this.scrubber.valueAsNumber / SCRUBBER_STOPS)),
    });
    this.rail = html("div", { class: "cv-reach" });
    this.count = html("span", { class: "cv-count" });
    this.element = html(
      "div",
      { class: "cv-transport" },
      stepButtons(playback, this.play),
      html("div", { class: "cv-scrubber" }, this.rail, this.scrubber),
      this.count,
    );
  }

  follow() {
    const { playback } = this;
    const count = playback.reach ? counted(Math.floor(playback.links), "link") : "";
    if (this.shownPlaying !== playback.isPlaying) labelPlay(this.play, playback.isPlaying);
    this.shownPlaying = playback.isPlaying;
    this.scrubber.value = String(SCRUBBER_STOPS * playback.share(playback.links));
    this.scrubber.ariaValueText = count;
    this.rail.style.setProperty("--cv-reach", `${100 * playback.share(playback.reach)}%`);
    retext(this.count, count);
  }
}
