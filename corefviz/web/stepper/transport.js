// Play, step, scrub and jump, and the threshold: the controls that never need the kernel.

import { fill, html, svg } from "../dom.js";
import { labelPlay, stepButtons } from "../player.js";

/** @import { Frame, Replay } from "./replay.js" */

/**
 * @typedef {object} Player
 * @property {(stride: number) => void} step
 * @property {(position: number) => void} seek
 * @property {() => void} togglePlay
 * @property {() => void} togglePredict
 * @property {(test: (index: number) => boolean) => void} jump
 * @property {(stop: number) => void} moveThreshold
 */

/** More than any screen has room for. */
const MOST_TICKS = 2000;

export class Transport {
  /**
   * @param {Replay} replay
   * @param {Player} player
   * @param {boolean} canPredict
   */
  constructor(replay, player, canPredict) {
    this.replay = replay;
    const jump = (/** @type {string} */ kind, /** @type {(index: number) => boolean} */ test) =>
      html("button", {
        class: `cv-jump cv-to-${kind}`,
        title: `Key: ${kind[0].toUpperCase()}`,
        click: () => player.jump(test),
      });
    this.play = html("button", {
      class: "cv-play",
      title: "Key: Space",
      click: () => player.togglePlay(),
    });
    this.predict = html(
      "button",
      {
        class: "cv-predict",
        title: "Guess each merge before you see it. Key: P",
        "aria-pressed": "false",
        click: () => player.togglePredict(),
      },
      "Predict",
    );
    this.scrubber = html("input", {
      type: "range",
      min: 0,
      "aria-label": "Step",
      input: () => player.seek(this.scrubber.valueAsNumber),
    });
    this.track = svg("svg", {
      class: "cv-track",
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    });
    this.status = html("span", { class: "cv-status", role: "status" });
    this.jumps = {
      disputed: jump("disputed", replay.isDisputed),
      wrong: jump("wrong", replay.isWrong),
      answered: jump("answered", replay.isAnswered),
    };
    this.threshold = html("input", {
      type: "range",
      min: 0,
      max: replay.trace.thresholds.length - 1,
      "aria-label": "Threshold",
      input: () => player.moveThreshold(this.threshold.valueAsNumber),
    });
    // With room for the longest, or the slider would shift under the pointer.
    const digits = Math.max(...replay.trace.thresholds.map(([, , label]) => label.length));
    this.thresholdValue = html("b", {
      class: "cv-threshold-value",
      style: `--cv-digits: ${digits}`,
    });
    this.drawnStop = -1;
    this.element = html(
      "div",
      { class: "cv-transport" },
      stepButtons(player, this.play),
      html("div", { class: "cv-scrubber" }, this.track, this.scrubber),
      this.status,
      html(
        "div",
        { class: "cv-buttons" },
        this.jumps.disputed,
        replay.trace.gold && this.jumps.wrong,
        replay.trace.merges[0]?.answered && this.jumps.answered,
        canPredict && this.predict,
      ),
      html(
        "label",
        {
          class: "cv-field cv-threshold",
          title: replay.method.threshold,
        },
        "Threshold",
        this.threshold,
        this.thresholdValue,
      ),
    );
    this.showPlaying(false);
  }

  /** @param {boolean} playing */
  showPlaying(playing) {
    labelPlay(this.play, playing);
  }

  /** @param {Frame} frame */
  show(frame) {
    const { cut, stages, stop } = this.replay;
    if (stop !== this.drawnStop) this.showThreshold();
    this.scrubber.value = String(frame.position);
    const status = {
      start: `Start: ${cut} to merge`,
      merge: `Merge ${frame.position} of ${cut}`,
      stop: `Stop after ${cut}`,
      "clean-up": `Clean-up ${frame.position - cut - 1} of ${stages.length}`,
    }[frame.phase];
    fill(this.status, status);
    this.scrubber.setAttribute("aria-valuetext", status);
  }

  showThreshold() {
    const { replay } = this;
    const { cut, last } = replay;
    this.drawnStop = replay.stop;
    this.threshold.value = String(replay.stop);
    this.threshold.setAttribute("aria-valuetext", replay.thresholdLabel);
    fill(this.thresholdValue, replay.thresholdLabel);
    this.scrubber.max = String(last);
    const made = Array.from({ length: cut }, (_, index) => index);
    const marked = {
      disputed: made.filter(replay.isDisputed),
      wrong: made.filter(replay.isWrong),
      answered: made.filter(replay.isAnswered),
    };
    const marks = /** @type {const} */ (["disputed", "answered", "wrong"]).map((kind, row) => {
      this.jumps[kind].disabled = !marked[kind].length;
      fill(this.jumps[kind], `Next ${kind}`, html("small", {}, marked[kind].length));
      const slot = (/** @type {number} */ index) => Math.floor((index * MOST_TICKS) / last);
      const ticks = marked[kind].filter((index, at, all) => slot(index) !== slot(all[at - 1]));
      return svg("path", {
        class: `cv-to-${kind}`,
        d: ticks.map((index) => `M${index + 1} ${2 + 7.5 * row}v5`).join(""),
      });
    });
    this.track.setAttribute("viewBox", `0 0 ${last} 24`);
    fill(
      this.track,
      svg("path", { class: "cv-rail", d: `M0 12H${cut}` }),
      svg("path", { class: "cv-rail cv-ending", d: `M${cut} 12H${last}` }),
      ...marks,
    );
  }
}
