// A question's text, with an arc from its mention to each candidate antecedent.

import { fill, html, svg } from "./dom.js";
import { spacing } from "./wording.js";

/** @import { AskedLink, Question, Span } from "./learning_types.js" */

const CONTEXT_WORDS = 9;
const FEW_ARCS = 8;
const FEW_WORDS = 26;
const MANY_WORDS = 60;

export class Arcs {
  /** @param {Question} question */
  constructor(question) {
    this.question = question;
    this.spaced = question.spaced ?? spacing(question.words, [0]);
    /** The anaphor, and then the antecedents. */
    this.spans = [question.anaphor, ...question.links.map(({ antecedent }) => antecedent)];
    this.boxes = /** @type {HTMLElement[]} */ ([]);
    this.drawing = svg("svg", { "aria-hidden": "true" });
    this.text = html("p");
    this.element = html(
      "div",
      { class: "cv-arcs", role: "region", "aria-label": "The question in its text", tabindex: 0 },
      this.drawing,
      this.text,
    );
    const count = this.write();
    this.element.dataset.length = count < FEW_WORDS ? "short" : count < MANY_WORDS ? "" : "long";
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

  /** Words far from any mention are left out, and a mention that crosses another is cut short. */
  write() {
    const { spans } = this;
    const open = /** @type {{box: HTMLElement, last: number}[]} */ ([]);
    const inner = () => open.at(-1)?.box ?? this.text;
    const longestFirst = [...spans.keys()].sort((a, b) => spans[b][1] - spans[a][1]);
    let [count, isSkipping] = [0, false];
    this.question.words.forEach((word, token) => {
      const isNear = spans.some(
        ([a, b]) => a - CONTEXT_WORDS <= token && token <= b + CONTEXT_WORDS,
      );
      if (!isNear && !isSkipping) inner().append(" ", html("i", {}, "[…]"));
      if (isNear && (isSkipping || this.spaced[token])) inner().append(" ");
      isSkipping = !isNear;
      if (isSkipping) return;
      for (const place of longestFirst.filter((place) => spans[place][0] === token)) {
        this.boxes[place] = inner().appendChild(this.box(place));
        open.push({ box: this.boxes[place], last: spans[place][1] });
      }
      inner().append(word || "_");
      count++;
      const closing = open.findIndex(({ last }) => last === token);
      if (closing >= 0) open.length = closing;
    });
    return count;
  }

  /** @param {number} place */
  box(place) {
    if (place === 0) return html("span", { class: "cv-asked cv-anaphor" });
    const look = linkLook(this.question.links[place - 1]);
    return html("span", { class: `cv-asked ${look}`, "data-link": place });
  }

  /** Needs the text to be on the page. */
  draw() {
    const origin = this.drawing.getBoundingClientRect();
    if (!this.element.clientWidth) return;
    const [from, ...ends] = this.boxes.map((box) => {
      const { left, width, top, height } = box.getClientRects()[0];
      return { x: left + width / 2 - origin.left, y: top - origin.top, height };
    });
    const arcs = ends.map(({ x, y, height }, place) => {
      // Along one line an arc goes over the words; to an earlier line it arrives from below.
      const isAbove = y + height < from.y;
      const end = isAbove ? y + height : y;
      const rise = isAbove ? (from.y - end) / 2 + 8 : Math.min(34, 16 + Math.abs(from.x - x) / 7);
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
    this.element.scrollTop = from.y + 40 - this.element.clientHeight;
  }
}

/** @param {AskedLink} link */
export function linkLook({ is_coreferent, votes }) {
  const isSplit = votes.includes(true) && votes.includes(false);
  return `${is_coreferent ? "cv-yes" : "cv-no"}${isSplit ? " cv-split" : ""}`;
}
