// The text pane: a line for each sentence, with its mentions as nested boxes. Of a long text, only
// the lines near the view exist as elements.

import { html, retext, scrollToShow } from "../dom.js";
import { LineWindow, lastAtMost } from "./line_window.js";
import { inFocus, mentionLook } from "./scene.js";

/** @import { Marks, Picture, Scene } from "./scene.js" */
/** @import { Span } from "../wording.js" */

const SPARE_PIXELS = 80;
const SHORT_TEXT_WORDS = 120;
const LONG_TEXT_WORDS = 5000;
const LONG_LINE_WORDS = 400;
/** In pixels, as in mentions.css. They only estimate a long text's height. */
const TYPE = { letter: 7.4, row: 32.25, lineGap: 4, sides: 44 };

export class TextPane {
  lit = -1;
  estimatedWidth = 0;
  /** It names the document whose own heading has scrolled away. */
  source = html("div", { class: "cv-source-in-view", "aria-hidden": "true" });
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
      scene.sourceStarts.length > 0 && this.source,
      this.block,
      this.glyphs.element,
    );
    this.window = isLong ? new LineWindow(this.element, this.block, this.build) : null;
  }

  /** @param {number} line */
  build = (line) => {
    const element = this.lines.build(line, (piece) => this.paint(piece));
    element.dataset.line = String(line);
    this.glyphs.check(element.textContent);
    const { sentence, first } = this.lines.all[line];
    const { shapes, sentenceStarts } = this.scene.trace;
    if (sentence in shapes.sources && sentenceStarts[sentence] === first)
      element.dataset.source = shapes.sources[sentence];
    this.annotate?.(element, sentence);
    return element;
  };

  rebuild() {
    if (this.window) this.window.restartAt(this.window.first);
    else this.block.replaceChildren(...this.lines.all.map((_, line) => this.build(line)));
  }

  /**
   * The scene has other entities now. What is in view stays in its place.
   * @param {Picture} frame
   * @param {number[]} toggled The mentions that have gained or lost their boxes.
   * @param {number} [token] The one to hold still, if it is in view.
   */
  update(frame, toggled, token = -1) {
    const [first, last] = this.inView();
    const held = first <= token && token <= last ? token : first;
    const top = () => this.rangeOf([held, held])?.getBoundingClientRect().top ?? 0;
    const before = top();
    this.frame = frame;
    const changed = new Set(toggled.flatMap((mention) => this.lines.toggle(mention)));
    for (const element of [...this.block.children]) {
      const line = Number(element.getAttribute("data-line"));
      if (changed.has(line)) element.replaceWith(this.build(line));
      else for (const piece of element.querySelectorAll("span")) this.paint(piece);
    }
    this.window?.measure();
    if (before) this.element.scrollTop += top() - before;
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
    if (frame.anchor < 0) this.draw();
    else if (frame.marks) this.reveal(frame.anchor);
    else
      this.reveal(frame.anchor, frame.side.findIndex(isFocus), frame.side.findLastIndex(isFocus));
  }

  /** The text never moves, so what is out of view can wait until it is scrolled to. */
  draw() {
    this.window?.draw();
    for (const line of this.linesInView(SPARE_PIXELS))
      for (const piece of line.querySelectorAll("span")) this.paint(piece);
    if (this.source.isConnected) {
      const name = this.element.scrollTop > 0 && this.scene.sourceAt(this.inView()[0])?.name;
      this.source.dataset.source = name || "";
    }
  }

  /** @param {number} spare Pixels beyond the view that count too. */
  linesInView(spare) {
    const view = this.element.getBoundingClientRect();
    return [...this.block.children].filter((line) => {
      const { top, bottom } = line.getBoundingClientRect();
      return bottom > view.top - spare && top < view.bottom + spare;
    });
  }

  /** @returns {Span} The tokens of the lines in view, by default without those hardly seen. */
  inView(spare = -TYPE.row / 2) {
    const lines = this.linesInView(spare).map((line) => this.lineIn(line));
    return [lines[0]?.first ?? 0, (lines.at(-1)?.end ?? 1) - 1];
  }

  /** @param {Element} element */
  lineIn(element) {
    return this.lines.all[Number(element.getAttribute("data-line"))];
  }

  /**
   * The token at a place in the page. Between two, it is the later unless the place `isEnd`.
   * @param {Node} node
   * @param {number} offset
   * @param {boolean} [isEnd]
   */
  tokenAt(node, offset, isEnd = false) {
    const element = (node instanceof Element ? node : node.parentElement)?.closest("[data-line]");
    if (!element || !this.block.contains(element)) return null;
    const before = new Range();
    before.setStart(element, 0);
    before.setEnd(node, offset);
    const [line, { length }] = [this.lineIn(element), before.toString()];
    const places = this.lines.places(line);
    const count = places.filter(([start, end]) => (isEnd ? start < length : end <= length)).length;
    return line.first + count - Number(isEnd);
  }

  /** @param {Span} span As much of it as exists in the page. */
  rangeOf([first, last]) {
    let range = null;
    for (const element of this.block.children) {
      const line = this.lineIn(element);
      if (line.end <= first || line.first > last) continue;
      const places = this.lines.places(line);
      if (!range) {
        range = new Range();
        range.setStart(...placeIn(element, places[Math.max(0, first - line.first)][0], false));
      }
      range.setEnd(...placeIn(element, places[Math.min(last, line.end - 1) - line.first][1], true));
    }
    return range;
  }

  /**
   * @param {Span} span
   * @param {boolean} [toTop] Otherwise it scrolls only if need be.
   */
  revealTokens(span, toTop = false) {
    const { element } = this;
    this.window?.bring(lastAtMost(this.lines.starts, span[0]));
    const box = this.rangeOf(span)?.getBoundingClientRect();
    const origin = element.getBoundingClientRect().top - element.scrollTop;
    if (box && toTop) element.scrollTop = box.top - origin - TYPE.row / 2;
    else if (box)
      scrollToShow(
        element,
        box.top - origin - TYPE.row,
        box.bottom - origin + TYPE.row,
        box.top - origin,
      );
    this.draw();
  }

  /** @param {HTMLElement} piece */
  paint(piece) {
    const { bridge } = piece.dataset;
    const mention = Number(bridge ?? piece.dataset.mention);
    const number = this.frame.number[mention];
    const look = mentionLook(this.frame, mention) + (mention === this.lit ? " cv-lit" : "");
    const name = this.frame.nameOf(mention);
    const [before, now] = [this.looks.get(piece), `${look} ${number} ${name}`];
    if (before === now) return;
    this.looks.set(piece, now);
    piece.className = `${bridge ? "cv-bridge" : "cv-mention"} ${look}`;
    const label = this.scene.label(mention, number, name);
    const room = before ? "" : this.scene.laterLabels(mention).join("\n");
    if (room) piece.dataset.room = room;
    if (label || "room" in piece.dataset) piece.dataset.label = label;
    else delete piece.dataset.label;
    piece.dataset.number = String(number ?? 0);
    piece.title = number ? name : "";
    piece.style.setProperty("--cv-entity", number ? this.scene.colour(number) : "var(--cv-faint)");
  }

  /**
   * Scroll, if need be, to the mentions from `first` to `last`, or to `anchor` if not all fit.
   * @param {number} anchor
   */
  reveal(anchor, first = anchor, last = anchor) {
    if (anchor >= this.scene.trace.foundCount && !this.lines.marks?.mentions.includes(anchor))
      return;
    const { element } = this;
    this.window?.bring(this.lines.lineOf(anchor));
    const origin = element.getBoundingClientRect().top - element.scrollTop;
    const [own, upper, lower] = [anchor, first, last].map((mention) =>
      element.querySelector(`[data-mention="${mention}"]`)?.getBoundingClientRect(),
    );
    const fits = upper && lower && lower.bottom - upper.top < element.clientHeight - TYPE.row;
    const [top, bottom] = fits ? [upper.top, lower.bottom] : [own?.top, own?.bottom];
    if (top !== undefined && bottom !== undefined)
      scrollToShow(element, top - origin, bottom - origin, top - origin);
    this.draw();
  }
}

