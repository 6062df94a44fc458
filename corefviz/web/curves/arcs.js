// A question's text, with an arc from its mention to each candidate antecedent.

import { fill, html, svg } from "../dom.js";
import { spacing } from "../wording.js";

/** @import { AskedLink, RoundQuestion } from "./messages.js" */
/** @typedef {RoundQuestion["anaphor"]} Span */

/** Each is tried until the mentions that matter are in sight: words around a mention, and whose. */
const EXCERPTS = [
  { context: 9, isWhole: true },
  { context: 2, isWhole: true },
  { context: 6, isWhole: false },
  { context: 2, isWhole: false },
];
const FEW_ARCS = 8;
/** In pixels, from the largest: each type size, and the least height of a line that it needs. */
const TYPE_SIZES = [
  [17, 70],
  [15, 52],
  [14, 36],
  [12.5, 0],
];
const LINE_PIXELS = { least: 27, most: 84 };

export class Arcs {
  /** @param {RoundQuestion} question */
  constructor(question) {
    this.question = question;
    this.spaced = question.spaced ?? spacing(question.words, [0]);
    /** The anaphor, and then the antecedents. */
    this.spans = [question.anaphor, ...question.links.map(({ antecedent }) => antecedent)];
    /** The places in `spans` of those that must not be scrolled away. */
    this.foremost = [0, ...decidingLinks(question.links).map((place) => place + 1)];
    /** A mention that is left out has none. */
    this.boxes = /** @type {HTMLElement[]} */ ([]);
    this.drawing = svg("svg", { "aria-hidden": "true" });
    this.text = html("p");
    this.element = html(
      "div",
      { class: "cv-arcs", role: "region", "aria-label": "The question in its text", tabindex: 0 },
      this.drawing,
      this.text,
    );
  }

  /** @param {Span} span */
  quote([first, last]) {
    const { words } = this.question;
    const withSpace = (/** @type {string} */ word, /** @type {number} */ place) =>
      (place && this.spaced[first + place] ? " " : "") + (word || "_");
    return words
      .slice(first, last + 1)
      .map(withSpace)
      .join("");
  }

  /**
   * Words far from any mention are left out, and a mention that crosses another is cut short.
   * @param {{context: number, isWhole: boolean}} excerpt Unless whole, it is of the foremost alone.
   */
  write({ context, isWhole }) {
    const { spans } = this;
    const kept = isWhole
      ? spans
      : this.foremost.flatMap((place) => spans[place]).map((at) => [at, at]);
    this.boxes = [];
    fill(this.text);
    const open = /** @type {{box: HTMLElement, last: number}[]} */ ([]);
    const inner = () => open.at(-1)?.box ?? this.text;
    const longestFirst = [...spans.keys()].sort((a, b) => spans[b][1] - spans[a][1]);
    let isSkipping = false;
    this.question.words.forEach((word, token) => {
      const isNear = kept.some(([a, b]) => a - context <= token && token <= b + context);
      if (!isNear && !isSkipping) inner().append(" ", html("i", {}, "[…]"));
      if (isNear && (isSkipping || this.spaced[token])) inner().append(" ");
      isSkipping = !isNear;
      if (isNear) {
        for (const place of longestFirst.filter((place) => spans[place][0] === token)) {
          this.boxes[place] = inner().appendChild(this.box(place));
          open.push({ box: this.boxes[place], last: spans[place][1] });
        }
        inner().append(word || "_");
      }
      const closing = open.findIndex(({ last }) => last === token);
      if (closing >= 0) open.length = closing;
    });
  }

  /** @param {number} place */
  box(place) {
    if (place === 0) return html("span", { class: "cv-asked cv-anaphor" });
    const look = linkLook(this.question.links[place - 1]);
    return html("span", { class: `cv-asked ${look}`, "data-link": place });
  }

  /** Spread the lines over the pane, as the arcs run between them. */
  fitText() {
    const { style } = this.text;
    let height = 0;
    for (const [size, needed] of TYPE_SIZES) {
      style.fontSize = `${size}px`;
      style.lineHeight = `${LINE_PIXELS.least}px`;
      height = Math.floor(this.element.clientHeight / (this.text.clientHeight / LINE_PIXELS.least));
      if (height >= needed) break;
    }
    const line = Math.max(LINE_PIXELS.least, Math.min(height, LINE_PIXELS.most));
    style.lineHeight = `${line}px`;
    return line;
  }

  /** Needs the text to be on the page. */
  draw() {
    if (!this.element.clientWidth) return;
    let line = 0;
    for (const excerpt of EXCERPTS) {
      this.write(excerpt);
      line = this.fitText();
      const tops = this.foremost.map((place) => this.boxes[place].getBoundingClientRect().top);
      if (tops[0] - Math.min(...tops) + 1.5 * line <= this.element.clientHeight) break;
    }
    const origin = this.drawing.getBoundingClientRect();
    const [from, ...ends] = this.spans.map((_, place) => {
      const box = this.boxes[place]?.getClientRects()[0];
      return (
        box && {
          x: box.left + box.width / 2 - origin.left,
          y: box.top - origin.top,
          height: box.height,
        }
      );
    });
    const arcs = ends.map((to, place) => {
      if (!to) return null;
      const { x, y, height } = to;
      // Along one line an arc goes over the words; to an earlier line it arrives from below.
      const isAbove = y + height < from.y;
      const end = isAbove ? y + height : y;
      // Over the first line, it has only the room below the pane's edge.
      const arch = Math.min(0.45 * line, 14 + Math.abs(from.x - x) / 9, from.y);
      const rise = isAbove ? (from.y - end) * 0.7 : arch;
      const bends = `${from.x} ${from.y - rise} ${x} ${isAbove ? end + rise : end - rise}`;
      const link = this.question.links[place];
      return svg(
        "g",
        { class: linkLook(link), "data-link": place + 1 },
        svg("path", { d: `M${from.x} ${from.y}C${bends} ${x} ${end}` }),
        svg("circle", { cx: x, cy: end, r: 3.5 }),
      );
    });
    this.drawing.classList.toggle("cv-many", arcs.length > FEW_ARCS);
    fill(this.drawing, ...arcs);
    this.element.scrollTop = from.y + line - this.element.clientHeight;
  }
}

/**
 * The places of the link that the votes were most split on, and of the nearest that is coreferent.
 * @param {AskedLink[]} links
 */
function decidingLinks(links) {
  const entropies = links.map(({ entropy }) => entropy ?? 0);
  const most = Math.max(...entropies);
  const places = [
    most > 0 ? entropies.indexOf(most) : -1,
    links.findIndex((link) => link.is_coreferent),
  ];
  const found = [...new Set(places)].filter((place) => place >= 0);
  return found.length ? found : [0];
}

/** @param {AskedLink} link */
export function linkLook({ is_coreferent, votes }) {
  const isSplit = votes.includes(true) && votes.includes(false);
  return `${is_coreferent ? "cv-yes" : "cv-no"}${isSplit ? " cv-split" : ""}`;
}
