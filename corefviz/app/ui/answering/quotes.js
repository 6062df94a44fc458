// Mentions and answers in words.

import { fill, html } from "../../../web/dom.js";
import { spacing } from "../../../web/wording.js";

/** @import { Quote, QuotedAnswer, Tokens } from "./messages.js" */
/** @import { Span } from "../../../web/wording.js" */

/** @typedef {Exclude<QuotedAnswer["kind"], keyof typeof EDIT_WORDS>} AnswerKind */

/** Before an edit's first span, and before its second or its text. */
const EDIT_WORDS = {
  add: ["added", "to"],
  remove: ["removed", ""],
  boundary: ["changed", "to"],
  move: ["moved", "to"],
  join: ["joined", "and"],
  split: ["split", "from"],
  rename: ["named", "as"],
  comment: ["noted on", "that"],
  dismiss: ["dismissed", "and"],
  majority: ["took the majority on", ""],
};

/**
 * @param {Tokens & {sentenceStarts?: number[]}} tokens
 * @returns {boolean[]}
 */
export function spacesOf({ start, words, spaced, sentenceStarts = [] }) {
  const starts = sentenceStarts.map((at) => at - start);
  return spaced ?? spacing(words, starts);
}

/**
 * @param {Tokens} tokens
 * @param {Span} span
 */
export function phraseOf(tokens, [first, last]) {
  const spaces = spacesOf(tokens);
  const pieces = tokens.words.map((word, place) => {
    const token = tokens.start + place;
    if (token < first || token > last) return "";
    return (token > first && spaces[place] ? " " : "") + (word || `#${token}`);
  });
  // A line break can be a token, and a quote has one line.
  return pieces.join("").replace(/[\s\x85]+/g, " ");
}

/**
 * @param {Quote} quote
 * @param {string} kind
 */
export function quoteInContext(quote, kind) {
  const [first, last] = quote.span;
  const gap = (/** @type {number} */ token) => (spacesOf(quote)[token - quote.start] ? " " : "");
  // Isolated, so that the mention itself sets the direction.
  const context = (/** @type {string} */ text) => html("span", {}, html("bdi", {}, text));
  const before = `${quote.start ? "… " : ""}${phraseOf(quote, [0, first - 1])}${gap(first)}`;
  return html(
    "span",
    { class: "cv-lb-quote", dir: "auto" },
    quote.source !== "" && html("bdi", { class: "cv-source", title: quote.source }, quote.source),
    context(before),
    html("b", { class: kind }, phraseOf(quote, quote.span)),
    context(`${gap(last + 1)}${phraseOf(quote, [last + 1, Infinity])} …`),
  );
}

/**
 * In one line, such as: she = Ann ≠ Tom.
 * @param {QuotedAnswer} answer
 */
export function answerInBrief({ kind, mention, chosen, others, size, text, isDecision }) {
  const name = (/** @type {Quote} */ quote) => html("bdi", {}, phraseOf(quote, quote.span));
  const sign = (/** @type {string} */ text, look = "") => html("i", { class: look }, text);
  if (kind === "not a mention") return [...chosen.map(name), sign("is not a mention")];
  const brief = (/** @type {Quote[]} */ quotes) =>
    quotes.length > 1 ? [sign(`${quotes.length} mentions`)] : quotes.map(name);
  const claim = (/** @type {HTMLElement} */ verb, /** @type {Quote[]} */ quotes) =>
    quotes.length ? [verb, ...brief(quotes)] : [];
  if (kind === "skip" && isDecision) return [sign("flagged"), name(mention)];
  if (kind === "skip") return [sign("skipped"), name(mention), ...claim(sign("and"), others)];
  if (kind !== "links" && kind !== "apart") {
    const more =
      size > 1 && kind !== "join" ? [sign(`and ${(size - 1).toLocaleString("en")} more`)] : [];
    const [verb, link] = EDIT_WORDS[kind];
    const object = text ? [html("bdi", {}, text)] : chosen.map(name);
    return [sign(verb), name(mention), ...more, ...(object.length ? [sign(link), ...object] : [])];
  }
  const claims = [
    ...claim(sign("=", "cv-lb-same"), chosen),
    ...claim(sign("≠", "cv-lb-different"), others),
  ];
  return [
    name(mention),
    ...(claims.length ? claims : [sign(isDecision ? "is new" : "is a mention")]),
  ];
}

/** The latest answers, each of which can be retracted. */
export class RecentAnswers {
  drawn = "";
  element = html("ol", { class: "cv-lb-recent", "aria-label": "Latest answers" });

  /** @param {(number: number) => void} retract */
  constructor(retract) {
    this.retract = retract;
  }

  /** @param {{store: string, recent: QuotedAnswer[], adjudication?: {adjudicator: string} | null}} session */
  show({ store, recent, adjudication }) {
    const drawn = `${store} ${recent.map(({ number }) => number)}`;
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const rows = recent.map((answer) => {
      const click = () => this.retract(answer.number);
      const name = `Retract answer ${answer.number}`;
      const button = html(
        "button",
        { click, "data-once": true, "aria-label": name, title: "Retract" },
        "×",
      );
      const isOthers = answer.author !== "" && answer.author !== adjudication?.adjudicator;
      const by = isOthers && html("i", {}, "by ", html("bdi", {}, answer.author));
      return html("li", {}, ...answerInBrief(answer), by, button);
    });
    fill(this.element, ...rows);
  }
}
