// The text, a sentence a line, with its mentions as nested boxes.

import { html, scrollToShow } from "./dom.js";
import { inFocus, mentionLook } from "./replay.js";

/** @import { Frame, Replay } from "./replay.js" */

const DEEPEST_PADDING = 3;
const FIGURE_SPACE = "\u2007";
const LONG_TEXT_SENTENCES = 400;

export class TextPane {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    const { foundCount, sentenceStarts, words } = replay.story;
    /** A mention that crosses another, or a sentence's end, is drawn in several pieces. */
    this.pieces = Array.from({ length: foundCount }, () => /** @type {HTMLElement[]} */ ([]));
    this.looks = /** @type {string[]} */ ([]);
    this.element = html("div", {
      class: "cv-text",
      role: "region",
      "aria-label": "Text",
      tabindex: 0,
    });
    /** A mention that ever gets a number always has room for it, so that the text stands still. */
    this.everMerged = new Set(replay.story.merges.flatMap(({ left, right }) => [left, right]));
    this.element.classList.toggle("cv-long", sentenceStarts.length > LONG_TEXT_SENTENCES);
    this.element.classList.toggle("cv-short", words.length < 120);
    this.build();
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
      const open = /** @type {{mention: number, box: HTMLElement, height: number}[]} */ ([]);
      const inner = () => open.at(-1)?.box ?? line;
      for (let token = start; token < end; token++) {
        if (token > start && this.replay.spaced[token]) inner().append(" ");
        waiting.push(...starting[token]);
        for (const mention of waiting.sort((a, b) => mentions[b][1] - mentions[a][1])) {
          const box = html("span", { "data-mention": mention });
          inner().append(box);
          this.pieces[mention].push(box);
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
    const focus = /** @type {number[]} */ ([]);
    const digits = String(this.replay.entityCount).length;
    this.pieces.forEach((pieces, mention) => {
      if (inFocus(frame, mention)) focus.push(mention);
      const number = frame.number[mention];
      const look = mentionLook(frame, mention);
      if (this.looks[mention] === look + number) return;
      this.looks[mention] = look + number;
      for (const piece of pieces) {
        piece.className = `cv-mention ${look}`;
        piece.dataset.entity = number ? String(number) : "";
        if (this.everMerged.has(mention))
          piece.dataset.label = String(number).padEnd(digits, FIGURE_SPACE);
        piece.style.setProperty(
          "--cv-entity",
          number ? this.replay.colour(number) : "var(--cv-faint)",
        );
      }
    });
    if (focus.length) this.reveal(focus, this.replay.story.merges[frame.index]?.right ?? focus[0]);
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
