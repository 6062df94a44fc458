// Finds words in the text, whatever their case and accents.

import { lastAtMost } from "../../web/stepper/line_window.js";
import { folded } from "../editing/popups.js";

/** @import { Scene } from "../../web/stepper/scene.js" */
/** @import { TextPane } from "../../web/stepper/text_pane.js" */
/** @import { Span } from "../../web/wording.js" */

/** One for the page, as its name is. */
const FOUND = new Highlight();
CSS.highlights.set("cv-found-words", FOUND);
const UNSPACED_SCRIPT = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

export class Search {
  hits = /** @type {Span[]} */ ([]);
  ranges = /** @type {Range[]} */ ([]);
  /** The text without spaces, and where each token begins in that. */
  index = /** @type {{letters: string, starts: number[]} | null} */ (null);

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /** @param {string} typed A hit begins where a word does. */
  find(typed) {
    const wanted = folded(typed).replace(/\s+/g, "");
    this.hits = [];
    if (!wanted) return;
    this.index ??= this.indexed();
    const { letters, starts } = this.index;
    const mayBeInside = UNSPACED_SCRIPT.test(wanted);
    for (let at = letters.indexOf(wanted); at >= 0; at = letters.indexOf(wanted, at + 1)) {
      const [first, last] = [at, at + wanted.length - 1].map((each) => lastAtMost(starts, each));
      // "the m" is in "the man", but "them" is not.
      const spaces = this.scene.spaced.slice(first + 1, last + 1).filter(Boolean).length;
      const fits = starts[first] === at && spaces < typed.trim().split(/[\s\p{P}]/u).length;
      if (mayBeInside || fits) this.hits.push([first, last]);
    }
  }

  indexed() {
    const { words } = this.scene.trace;
    const forms = new Map([...new Set(words)].map((w) => [w, folded(w).replace(/\s+/g, "")]));
    const own = words.map((word) => forms.get(word) ?? "");
    const starts = [0];
    for (const form of own) starts.push(starts[starts.length - 1] + form.length);
    return { letters: own.join(""), starts };
  }

  /** @param {TextPane} [pane] Without one, nothing stays lit. */
  light(pane) {
    for (const range of this.ranges) FOUND.delete(range);
    const [first, last] = pane && this.hits.length ? pane.inView(0) : [0, -1];
    const seen = this.hits.filter(([start, end]) => end >= first && start <= last);
    this.ranges = seen.flatMap((hit) => pane?.rangeOf(hit) ?? []);
    for (const range of this.ranges) FOUND.add(range);
  }
}
