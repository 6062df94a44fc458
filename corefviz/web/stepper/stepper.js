// One trace on screen: holds the position, and shows its frame in every pane.

import { html } from "../dom.js";
import { stepKeys } from "../player.js";
import { CurvePane } from "./curve_pane.js";
import { lastAtMost } from "./line_window.js";
import { followPointer } from "./pointing.js";
import { Prediction } from "./prediction.js";
import { TablePane } from "./table_pane.js";
import { TextPane } from "./text_pane.js";
import { Transport } from "./transport.js";
import { VotePane } from "./vote_pane.js";

/** @import { Place, Pointed, Scores } from "./messages.js" */
/** @import { AskVotes } from "./prediction.js" */
/** @import { Replay, Wanted } from "./replay.js" */
/** @import { Marks } from "./scene.js" */
/** @import { MarkWrong } from "./vote_pane.js" */

/** @typedef {{step: number, isPredicting: boolean, place: Place | null, pointed: Pointed | null}} View */

const PLAY = { wholeMs: 40_000, slowestMs: 1200, fastestMs: 80 };

export class Stepper {
  /**
   * @param {Replay} replay
   * @param {HTMLElement} dock
   * @param {(threshold: number) => void} thresholdMoved
   * @param {AskVotes} [askVotes] Without it, there is no predicting.
   * @param {MarkWrong} [markWrong]
   */
  constructor(replay, dock, thresholdMoved, askVotes, markWrong) {
    this.replay = replay;
    this.thresholdMoved = thresholdMoved;
    this.position = 0;
    this.playTimer = 0;
    this.prediction =
      askVotes &&
      new Prediction(
        replay,
        askVotes,
        (position) => this.seek(position),
        () => this.mentionsNearView(),
      );
    this.isPredicting = false;
    this.marks = /** @type {Marks | null} */ (null);
    this.pointed = /** @type {Pointed | null} */ (null);
    this.anchor = -1;
    /** It hears of each frame that is drawn. */
    this.drawn = () => {};
    this.transport = new Transport(replay, this, Boolean(askVotes));
    this.text = new TextPane(replay);
    this.table = new TablePane(replay);
    this.keeper = new PlaceKeeper(this.text, this.table);
    this.vote = new VotePane(replay, markWrong);
    this.curve = new CurvePane(replay, (position) => this.seek(position));
    const click = (/** @type {Event} */ event) => {
      const source = /** @type {Element} */ (event.target).closest("[data-mention]");
      if (source && this.isPredicting)
        this.prediction?.pick(Number(source.getAttribute("data-mention")));
    };
    const panes = [this.text, this.table, this.vote, this.curve].map(({ element }) => element);
    this.element = html(
      "div",
      { class: "cv-stepper" },
      this.transport.element,
      followPointer(html("div", { class: "cv-panes", click }, ...panes, dock), () => this),
    );
    // A notebook attaches the widget after it is drawn; only then can the panes scroll and size.
    this.resizes = new ResizeObserver(() => {
      if (!this.element.clientWidth) return;
      const { place } = this.keeper;
      this.draw(this.position);
      this.scrollTo(place);
    });
    this.resizes.observe(this.element);
  }

  close() {
    this.pause();
    this.resizes.disconnect();
  }

  /** @returns {View} */
  view() {
    const { position, isPredicting, pointed } = this;
    return { step: position, isPredicting, place: this.keeper.place, pointed };
  }

  /** @param {View} view */
  restore({ step, isPredicting, place, pointed }) {
    if (isPredicting !== this.isPredicting) this.togglePredict();
    if (pointed) this.mark(pointed.spans, pointed.system, pointed.finding);
    else this.seek(step);
    this.scrollTo(place);
  }

  /** @param {Place | null} place */
  scrollTo(place) {
    this.keeper.go(place, this.anchor);
  }

  /**
   * Show the result with some mentions and one column marked, until the next step.
   * @param {Wanted[]} spans The panes scroll to the first.
   * @param {string | null} system Its name, or null for the ensemble.
   * @param {string} finding What the note above says of them, for when that has to be said again.
   */
  mark(spans, system, finding) {
    if (this.isPredicting) this.togglePredict();
    this.pause();
    this.marks = this.replay.marks(spans, system);
    this.pointed = { spans: [], system, finding };
    for (const [first, last, name] of spans) this.pointed.spans.push([first, last, name ?? ""]);
    this.keeper.place = null;
    this.draw(this.replay.last);
    this.keeper.note();
  }

  /** @param {number} position */
  show(position) {
    this.marks = this.pointed = null;
    this.draw(position);
    // Hidden panes will scroll to this step's mentions when they are next seen.
    if (this.anchor >= 0 && !this.element.checkVisibility()) this.keeper.place = null;
  }

  /** @param {number} position */
  draw(position) {
    const source = (this.isPredicting && this.prediction) || this.replay;
    const frame = source.frame(Math.max(0, Math.min(position, this.replay.last)));
    if (this.marks)
      Object.assign(frame, { marks: this.marks, anchor: this.marks.mentions[0] ?? -1 });
    this.position = frame.position;
    this.anchor = frame.anchor;
    // The text and the table measure the page, which is cheapest before the others change it.
    const panes = [this.text, this.table, this.vote, this.transport, this.curve];
    for (const pane of panes) pane.show(frame);
    this.element.dataset.position = String(this.position);
    this.drawn();
  }

  /** @param {number} position */
  seek(position) {
    this.pause();
    this.show(position);
  }

  /** @param {number} stride */
  step(stride) {
    this.seek(this.position + stride);
  }

  /** @param {(index: number) => boolean} test */
  jump(test) {
    this.seek(this.replay.next(this.position, test) || this.position);
  }