/**
 * @param {Element} line
 * @param {number} letters How many come before the place.
 * @param {boolean} isEnd
 * @returns {[Node, number]}
 */
function placeIn(line, letters, isEnd) {
  const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  let left = letters;
  while (texts.nextNode()) {
    const { length } = /** @type {Text} */ (texts.currentNode);
    if (left < length + Number(isEnd)) return [texts.currentNode, left];
    left -= length;
  }
  return [line, line.childNodes.length];
}

/**
 * @typedef {object} Segment A mention, a piece of one, or the gap between two pieces.
 * @property {number} mention
 * @property {number} first
 * @property {number} last
 * @property {"first" | "middle" | "last" | "gap"} [part]
 *
 * @typedef {{sentence: number, first: number, end: number, mentions: number[]}} Line
 */

const DEEPEST_PADDING = 3;

class TextLines {
  /**
   * @param {Scene} scene
   * @param {number} mostWords A longer sentence takes several lines.
   * @param {Marks | null} marks They get a box even if no system found them.
   */
  constructor(scene, mostWords, marks) {
    this.scene = scene;
    this.marks = marks;
    const { foundCount, sentenceStarts, words } = scene.trace;
    this.spans = marks?.spans ?? scene.trace.mentions;
    this.all = /** @type {Line[]} */ ([]);
    sentenceStarts.forEach((start, sentence) => {
      const end = sentenceStarts[sentence + 1] ?? words.length;
      for (let first = start; first < end; first += mostWords)
        this.all.push({ sentence, first, end: Math.min(end, first + mostWords), mentions: [] });
    });
    this.starts = this.all.map(({ first }) => first);
    const unfound = marks?.mentions.filter((mention) => mention >= foundCount) ?? [];
    for (const mention of [...scene.boxed(), ...unfound]) this.toggle(mention);
  }

