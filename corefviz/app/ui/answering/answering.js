// What a tab does with a person's answers: it saves and undoes them, and shows contradictions.
// Keys wait in line, and each is read only once the one before it has had its effect.

import { selectField } from "../../../web/controls.js";
import { fill, html, retext } from "../../../web/dom.js";
import { downloadFile } from "../files.js";
import { KeyLine, tabIdentity } from "./keys.js";
import { answerInBrief, quoteInContext } from "./quotes.js";

/** @import { Kernel } from "../channel.js" */
/** @import { Move } from "./keys.js" */
/** @import { AnsweringRequests, ExportedText, Quote, QuotedAnswer, SessionScreen, WriteResult } from "./messages.js" */

/**
 * @typedef {(entry: {tab: string, retracts: number[]}) => Promise<WriteResult | undefined>} Write
 * @typedef {AnsweringRequests & {export: [{formatName: string}, ExportedText]}} Requests
 *
 * @typedef {object} AnsweringTab
 * @property {HTMLElement} element
 * @property {Pick<Kernel<Requests, unknown>, "ask">} kernel
 * @property {() => Move[]} moves
 * @property {() => void} showAgain Draws the question, which a contradiction had covered.
 */

const RESOLVING = "Resolving the documents…";
/** None of them answers a question, so none is hit by someone who is answering at speed. */
const RETRACTING_KEYS = "abcdfghijklm";

export class Answering {
  conflict = /** @type {Conflict | null} */ (null);
  saved = html("span", { class: "cv-lb-saved" });
  stage = html("div", { class: "cv-lb-stage" });
  spoken = html("div", { class: "cv-lb-spoken", "aria-live": "polite" });

  /** @param {AnsweringTab} tab */
  constructor(tab) {
    this.tab = tab;
    this.line = new KeyLine(() => this.conflict?.moves ?? tab.moves(), tab.element);
    /** @type {Move} */
    this.undo = {
      keys: ["u", "backspace"],
      act: () => this.commit((entry) => tab.kernel.ask("undo", entry, this.interrupt)),
      button: ["U", "Undo"],
    };
  }

  /** @param {string} error */
  interrupt = (error) => this.line.interrupt(error);

  /** @param {() => unknown} act */
  enqueue = (act) => this.line.enqueue(act);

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

  /**
   * For the bar: where the answers go, and the export of the corpus.
   * @param {SessionScreen} session
   * @param {Record<string, string>} formats
   * @param {{format: string}} view
   */
  storeControls({ store, isTemporary, format: own }, formats, view) {
    const format = () => (view.format in formats ? view.format : own);
    return [
      isTemporary
        ? html("span", { class: "cv-lb-temporary" }, "Temporary store: it goes when corefviz stops")
        : html("span", { class: "cv-lb-store", title: store }, `Answers go to ${store}`),
      fill(this.saved),
      selectField("Export as", Object.entries(formats), format(), (picked) => {
        view.format = picked;
      }),
      html("button", { click: () => this.download(format()) }, "Export corpus"),
    ];
  }

  /** @param {string} formatName */
  download(formatName) {
    this.enqueue(async () => {
      this.line.say(RESOLVING);
      const file = await this.tab.kernel.ask("export", { formatName }, this.interrupt);
      if (this.line.message.textContent === RESOLVING) this.line.say("");
      if (!file) return;
      downloadFile(file.name, file.text);
      this.line.say([`Exported ${file.name}.`, ...file.notes].join(" "));
    });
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
}

/** @param {QuotedAnswer} answer */
function claimsOf(answer) {
  const { kind, mention, chosen, others } = answer;
  if (kind !== "links" && kind !== "apart") {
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
