// What a tab does with a person's answers: it saves and undoes them, and shows contradictions.
// Keys wait in line, and each is read only once the one before it has had its effect.

import { fill, html, retext } from "../../../web/dom.js";
import { tabIdentity } from "./keys.js";
import { answerInBrief, quoteInContext } from "./quotes.js";
import { Storing } from "./storing.js";

/** @import { Kernel } from "../channel.js" */
/** @import { Move } from "./keys.js" */
/** @import { AnsweringRequests, Quote, QuotedAnswer, WriteResult } from "./messages.js" */
/** @import { ExportRequest } from "./storing.js" */

/**
 * @typedef {(entry: {tab: string, retracts: number[]}) => Promise<WriteResult | undefined>} Write
 * @typedef {AnsweringRequests & ExportRequest} Requests
 *
 * @typedef {object} AnsweringTab
 * @property {HTMLElement} element
 * @property {Pick<Kernel<Requests, unknown>, "ask">} kernel
 * @property {() => Move[]} moves
 * @property {() => void} showAgain Draws the question, which a contradiction had covered.
 */

/** None of them answers a question, so none is hit by someone who is answering at speed. */
const RETRACTING_KEYS = "abcdfghijklm";

export class Answering extends Storing {
  conflict = /** @type {Conflict | null} */ (null);
  stage = html("div", { class: "cv-lb-stage" });
  spoken = html("div", { class: "cv-lb-spoken", "aria-live": "polite" });

  /** @param {AnsweringTab} tab */
  constructor(tab) {
    super(tab, () => this.conflict?.moves ?? tab.moves());
    this.tab = tab;
    /** @type {Move} */
    this.undo = {
      keys: ["u", "backspace"],
      act: () => this.commit((entry) => tab.kernel.ask("undo", entry, this.interrupt)),
      button: ["U", "Undo"],
    };
  }

  /** @param {number} number */
  retract = (number) =>
    this.enqueue(() =>
      this.commit((entry) => this.tab.kernel.ask("retract", entry, this.interrupt), [number]),
    );

  /**
   * Write to the store, or else show the contradiction that stands in the way.
   * @param {Write} write
   * @param {number[]} [retracts]
   * @returns {Promise<boolean>} Whether the store has it.
   */
  async commit(write, retracts = []) {
    retext(this.saved, "");
    const written = await write({ tab: tabIdentity(), retracts });
    if (!written) return false;
    const { isSaved, contradiction } = written;
    const settle = (/** @type {number | null} */ number) =>
      number ? this.commit(write, [...retracts, number]) : this.dispute(null);
    const isDisputed = contradiction.length > 0;
    if (isSaved) retext(this.saved, "✓ Saved");
    else if (isDisputed) this.line.interrupt("");
    else this.line.say("Another tab has done that already, so it counts once.");
    this.dispute(isDisputed ? new Conflict(contradiction, settle, this.enqueue) : null);
    return !isDisputed;
  }

  /** @param {Conflict | null} conflict */
  dispute(conflict) {
    if (!conflict && !this.conflict) return;
    this.conflict = conflict;
    if (conflict) this.line.keepingFocus(() => fill(this.stage, conflict.element));
    else this.tab.showAgain();
  }

  /** @param {HTMLElement} view It takes the stage, and its heading is read out. */
  put(view) {
    this.line.keepingFocus(() => fill(this.stage, view));
    this.spoken.textContent = view.querySelector("h3")?.textContent ?? "";
  }
}

/**
 * @param {string} title
 * @param {string} text
 */
export function pause(title, text) {
  return html("div", { class: "cv-lb-pause" }, html("h3", {}, title), html("p", {}, text));
}

/** The answers that cannot all be right, for the person to settle. */
class Conflict {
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
    this.moves = [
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
      const by = !answer.isNew && answer.author !== "" && html("bdi", {}, `by ${answer.author}`);
      return html("li", {}, html("div", {}, ...claimsOf(answer)), by, action);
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
}

/** @param {QuotedAnswer} answer */
function claimsOf(answer) {
  const { kind, mention, chosen, others } = answer;
  if ((kind !== "links" && kind !== "apart") || !(chosen.length || others.length)) {
    return [html("i"), html("span", { class: "cv-lb-edit" }, ...answerInBrief(answer))];
  }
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
