// The Entities tab's gestures, in the text around a question.

import { lastAtMost } from "../../web/stepper/line_window.js";
import { Edits } from "../editing/edits.js";
import { Gestures } from "../editing/gestures.js";
import { TextPointer } from "../editing/pointer.js";

/** @import { Mention, Surface } from "../editing/gestures.js" */
/** @import { Move } from "../ui/answering/keys.js" */
/** @import ReviewTab from "./tab.js" */

export class ExcerptEditing {
  /** While it is on, the keys and the clicks edit, and do not answer. */
  isOn = false;

  /** @param {ReviewTab} tab */
  constructor(tab) {
    this.tab = tab;
    this.edits = new Edits(tab.kernel, tab.answering, () => tab.question?.catchUp());
    const selected = () => {
      this.isOn ||= Boolean(this.gestures.targets.length || this.gestures.words);
      this.draw();
    };
    this.gestures = new Gestures({ surface: () => this.surface(), selected }, this.edits);
    this.pointer = new TextPointer(this.gestures, tab.panes, () => this.isOn);
  }

  /** @returns {Surface | null} */
  surface() {
    const { question, kernel, answering } = this.tab;
    if (!question || answering.conflict) return null;
    const { document } = question.question;
    const { spans, entities, cast, comments, lines, sentenceStarts } = question.scene.trace;
    const numberOf = (/** @type {Mention} */ [first, last]) => {
      const number = question.numberOf([first, last]) ?? -1;
      return number in entities ? number : -1;
    };
    const entityOf = (/** @type {Mention} */ mention) => cast[entities[numberOf(mention)]] ?? null;
    const wordOf = (/** @type {number} */ token) =>
      lines
        .slice(0, lastAtMost(sentenceStarts, token) + 1)
        .reduce((at, { gap }) => at + gap, token);
    const choices = async () => {
      const all = (await kernel.ask("choices", { document })) ?? [];
      const near = cast.filter(({ size }) => size > 1);
      return [...new Map([...near, ...all].map((each) => [`${each.mention}`, each])).values()];
    };
    return {
      document,
      pane: question.panes.text,
      mentionAt: (number) => [...spans[number], ""],
      numberOf,
      wordOf,
      entityOf,
      choices,
      commentOn: (mention) => comments[numberOf(mention)] ?? "",
    };
  }

  /** @param {number} mention Its class names. */
  look(mention) {
    // A pane that is on its way out may still be drawn.
    const own = this.tab.question?.scene.trace;
    if (!own?.spans[mention]) return "";
    const commented = mention in own.comments ? " cv-ed-commented" : "";
    return this.gestures.look([...own.spans[mention], ""]) + commented;
  }

  /** @returns {Move} */
  get start() {
    const act = () => {
      const span = this.tab.question?.question.mention;
      this.gestures.select(span ? [...span, ""] : null);
    };
    const hint = "Correct anything in the text. A right click or a drag over words does so too.";
    return { keys: ["e"], act, button: ["E", "Edit"], hint };
  }

  /** @returns {Move[]} */
  moves() {
    const { gestures } = this;
    if (gestures.words || gestures.ticked.size) return gestures.moves();
    return [
      { keys: ["escape", "e"], act: () => this.stop(), button: ["Esc", "Back to the question"] },
      { keys: ["arrowleft"], act: () => gestures.stepInText(-1) },
      { keys: ["arrowright"], act: () => gestures.stepInText(1) },
      ...gestures.moves(),
      ...this.edits.history.slice(0, 1),
    ];
  }

  stop() {
    this.gestures.popups.close();
    this.gestures.select(null);
    this.isOn = false;
    this.draw();
  }

  draw() {
    const { question, element, answering } = this.tab;
    element.classList.toggle("cv-rv-editing", this.isOn);
    answering.line.element.classList.toggle("cv-ed-keys", this.isOn);
    question?.draw();
    this.pointer.draw();
  }
}
