// The text as lines, a sentence each, and one line as elements with its mentions as nested boxes.

import { html } from "../dom.js";
import { lastAtMost } from "./line_window.js";

/** @import { Marks, Scene } from "./scene.js" */

/** @typedef {{sentence: number, first: number, end: number, mentions: number[]}} Line */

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
    if (unfound.length) boxed.sort((a, b) => mentions[a][0] - mentions[b][0]);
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
   * A mention that crosses another, or a line's end, is drawn in several pieces.
   * @param {number} number
   * @param {(piece: HTMLElement) => void} paint
   */
  build(number, paint) {
    const mentions = this.spans;
    const { first, end, mentions: own } = this.all[number];
    const line = html("p");
    const open = /** @type {{mention: number, box: HTMLElement, height: number}[]} */ ([]);
    const inner = () => open.at(-1)?.box ?? line;
    /** Mentions that have begun but have no open piece. */
    const waiting = /** @type {number[]} */ ([]);
    let begun = 0;
    let text = "";
    const flush = () => {
      if (text) inner().append(text);
      text = "";
    };
    for (let token = first; token < end; token++) {
      if (token > first && this.scene.spaced[token]) text += " ";
      while (begun < own.length && mentions[own[begun]][0] <= token) waiting.push(own[begun++]);
      for (const mention of waiting.splice(0).sort((a, b) => mentions[b][1] - mentions[a][1])) {
        const box = html("span", { "data-mention": mention });
        paint(box);
        flush();
        inner().append(box);
        open.push({ mention, box, height: 0 });
      }
      text += this.scene.word(token);
      const closing =
        token === end - 1 ? 0 : open.findIndex((o) => mentions[o.mention][1] === token);
      if (closing >= 0) flush();
      while (closing >= 0 && open.length > closing) {
        const [{ mention, box, height }] = open.splice(-1);
        box.style.setProperty("--cv-nesting", String(Math.min(height, DEEPEST_PADDING)));
        for (const outer of open.slice(-1)) outer.height = Math.max(outer.height, height + 1);
        if (mentions[mention][1] > token) waiting.push(mention);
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
