// One question, the keys that answer it, and the search for another antecedent.

import { fill, html } from "../../web/dom.js";
import { phraseOf } from "../ui/answering/quotes.js";
import { LabelPassage } from "./passage.js";

/** @import { Move } from "../ui/answering/keys.js" */
/** @import { AnswerKind } from "../ui/answering/quotes.js" */
/** @import { Passage, Question } from "./messages.js" */
/** @import { Span } from "../../web/wording.js" */

/**
 * @typedef {object} QuestionHost
 * @property {(question: Question, kind: AnswerKind, chosen: Span | null) => Promise<unknown>} answer
 * @property {(question: Question, before: number) => Promise<Passage | undefined>} readBack
 * @property {(act: () => unknown) => void} enqueue
 */

export class LabelQuestion {
  /**
   * @param {QuestionHost} host
   * @param {Question} question
   * @param {Passage} passage
   */
  constructor(host, question, passage) {
    this.host = host;
    this.question = question;
    this.passage = passage;
    /** The mention that the person is pointing out. */
    this.cursor = /** @type {Span | null} */ (null);
    this.text = new LabelPassage((token) => host.enqueue(() => this.pointAt(token)));
    this.text.show(passage, question);
    this.prompt = html("div", { class: "cv-lb-prompt" });
    this.element = html(
      "div",
      { class: "cv-lb-question", "data-question": JSON.stringify(question) },
      this.prompt,
      this.text.element,
    );
    this.ask();
  }

  ask() {
    const { document, mention, offered } = this.question;
    const chip = (/** @type {Span} */ span, /** @type {string} */ kind) => {
      const phrase = phraseOf(this.passage, span);
      return html("bdi", { class: `cv-lb-chip ${kind}`, title: phrase }, phrase);
    };
    const later = chip(mention, "cv-lb-later");
    const earlier = chip(offered[0], "cv-lb-earlier");
    const pointed = this.cursor && chip(this.cursor, "cv-lb-cursor");
    /** @type {(string | HTMLElement)[]} */
    let words = ["Do", pointed ?? earlier, "and", later, "refer to the same thing?"];
    // Pointing one out also denies others, and the question must say so.
    if (offered.length > 1) {
      const rest = "the nearest mention of the same thing as";
      words = [...(pointed ? ["Is", pointed, rest] : [`Which is ${rest}`]), later, "?"];
    } else if (pointed && `${this.cursor}` !== `${offered[0]}`) {
      words = ["Is", later, "the same thing as", pointed, "and not", earlier, "?"];
    }
    const place = this.cursor ? `${document} · pointing out the antecedent` : document;
    // The layout keeps the parts apart, but a screen reader and a copy need the spaces.
    const spaced = words.flatMap((word, k) => (k && word !== "?" ? [" ", word] : [word]));
    fill(this.prompt, html("small", {}, place), html("h3", {}, ...spaced));
  }

