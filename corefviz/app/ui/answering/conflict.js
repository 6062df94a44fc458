// A contradiction: the answers that cannot all be right, for the person to settle.

import { html } from "../../../web/dom.js";
import { quoteInContext } from "./words.js";

/** @import { Move } from "./keys.js" */
/** @import { Quote, QuotedAnswer } from "./messages.js" */

/** None of them answers a question, so none is hit by someone who is answering at speed. */
const RETRACTING_KEYS = "abcdfghijklm";

export class Conflict {
  /**
   * @param {QuotedAnswer[]} chain
   * @param {(retracted: number | null) => unknown} settle
   * @param {(act: () => unknown) => void} enqueue
   */
  constructor(chain, settle, enqueue) {
    const saved = chain.filter(({ isNew }) => !isNew);
    const isUndoing = saved.length === chain.length;
    const dropping = isUndoing ? "Do not undo" : "Drop the new answer";
    /** @type {Move[]} */
    this.choices = [
      { keys: ["escape"], act: () => settle(null), button: ["Esc", dropping] },
      ...saved.map(({ number }, place) => ({
        keys: [RETRACTING_KEYS[place]],
        act: () => settle(number),
      })),
    ];
    const cards = [...chain.filter(({ isNew }) => isNew), ...saved].map((answer) => {
      const cap = RETRACTING_KEYS[saved.indexOf(answer)]?.toUpperCase();
      const click = () => enqueue(() => settle(answer.number));
      const action = answer.isNew
        ? html("b", {}, "New, and not saved")
        : html("button", { click }, cap && html("kbd", {}, cap), "Retract");
      return html("li", {}, html("div", {}, ...claimsOf(answer)), action);
    });
    const advice = isUndoing
      ? "Undoing would bring back an answer that others now contradict"
      : "Retract an earlier one, or drop the new one";
    this.element = html(
      "div",
      { class: "cv-lb-question cv-lb-conflict", role: "alert" },
      html(
        "div",
        { class: "cv-lb-prompt" },
        html("small", {}, advice),
        html("h3", {}, `These ${chain.length} answers cannot all be right`),
      ),
      html("ul", {}, ...cards),
    );
  }

  moves() {
    return this.choices;
  }
}

/** @param {QuotedAnswer} answer */
function claimsOf({ mention, chosen, others }) {
  const claim = (
    /** @type {string} */ look,
    /** @type {string} */ verb,
    /** @type {Quote} */ quote,
  ) => [html("i", { class: look }, verb), quoteInContext(quote, "cv-lb-earlier")];
  return [
    html("i"),
    quoteInContext(mention, "cv-lb-later"),
    ...others.flatMap((quote) => claim("cv-lb-different", "is not", quote)),
    ...chosen.flatMap((quote) => claim("cv-lb-same", "is", quote)),
  ];
}
