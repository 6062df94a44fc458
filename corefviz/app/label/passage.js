// The text around a question. Marks take no room, so moving one never moves a word.

import { fill, html } from "../../web/dom.js";
import { counted } from "../../web/wording.js";
import { spacesOf } from "../ui/answering/quotes.js";

/** @import { Question, Passage } from "./messages.js" */
/** @import { Span } from "../../web/wording.js" */

/** Where the eye finds the mention that is asked about, as a share of the pane's height. */
const READING_HEIGHT = 0.68;
const EDGE_PIXELS = 44;
/** Sentences left on either side of a fold, from the most that might fit. */
const SENTENCES_KEPT = [3, 2, 1, 0];

export class LabelPassage {
  /** @param {(token: number) => void} point */
  constructor(point) {
    this.start = 0;
    this.tokens = /** @type {{word: HTMLElement, space: HTMLElement}[]} */ ([]);
    this.sentences = /** @type {HTMLElement[]} */ ([]);
    this.body = html("div", { class: "cv-lb-body", dir: "auto" });
    const click = (/** @type {Event} */ { target }) => {
      const place = this.tokens.findIndex(({ word }) => word === target);
      if (place >= 0 && getSelection()?.isCollapsed) point(this.start + place);
    };
    const attributes = { role: "region", "aria-label": "The question's text", tabindex: 0, click };
    this.element = html("div", { class: "cv-lb-text", ...attributes }, this.body);
  }

  /**
   * @param {Passage} passage
   * @param {Question} question
   */
  show(passage, question) {
    const { start, words, sentenceStarts, speakers } = passage;
    const spaces = spacesOf(passage);
    this.start = start;
    this.tokens = words.map((word, place) => ({
      space: html("span", {}, spaces[place] ? " " : ""),
      word: html("span", {}, word || `#${start + place}`),
    }));
    this.sentences = sentenceStarts.map((first, place) => {
      const own = this.tokens.slice(first - start, (sentenceStarts[place + 1] ?? Infinity) - start);
      const speaker = speakers[place] !== speakers[place - 1] && speakers[place];
      return html(
        "span",
        { class: "cv-lb-sentence" },
        speaker && html("span", { class: "cv-lb-speaker" }, speaker),
        ...own.flatMap(({ space, word }) => [space, word]),
      );
    });
    fill(this.body, ...this.sentences);
    if (question.offered.length > 1) this.number(question.offered);
    this.mark(passage, question, null);
  }

  /** @param {Span[]} offered The nearest first, and so an inner one before its outer one. */
  number(offered) {
    const numbered = offered.map(([first, last], place) => ({ first, last, number: place + 1 }));
    for (const { first, number } of numbered) {
      this.tokens[first - this.start].space.after(html("kbd", { class: "cv-lb-number" }, number));
    }
    for (const { first, last, number } of numbered.toReversed()) {
      const covering = offered.filter(([from, to]) => from <= first && last <= to);
      if (last > first || covering.length > 1) {
        this.word(last).after(html("small", { class: "cv-lb-end" }, `]${number}`));
      }
    }
  }

  /**
   * @param {Passage} passage
   * @param {Question} question
   * @param {Span | null} cursor The mention that the person is pointing out.
   */
  mark({ earlier }, { mention, offered }, cursor) {
    for (const { word, space } of this.tokens) word.className = space.className = "";
    if (cursor) for (const span of earlier) this.paint(span, "cv-lb-choosable");
    for (const span of offered) this.paint(span, "cv-lb-earlier");
    this.paint(mention, "cv-lb-later");
    if (cursor) this.paint(cursor, "cv-lb-cursor");
  }

  /**
   * @param {Span} span
   * @param {string} kind
   */
  paint([first, last], kind) {
    const own = this.tokens.slice(first - this.start, last + 1 - this.start);
    own.forEach(({ word, space }, place) => {
      word.classList.add(kind);
      if (place) space.classList.add(kind);
    });
  }

  /**
   * Bring all the question's mentions into view, folding away what lies between if need be.
   * @param {Question} question
   */
  frame({ mention, offered }) {
    const spans = [mention, ...offered];
    const top = () => Math.min(...spans.map(([first]) => this.word(first).offsetTop));
    const bottom = () => Math.max(...spans.map(([, last]) => this.word(last).offsetTop));
    const height = this.element.clientHeight;
    const room = height - 2.5 * EDGE_PIXELS;
    for (const kept of SENTENCES_KEPT) if (bottom() - top() > room) this.fold(spans, kept);
    const usual = this.word(mention[0]).offsetTop - READING_HEIGHT * height;
    const toShowTheLast = bottom() + 1.5 * EDGE_PIXELS - height;
    this.element.scrollTop = Math.max(toShowTheLast, Math.min(usual, top() - EDGE_PIXELS));
  }

  /**
   * @param {Span[]} spans
   * @param {number} kept
   */
  fold(spans, kept) {
    this.unfold();
    const sentenceOf = (/** @type {number} */ token) =>
      this.sentences.indexOf(/** @type {HTMLElement} */ (this.word(token).parentElement));
    const needed = spans.map((span) => span.map(sentenceOf)).sort((a, b) => a[0] - b[0]);
    let reached = needed[0][1];
    for (const [first, last] of needed) {
      const folded = this.sentences.slice(reached + 1 + kept, Math.max(0, first - kept));
      for (const sentence of folded) sentence.hidden = true;
      const click = () => this.unfold();
      const text = `${counted(folded.length, "sentence")} between`;
      folded[0]?.before(html("button", { class: "cv-lb-fold", click }, text));
      reached = Math.max(reached, last);
    }
  }

  unfold() {
    for (const fold of this.body.querySelectorAll(".cv-lb-fold")) fold.remove();
    for (const sentence of this.sentences) sentence.hidden = false;
  }

  /** @param {number} direction */
  scroll(direction) {
    this.element.scrollTop += (direction * this.element.clientHeight) / 5;
  }

  /**
   * Scroll no further than it takes.
   * @param {Span} span
   */
  reveal([first]) {
    const { scrollTop, clientHeight } = this.element;
    const top = this.word(first).offsetTop;
    const least = top + 2 * EDGE_PIXELS - clientHeight;
    this.element.scrollTop = Math.max(least, Math.min(scrollTop, top - EDGE_PIXELS));
  }

  /**
   * Make a change that adds text above a token, and leave that token where it is on screen.
   * @param {number} token
   * @param {() => void} change
   */
  holding(token, change) {
    const height = this.word(token).offsetTop - this.element.scrollTop;
    change();
    this.element.scrollTop = this.word(token).offsetTop - height;
  }

  /** @param {number} token */
  word(token) {
    return this.tokens[token - this.start].word;
  }
}