  /**
   * Gives it a box, or takes that away.
   * @param {number} mention
   * @returns {number[]} Its lines.
   */
  toggle(mention) {
    const lines = [];
    for (let line = this.lineOf(mention); this.starts[line] <= this.spans[mention][1]; line++) {
      const { mentions } = this.all[line];
      const place = mentions.indexOf(mention);
      if (place < 0) mentions.push(mention);
      else mentions.splice(place, 1);
      lines.push(line);
    }
    return lines;
  }

  /** @param {number} mention */
  lineOf(mention) {
    return lastAtMost(this.starts, this.spans[mention][0]);
  }

  /**
   * @param {number} mention
   * @returns {Segment[]}
   */
  segments(mention) {
    const pieces = this.scene.trace.shapes.pieces[mention];
    if (!pieces) return [{ mention, first: this.spans[mention][0], last: this.spans[mention][1] }];
    return pieces.flatMap(([first, last], place) => {
      const [next] = pieces[place + 1] ?? [];
      /** @type {Segment[]} */
      const both = [
        { mention, first, last, part: !place ? "first" : next ? "middle" : "last" },
        { mention, first: last + 1, last: next - 1, part: "gap" },
      ];
      return both.filter((segment) => segment.first <= segment.last);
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
      .flatMap((mention) => this.segments(mention))
      .filter(({ last }) => last >= first)
      .sort((a, b) => a.first - b.first);
    const heads = new Set(mentions.map((mention) => this.scene.trace.shapes.heads[mention]));
    const line = html("p");
    const open = /** @type {{segment: Segment, box: HTMLElement, height: number}[]} */ ([]);
    const inner = () => open.at(-1)?.box ?? line;
    /** Those that have begun but have no open box. */
    const waiting = /** @type {Segment[]} */ ([]);
    let begun = 0;
    let text = "";
    const flush = () => {
      if (text) inner().append(text);
      text = "";
    };
    for (let token = first; token < end; token++) {
      if (token > first && this.scene.spaced[token]) text += " ";
      while (begun < own.length && own[begun].first <= token) waiting.push(own[begun++]);
      for (const segment of waiting.splice(0).sort((a, b) => b.last - a.last)) {
        const { mention, part } = segment;
        const box = html(
          "span",
          part === "gap"
            ? { "data-bridge": mention }
            : { "data-mention": mention, "data-part": part },
        );
        paint(box);
        flush();
        inner().append(box);
        open.push({ segment, box, height: 0 });
      }
      if (heads.has(token)) {
        flush();
        inner().append(html("b", { class: "cv-head" }, this.scene.word(token)));
      } else text += this.scene.word(token);
      const closing = token === end - 1 ? 0 : open.findIndex((o) => o.segment.last === token);
      if (closing >= 0) flush();
      while (closing >= 0 && open.length > closing) {
        const [{ segment, box, height }] = open.splice(-1);
        box.style.setProperty("--cv-nesting", String(Math.min(height, DEEPEST_PADDING)));
        for (const outer of open.slice(-1)) outer.height = Math.max(outer.height, height + 1);
        if (segment.last > token) waiting.push(segment);
      }
    }
    return line;
  }

  /** @param {Line} line Where each token begins and ends among its letters. */
  places({ first, end }) {
    let reached = 0;
    return Array.from({ length: end - first }, (_, place) => {
      const start = reached + Number(place > 0 && this.scene.spaced[first + place]);
      reached = start + this.scene.word(first + place).length;
      return [start, reached];
    });
  }

  /**
   * About how many letters wide a line is, with its mentions' boxes and labels.
   * @param {Line} line
   */
  letters({ first, end, mentions }) {
    let letters = 5 * mentions.length;
    for (let token = first; token < end; token++) letters += this.scene.word(token).length + 1;
    return letters;
  }
}

/** Every computer has the Latin letters and their punctuation. */
const DOUBTFUL = /[^\0-\u024f\u2000-\u206f\p{Cf}\p{M}\p{Z}]/gu;
const IN_NO_FONT = "\u{10fffd}";
const MOST_LISTED = 3;

/** A warning on characters that no font of the reader's computer has. */
class MissingGlyphs {
  element = html("div", { class: "cv-no-font", role: "status", hidden: true });
  seen = /** @type {Set<string>} */ (new Set());
  missing = /** @type {string[]} */ ([]);
  canvas = /** @type {CanvasRenderingContext2D | null} */ (null);

  /** @param {string} text */
  check(text) {
    for (const character of text.match(DOUBTFUL) ?? []) {
      if (this.seen.has(character)) continue;
      this.seen.add(character);
      if (this.outline(character) === this.outline(IN_NO_FONT)) this.missing.push(character);
    }
    if (!this.missing.length) return;
    const codes = this.missing
      .slice(0, MOST_LISTED)
      .map(
        (character) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`,
      );
    const advice = "so boxes stand in. Install one for this script, such as Noto.";
    const more = this.missing.length > MOST_LISTED ? " and others" : "";
    retext(this.element, `No font on this computer has ${codes.join(", ")}${more}, ${advice}`);
    this.element.hidden = false;
  }

  /** @param {string} character Large, so that no real glyph measures as the box does. */
  outline(character) {
    this.canvas ??= /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
    this.canvas.font = "200px sans-serif";
    const size = this.canvas.measureText(character);
    const across = [size.width, size.actualBoundingBoxLeft, size.actualBoundingBoxRight];
    return String([across, size.actualBoundingBoxAscent, size.actualBoundingBoxDescent]);
  }
}