  /** @param {number} stop */
  moveThreshold(stop) {
    const position = this.replay.moveThreshold(stop, this.position);
    this.curve.redraw();
    this.show(position);
    this.thresholdMoved(this.replay.threshold);
  }

  /** @param {Scores} scores */
  takeScores({ curve, stages }) {
    const { gold, cleanUps } = this.replay.trace;
    if (gold) gold.curve = curve;
    for (const [cut, own] of Object.entries(cleanUps)) {
      for (const [rule, stage] of own.entries()) stage.score = stages[Number(cut)][rule];
    }
    this.curve.redraw();
    this.curve.show(this.replay.frame(this.position));
  }

  togglePredict() {
    if (!this.prediction) return;
    const panes = [this.vote.element, this.prediction.element];
    if (this.isPredicting) panes.reverse();
    if (panes[0].matches(":focus-within")) this.transport.predict.focus();
    panes[0].replaceWith(panes[1]);
    this.isPredicting = !this.isPredicting;
    this.transport.predict.ariaPressed = String(this.isPredicting);
    this.element.classList.toggle("cv-predicting", this.isPredicting);
    this.seek(this.position);
  }

  mentionsNearView() {
    const drawn = this.element.querySelectorAll(".cv-mention, .cv-row");
    return [...drawn].map((element) => Number(element.getAttribute("data-mention")));
  }

  togglePlay() {
    if (this.playTimer) return this.pause();
    if (this.isPredicting) this.togglePredict();
    this.advance(this.position < this.replay.last ? this.position + 1 : 0);
    this.transport.showPlaying(this.playTimer !== 0);
  }

  /** @param {number} position */
  advance(position) {
    this.show(position);
    const { last, cut } = this.replay;
    if (this.position === last) return this.pause();
    const pace = Math.max(PLAY.fastestMs, Math.min(PLAY.slowestMs, PLAY.wholeMs / last));
    this.playTimer = window.setTimeout(
      () => this.advance(this.position + 1),
      position > cut ? PLAY.slowestMs : pace,
    );
  }

  pause() {
    if (!this.playTimer) return;
    clearTimeout(this.playTimer);
    this.playTimer = 0;
    this.transport.showPlaying(false);
  }

  /** @param {number} stride */
  keys(stride) {
    return {
      ...stepKeys(this, stride),
      d: () => this.jump(this.replay.isDisputed),
      w: () => this.jump(this.replay.isWrong),
      a: () => this.jump(this.replay.isAnswered),
      p: () => this.togglePredict(),
      enter: this.isPredicting ? () => this.prediction?.proceed() : undefined,
    };
  }
}

/** In pixels. So little of a line cannot be read. */
const SLIVER = 12;

/** Where the text and the table are scrolled to, in terms that outlast the page and its size. */
class PlaceKeeper {
  /** None until the panes have moved. A hidden pane cannot be measured, so it is noted at once. */
  place = /** @type {Place | null} */ (null);
  /** The panes' scroll positions when it was noted. */
  tops = "";

  /**
   * @param {TextPane} text
   * @param {TablePane} table
   */
  constructor(text, table) {
    this.text = text;
    this.table = table;
    for (const pane of [text.element, table.pane]) {
      pane.addEventListener("scroll", () => this.tops !== this.scrollTops() && this.note());
    }
  }

  get isVisible() {
    return this.text.element.clientHeight > 0;
  }

  scrollTops() {
    return `${this.text.element.scrollTop} ${this.table.pane.scrollTop}`;
  }

  note() {
    if (!this.isVisible) return;
    const { top, bottom } = this.text.element.getBoundingClientRect();
    const [first, last] = [top + SLIVER, bottom - SLIVER].map((height) => this.wordAt(height));
    this.place = { first, last, table: Math.round(this.table.pane.scrollTop) };
    this.tops = this.scrollTops();
  }

  /** @param {number} height Within a line, its words count as evenly spread. */
  wordAt(height) {
    const { block, lines, window, scene } = this.text;
    const boxes = [...block.children].map((line) => line.getBoundingClientRect());
    const below = boxes.findIndex(({ bottom }) => bottom > height);
    const drawn = below < 0 ? boxes.length - 1 : below;
    if (drawn < 0) return 0;
    const { first, end } = lines.all[(window?.first ?? 0) + drawn];
    const share = Math.max(0, (height - boxes[drawn].top) / boxes[drawn].height);
    return scene.wordOf(Math.min(end - 1, first + Math.floor(share * (end - first))));
  }

  /**
   * @param {Place | null} place
   * @param {number} [anchor] A mention to keep in view if it was, though the pane is smaller now.
   */
  go(place, anchor = -1) {
    this.place = place;
    const { block, element, lines, window, scene } = this.text;
    if (!place || !this.isVisible || !lines.all.length) return;
    const token = scene.tokenOf(place.first);
    const line = Math.max(0, lastAtMost(lines.starts, token));
    const { first, end } = lines.all[line];
    window?.bring(line);
    const box = block.children[line - (window?.first ?? 0)].getBoundingClientRect();
    const height = box.top + (box.height * (token - first + 0.5)) / (end - first);
    if (this.wordAt(element.getBoundingClientRect().top + SLIVER) !== place.first)
      element.scrollTop += height - SLIVER - element.getBoundingClientRect().top;
    this.text.draw();
    const start = lines.spans[anchor]?.[0];
    if (start >= token && start <= scene.tokenOf(place.last)) this.text.reveal(anchor);
    this.table.pane.scrollTop = place.table;
    this.table.draw();
    this.tops = this.scrollTops();
  }
}
