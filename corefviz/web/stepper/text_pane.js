// The text pane. Of a long text, only the lines near the view exist as elements.

import { html, scrollToShow } from "../dom.js";
import { LineWindow } from "./line_window.js";
import { MissingGlyphs } from "./missing_glyphs.js";
import { inFocus, mentionLook } from "./scene.js";
import { TextLines } from "./text_lines.js";

/** @import { Picture, Scene } from "./scene.js" */

const FIGURE_SPACE = "\u2007";
const SPARE_PIXELS = 80;
const SHORT_TEXT_WORDS = 120;
const LONG_TEXT_WORDS = 5000;
const LONG_LINE_WORDS = 400;
/** In pixels, as in mentions.css. They only estimate a long text's height. */
const TYPE = { letter: 7.4, row: 32.25, lineGap: 4, sides: 44 };

export class TextPane {
  lit = -1;
  estimatedWidth = 0;
  looks = /** @type {WeakMap<HTMLElement, string>} */ (new WeakMap());

  /**
   * @param {Scene} scene
   * @param {(element: HTMLElement, sentence: number) => void} [annotate] Hears of each line as it is built.
   */
  constructor(scene, annotate) {
    this.annotate = annotate;
    this.scene = scene;
    const { words } = scene.trace;
    const isLong = words.length > LONG_TEXT_WORDS;
    this.frame = scene.blank();
    this.lineWords = isLong ? LONG_LINE_WORDS : Infinity;
    this.lines = new TextLines(scene, this.lineWords, null);
    this.block = html("div", { dir: scene.trace.shapes.isRightToLeft && "rtl" });
    this.glyphs = new MissingGlyphs();
    this.element = html(
      "div",
      {
        class: words.length < SHORT_TEXT_WORDS ? "cv-text cv-short" : "cv-text",
        role: "region",
        "aria-label": "Text",
        tabindex: 0,
        scroll: () => this.draw(),
      },
      this.block,
      this.glyphs.element,
    );
    this.window = isLong ? new LineWindow(this.element, this.block, this.build) : null;
  }

  /** @param {number} line */
  build = (line) => {
    const element = this.lines.build(line, (piece) => this.paint(piece));
    this.glyphs.check(element.textContent);
    this.annotate?.(element, this.lines.all[line].sentence);
    return element;
  };

  rebuild() {
    if (this.window) this.window.restartAt(this.window.first);
    else this.block.replaceChildren(...this.lines.all.map((_, line) => this.build(line)));
  }

  /** @param {Picture} frame */
  show(frame) {
    this.frame = frame;
    if (frame.marks !== this.lines.marks) {
      this.lines = new TextLines(this.scene, this.lineWords, frame.marks);
      this.rebuild();
    } else if (!this.window && !this.block.firstChild) this.rebuild();
    const width = this.element.offsetWidth;
    if (!width) return;
    if (this.window && width !== this.estimatedWidth) {
      this.estimatedWidth = width;
      const rows = (/** @type {number} */ letters) =>
        Math.ceil((letters * TYPE.letter) / Math.max(TYPE.sides, width - TYPE.sides));
      this.window.estimate(
        this.lines.all.map((line) => rows(this.lines.letters(line)) * TYPE.row + TYPE.lineGap),
      );
    }
    const isFocus = (/** @type {number} */ _, /** @type {number} */ mention) =>
      inFocus(frame, mention);
    if (frame.chief < 0) this.draw();
    else if (frame.marks) this.reveal(frame.chief);
    else this.reveal(frame.chief, frame.side.findIndex(isFocus), frame.side.findLastIndex(isFocus));
  }

  /** The text never moves, so what is out of view can wait until it is scrolled to. */
  draw() {
    this.window?.draw();
    const view = this.element.getBoundingClientRect();
    const inView = [...this.block.children].filter((line) => {
      const { top, bottom } = line.getBoundingClientRect();
      return bottom > view.top - SPARE_PIXELS && top < view.bottom + SPARE_PIXELS;
    });
    for (const line of inView) for (const piece of line.querySelectorAll("span")) this.paint(piece);
  }

  /** @param {HTMLElement} piece */
  paint(piece) {
    const { bridge } = piece.dataset;
    const mention = Number(bridge ?? piece.dataset.mention);
    const number = this.frame.number[mention];
    const look = mentionLook(this.frame, mention) + (mention === this.lit ? " cv-lit" : "");
    if (this.looks.get(piece) === look + number) return;
    this.looks.set(piece, look + number);
    const label = String(number).padEnd(String(this.scene.highest[mention]).length, FIGURE_SPACE);
    piece.className = `${bridge ? "cv-bridge" : "cv-mention"} ${look}`;
    if (this.scene.highest[mention] && piece.dataset.label !== label) piece.dataset.label = label;
    piece.style.setProperty("--cv-entity", number ? this.scene.colour(number) : "var(--cv-faint)");
  }

  /**
   * Scroll, if need be, to the mentions from `first` to `last`, or to `chief` if not all fit.
   * @param {number} chief
   */
  reveal(chief, first = chief, last = chief) {
    if (chief >= this.scene.highest.length && !this.lines.marks?.mentions.includes(chief)) return;
    const { element } = this;
    this.window?.bring(this.lines.lineOf(chief));
    const origin = element.getBoundingClientRect().top - element.scrollTop;
    const [own, upper, lower] = [chief, first, last].map((mention) =>
      element.querySelector(`[data-mention="${mention}"]`)?.getBoundingClientRect(),
    );
    const fits = upper && lower && lower.bottom - upper.top < element.clientHeight - TYPE.row;
    const [top, bottom] = fits ? [upper.top, lower.bottom] : [own?.top, own?.bottom];
    if (top !== undefined && bottom !== undefined)
      scrollToShow(element, top - origin, bottom - origin, top - origin);
    this.draw();
  }
}
