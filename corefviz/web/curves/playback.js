// The cursor over the learning curves, which all their views follow, and the controls that move it.

import { freshView } from "../chart/chart.js";
import { html, retext } from "../dom.js";
import { labelPlay, stepButtons } from "../player.js";
import { counted } from "../wording.js";

/** @import { ShownCurve, ShownExperiment } from "./messages.js" */

const SWEEP_MS = 14_000;
/** The cursor crawls at a pixel or two a frame, so more frames would only slow the workers. */
const FRAME_MS = { shortest: 40, longest: 250 };

/** @param {ShownCurve} curve */
export function seriesKey({ name, learner }) {
  return JSON.stringify([name, learner]);
}

export class Playback {
  constructor() {
    this.experiment = /** @type {ShownExperiment | null} */ (null);
    /** @type {[number, number]} The axis, in links. It is logarithmic. */
    this.range = [1, 10];
    /** The most links that any run has labelled. */
    this.reach = 0;
    /** The cursor, in links. */
    this.links = 0;
    this.isPlaying = false;
    this.isUntouched = true;
    this.pickedKey = "";
    /** All the charts share it. */
    this.chartView = freshView();
    this.frame = 0;
    this.observers = /** @type {{redraw: () => void, follow: () => void}[]} */ ([]);
  }

  get curves() {
    return this.experiment?.curves ?? [];
  }

  /** The series that stands out, and whose rounds the steps visit. */
  get picked() {
    const { curves } = this;
    return (
      curves.find((curve) => seriesKey(curve) === this.pickedKey) ??
      curves.find(({ name }) => name === "neighborhood") ??
      curves.at(0)
    );
  }

  /** @param {ShownExperiment | null} experiment */
  update(experiment) {
    const isNew = experiment?.identity !== this.experiment?.identity || !this.curves.length;
    this.experiment = experiment;
    const firsts = this.curves.map(({ links }) => links[0]);
    const budget = experiment?.budget ?? 10;
    this.range = [Math.max(0.5, Math.min(...firsts, budget / 2)), budget];
    this.reach = Math.max(0, ...this.curves.map(({ links }) => links.at(-1) ?? 0));
    if (isNew) {
      this.isUntouched = true;
      this.chartView.zoom = null;
      this.rewind();
    }
    this.redraw();
  }

  redraw() {
    for (const observer of this.observers) observer.redraw();
  }

  /** @param {number} links Where a saved view had the cursor. */
  restore(links) {
    this.pause();
    this.links = Math.min(links, this.reach);
    this.redraw();
  }

  /** @param {ShownCurve} curve */
  pick(curve) {
    this.pickedKey = seriesKey(curve);
    this.redraw();
  }

  /**
   * How far along the axis a number of links lies, from 0 to 1.
   * @param {number} links
   */
  share(links) {
    const [low, high] = this.range;
    return Math.log(Math.max(links, low) / low) / Math.log(high / low);
  }

  /** @param {number} share */
  linksAt(share) {
    const [low, high] = this.range;
    return low * (high / low) ** share;
  }

  /**
   * The place of the last point at or before the cursor, or -1.
   * @param {ShownCurve} curve
   */
  pointOf({ links }) {
    return links.findLastIndex((at) => at <= this.links);
  }

  /** @param {number} links */
  moveTo(links) {
    const first = Math.min(...this.curves.map((curve) => curve.links[0]));
    this.links = Math.min(Math.max(links, first), this.reach);
    for (const observer of this.observers) observer.follow();
  }

  /** @param {number} links */
  seek(links) {
    this.pause();
    this.moveTo(Math.round(links));
  }

  /** @param {number} stride */
  step(stride) {
    const { picked } = this;
    if (!picked) return;
    const place = this.pointOf(picked);
    const isPast = stride < 0 && this.links > picked.links[place];
    this.seek(picked.links[place + stride + Number(isPast)] ?? stride * Infinity);
  }

  togglePlay() {
    this.isUntouched = false;
    if (this.isPlaying) this.pause();
    else if (this.links >= this.reach) this.rewind();
    else this.play();
    this.moveTo(Math.floor(this.links));
  }

  rewind() {
    this.links = 0;
    this.play();
  }

  /** Results may come faster than the eye can follow, so the cursor keeps a pace of its own. */
  play() {
    cancelAnimationFrame(this.frame);
    this.isPlaying = this.curves.length > 0;
    let previous = performance.now();
    const advance = () => {
      this.frame = requestAnimationFrame(advance);
      const elapsed = performance.now() - previous;
      if (elapsed < FRAME_MS.shortest) return;
      previous += elapsed;
      const share = this.share(this.links) + Math.min(elapsed, FRAME_MS.longest) / SWEEP_MS;
      const mayGrow = this.experiment?.status === "running" && this.reach < this.range[1];
      this.isPlaying = mayGrow || this.links < this.reach;
      if (!this.isPlaying) cancelAnimationFrame(this.frame);
      this.moveTo(Math.max(this.links, this.linksAt(share)));
    };
    if (this.isPlaying) this.frame = requestAnimationFrame(advance);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.isPlaying = this.isUntouched = false;
  }
}

const SCRUBBER_STOPS = 1000;

/** The controls that play, step and scrub the curves. They need no kernel. */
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
