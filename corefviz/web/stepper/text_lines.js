// The text as lines, a sentence each, and one line as elements with its mentions as nested boxes.

import { html } from "../dom.js";
import { lastAtMost } from "./line_window.js";

/** @import { Marks, Scene } from "./scene.js" */

/**
 * @typedef {object} Stretch A mention, a piece of one, or the gap between two pieces.
 * @property {number} mention
 * @property {number} first
 * @property {number} last
 * @property {"first" | "middle" | "last" | "gap"} [part]
 *
 * @typedef {{sentence: number, first: number, end: number, mentions: number[]}} Line
 */

const DEEPEST_PADDING = 3;

export class TextLines {
  /**
   * @param {Scene} scene
   * @param {number} mostWords A longer sentence takes several lines.
   * @param {Marks | null} marks They get a box even if no system found them.
   */
  constructor(scene, mostWords, marks) {
    this.scene = scene;
    this.marks = marks;
    const { foundCount, sentenceStarts, words } = scene.trace;
    const mentions = marks?.spans ?? scene.trace.mentions;
    this.spans = mentions;
    this.all = /** @type {Line[]} */ ([]);
    sentenceStarts.forEach((start, sentence) => {
      const end = sentenceStarts[sentence + 1] ?? words.length;
      for (let first = start; first < end; first += mostWords)
        this.all.push({ sentence, first, end: Math.min(end, first + mostWords), mentions: [] });
    });
    this.starts = this.all.map(({ first }) => first);
    const unfound = marks?.mentions.filter((mention) => mention >= foundCount) ?? [];
    const boxed = [...Array(foundCount).keys(), ...unfound];
    for (const mention of boxed) {
      for (let line = this.lineOf(mention); this.starts[line] <= mentions[mention][1]; line++)
        this.all[line].mentions.push(mention);
    }
  }

  /** @param {number} mention */
  lineOf(mention) {
    return lastAtMost(this.starts, this.spans[mention][0]);
  }

  /**
   * @param {number} mention
   * @returns {Stretch[]}
   */
  stretches(mention) {
    const pieces = this.scene.trace.shapes.pieces[mention];
    if (!pieces) return [{ mention, first: this.spans[mention][0], last: this.spans[mention][1] }];
    return pieces.flatMap(([first, last], place) => {
      const [next] = pieces[place + 1] ?? [];
      /** @type {Stretch[]} */
      const both = [
        { mention, first, last, part: !place ? "first" : next ? "middle" : "last" },
        { mention, first: last + 1, last: next - 1, part: "gap" },
      ];
      return both.filter((stretch) => stretch.first <= stretch.last);
    });
  }

  /**
   * A mention that crosses another, or a line's end, is drawn in several boxes.
   * @param {number} number
   * @param {(piece: HTMLElement) => void} paint
   */
  build(number, paint) {
    const { first, end, mentions } = this.all[number];
    const own = mentions
      .flatMap((mention) => this.stretches(mention))
      .filter(({ last }) => last >= first)
      .sort((a, b) => a.first - b.first);
    const heads = new Set(mentions.map((mention) => this.scene.trace.shapes.heads[mention]));
    const line = html("p");
    const open = /** @type {{stretch: Stretch, box: HTMLElement, height: number}[]} */ ([]);
    const inner = () => open.at(-1)?.box ?? line;
    /** Those that have begun but have no open box. */
    const waiting = /** @type {Stretch[]} */ ([]);
    let begun = 0;
    let text = "";
    const flush = () => {
      if (text) inner().append(text);
      text = "";
    };
    for (let token = first; token < end; token++) {
      if (token > first && this.scene.spaced[token]) text += " ";
      while (begun < own.length && own[begun].first <= token) waiting.push(own[begun++]);
      for (const stretch of waiting.splice(0).sort((a, b) => b.last - a.last)) {
        const { mention, part } = stretch;
        const box = html(
          "span",
          part === "gap"
            ? { "data-bridge": mention }
            : { "data-mention": mention, "data-part": part },
        );
        paint(box);
        flush();
        inner().append(box);
        open.push({ stretch, box, height: 0 });
      }
      if (heads.has(token)) {
        flush();
        inner().append(html("b", { class: "cv-head" }, this.scene.word(token)));
      } else text += this.scene.word(token);
      const closing = token === end - 1 ? 0 : open.findIndex((o) => o.stretch.last === token);
      if (closing >= 0) flush();
      while (closing >= 0 && open.length > closing) {
        const [{ stretch, box, height }] = open.splice(-1);
        box.style.setProperty("--cv-nesting", String(Math.min(height, DEEPEST_PADDING)));
        for (const outer of open.slice(-1)) outer.height = Math.max(outer.height, height + 1);
        if (stretch.last > token) waiting.push(stretch);
      }
    }
    return line;
  }

  /**
   * About how many letters wide a line is, with its mentions' boxes and labels.
   * @param {Line} line
   */
  letters({ first, end, mentions }) {
    let letters = 3 * mentions.length;
    for (let token = first; token < end; token++) letters += this.scene.word(token).length + 1;
    return letters;
  }
}