  /** @returns {Move[]} */
  moves() {
    const { cursor, question } = this;
    const { mention, offered } = question;
    const say = (/** @type {AnswerKind} */ kind, /** @type {Span | null} */ chosen) => () =>
      this.host.answer(question, kind, chosen);
    /** @type {(key: string, span: Span, which: string) => Move} */
    const noMention = (key, span, which) => ({
      keys: [key],
      act: say("not a mention", span),
      button: [key.toUpperCase(), "Not a mention"],
      hint: `${which} is not a mention`,
    });
    /** @type {Move[]} */
    const stepping = [
      { keys: ["arrowleft"], act: () => this.step(-1) },
      { keys: ["shift+arrowleft"], act: () => this.step(-10) },
    ];
    if (cursor) {
      return [
        { keys: ["enter", "y"], act: say("links", cursor), button: ["Enter", "It is this one"] },
        { ...stepping[0], button: ["←", "Earlier"] },
        { keys: ["arrowright"], act: () => this.step(1), button: ["→", "Later"] },
        { keys: ["arrowup"], act: () => this.stepLine(-1), button: ["↑", "Line up"] },
        { keys: ["arrowdown"], act: () => this.stepLine(1), button: ["↓", "Line down"] },
        noMention("e", cursor, "The one pointed out"),
        { keys: ["escape"], act: () => this.moveTo(null), button: ["Esc", "Back"] },
        { keys: ["shift+arrowright"], act: () => this.step(10) },
        stepping[1],
      ];
    }
    const isLink = offered.length === 1;
    /** @type {Move[]} */
    const choosing = offered.map((span, place) => ({
      keys: isLink ? ["y", "1"] : [`${place + 1}`],
      act: say("links", span),
      button: isLink ? ["Y", "Yes"] : [`${place + 1}`, ""],
    }));
    const other = isLink ? "No, it is this one…" : "Another…";
    return [
      ...choosing,
      { keys: ["n", "0"], act: say("links", null), button: ["N", isLink ? "No" : "None"] },
      { keys: ["o"], act: () => this.step(-1), button: ["O", other] },
      ...(isLink ? [noMention("e", offered[0], "The earlier one")] : []),
      noMention("x", mention, "The later one"),
      { keys: ["s"], act: say("skip", null), button: ["S", "Skip"] },
      ...stepping,
      { keys: ["arrowup"], act: () => this.text.scroll(-1) },
      { keys: ["arrowdown"], act: () => this.text.scroll(1) },
    ];
  }

  /** @param {number} mentions */
  async step(mentions) {
    const wanted = () => {
      const { earlier } = this.passage;
      const place = earlier.findIndex((span) => `${span}` === `${this.cursor}`);
      return (place < 0 ? earlier.length : place) + mentions;
    };
    while (wanted() < 0 && (await this.readBack()));
    const { earlier } = this.passage;
    this.moveTo(earlier[Math.min(Math.max(0, wanted()), earlier.length - 1)] ?? null);
  }

  /**
   * To the closest mention on the next line that has any.
   * @param {number} direction
   */
  async stepLine(direction) {
    this.unfold();
    const beyond = () => {
      const from = this.text.word((this.cursor ?? this.question.mention)[0]);
      const placed = this.passage.earlier.map((span) => {
        const { offsetTop, offsetLeft } = this.text.word(span[0]);
        const down = direction * (offsetTop - from.offsetTop);
        return { span, down, aside: Math.abs(offsetLeft - from.offsetLeft) };
      });
      return placed
        .filter(({ down }) => down > 0)
        .sort((a, b) => a.down - b.down || a.aside - b.aside);
    };
    while (direction < 0 && !beyond().length && (await this.readBack()));
    this.moveTo(beyond()[0]?.span ?? this.cursor);
  }

  /** Whether there was more text to fetch. */
  async readBack() {
    const { start } = this.passage;
    const passage = start > 0 && (await this.host.readBack(this.question, start));
    if (!passage) return false;
    this.passage = passage;
    this.text.holding(this.question.mention[0], () => this.text.show(passage, this.question));
    return true;
  }

  /**
   * Each further click takes the next mention around the word.
   * @param {number} token
   */
  pointAt(token) {
    const around = this.passage.earlier.filter(([first, last]) => first <= token && token <= last);
    const place = around.findIndex((span) => `${span}` === `${this.cursor}`);
    if (!around.length) return;
    this.text.holding(token, () => this.moveTo(around.at(Math.max(place, 0) - 1) ?? null));
  }

  /** @param {Span | null} cursor */
  moveTo(cursor) {
    this.cursor = cursor;
    this.unfold();
    this.text.mark(this.passage, this.question, cursor);
    this.ask();
    this.frame();
  }

  /** Bring into view what the keys would answer for. */
  frame() {
    if (this.cursor) this.text.reveal(this.cursor);
    else this.text.frame(this.question);
  }

  unfold() {
    this.text.holding(this.question.mention[0], () => this.text.unfold());
  }
}
