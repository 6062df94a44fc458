// The text, a sentence a line, with its mentions as nested boxes.

import { html, scrollToShow } from "./dom.js";
import { inFocus, mentionLook } from "./replay.js";

/** @import { Frame, Replay } from "./replay.js" */

const DEEPEST_PADDING = 3;
const FIGURE_SPACE = "\u2007";
const SPARE_PIXELS = 80;
const SHORT_TEXT_WORDS = 120;
const LONG_TEXT_WORDS = 5000;

export class TextPane {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    const { foundCount, words } = replay.story;
    /** A mention that crosses another, or a sentence's end, is drawn in several pieces. */
    this.pieces = Array.from({ length: foundCount }, () => /** @type {HTMLElement[]} */ ([]));
    this.lines = /** @type {{element: HTMLElement, mentions: number[]}[]} */ ([]);
    this.frame = replay.frame(0);
    this.looks = /** @type {string[]} */ ([]);
    this.element = html("div", {
      class: "cv-text",
      role: "region",
      "aria-label": "Text",
      tabindex: 0,
      scroll: () => this.paintWhatIsInView(),
    });
    /** A mention always has room for the highest number it will get, so the text stands still. */
    this.highest = new Int32Array(foundCount);
    for (const [index, { left, right }] of [...replay.story.merges.entries()].reverse()) {
      this.highest[left] = Math.max(this.highest[left], replay.numbers[index]);
      this.highest[right] = this.highest[left];
    }
    this.element.classList.toggle("cv-long", words.length > LONG_TEXT_WORDS);
    this.element.classList.toggle("cv-short", words.length < SHORT_TEXT_WORDS);
    this.build();
    for (const mention of this.pieces.keys()) this.paint(mention);
  }

  build() {
    const { mentions, foundCount, sentenceStarts, words } = this.replay.story;
    const starting = words.map(() => /** @type {number[]} */ ([]));
    for (let mention = 0; mention < foundCount; mention++)
      starting[mentions[mention][0]].push(mention);
    /** Mentions that have begun but have no open piece. */
    let waiting = /** @type {number[]} */ ([]);
    sentenceStarts.forEach((start, sentence) => {
      const end = sentenceStarts[sentence + 1] ?? words.length;
      const line = html("p");
      this.lines.push({ element: line, mentions: [] });
      const open = /** @type {{mention: number, box: HTMLElement, height: number}[]} */ ([]);
      const inner = () => open.at(-1)?.box ?? line;
      for (let token = start; token < end; token++) {
        if (token > start && this.replay.spaced[token]) inner().append(" ");
        waiting.push(...starting[token]);
        for (const mention of waiting.sort((a, b) => mentions[b][1] - mentions[a][1])) {
          const box = html("span", { "data-mention": mention });
          inner().append(box);
          this.pieces[mention].push(box);
          this.lines[sentence].mentions.push(mention);
          open.push({ mention, box, height: 0 });
        }
        waiting = [];
        inner().append(this.replay.word(token));
        const closing =
          token === end - 1 ? 0 : open.findIndex((o) => mentions[o.mention][1] === token);
        while (closing >= 0 && open.length > closing) {
          const [{ mention, box, height }] = open.splice(-1);
          box.style.setProperty("--cv-nesting", String(Math.min(height, DEEPEST_PADDING)));
          for (const outer of open.slice(-1)) outer.height = Math.max(outer.height, height + 1);
          if (mentions[mention][1] > token) waiting.push(mention);
        }
      }
      this.element.append(line);
    });
  }

  /** @param {Frame} frame */
  show(frame) {
    this.frame = frame;
    const focus = [...this.pieces.keys()].filter((mention) => inFocus(frame, mention));
    if (focus.length) this.reveal(focus, this.replay.story.merges[frame.index]?.right ?? focus[0]);
    this.paintWhatIsInView();
  }

  /** The text never moves, so the rest can wait until it is scrolled to. */
  paintWhatIsInView() {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, this.linesAbove(scrollTop - SPARE_PIXELS) - 1);
    const end = this.linesAbove(scrollTop + clientHeight + SPARE_PIXELS);
    for (const { mentions } of this.lines.slice(first, end)) {
      for (const mention of mentions) this.paint(mention);
    }
  }

  /** @param {number} pixel */
  linesAbove(pixel) {
    let [low, high] = [0, this.lines.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.lines[middle].element.offsetTop <= pixel) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @param {number} mention */
  paint(mention) {
    const number = this.frame.number[mention];
    const look = mentionLook(this.frame, mention);
    if (this.looks[mention] === look + number) return;
    this.looks[mention] = look + number;
    const label = String(number).padEnd(String(this.highest[mention]).length, FIGURE_SPACE);
    for (const piece of this.pieces[mention]) {
      piece.className = `cv-mention ${look}`;
      if (this.highest[mention] && piece.dataset.label !== label) piece.dataset.label = label;
      piece.style.setProperty(
        "--cv-entity",
        number ? this.replay.colour(number) : "var(--cv-faint)",
      );
    }
  }

  /**
   * @param {number[]} mentions In text order.
   * @param {number} chief The one to show if not all fit.
   */
  reveal(mentions, chief) {
    if (chief >= this.pieces.length) return;
    const origin = this.element.getBoundingClientRect().top - this.element.scrollTop;
    const box = (/** @type {number} */ mention) => this.pieces[mention][0].getBoundingClientRect();
    const bottom = box(mentions[mentions.length - 1]).bottom;
    scrollToShow(
      this.element,
      box(mentions[0]).top - origin,
      bottom - origin,
      box(chief).top - origin,
    );
  }
}
