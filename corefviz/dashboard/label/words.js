// Mentions and answers in words, for the Label tab.

import { html } from "../ui/dom.js";
import { spacing } from "../ui/wording.js";

/** @import { Quote, QuotedAnswer, Wording } from "./messages.js" */
/** @import { Span } from "../ui/wording.js" */

/**
 * @param {Wording & {sentenceStarts?: number[]}} wording
 * @returns {boolean[]}
 */
export function spacesOf({ start, words, spaced, sentenceStarts = [] }) {
  const starts = sentenceStarts.map((at) => at - start);
  return spaced ?? spacing(words, starts);
}

/**
 * @param {Wording} wording
 * @param {Span} span
 */
export function phraseOf(wording, [first, last]) {
  const spaces = spacesOf(wording);
  const pieces = wording.words.map((word, place) => {
    const token = wording.start + place;
    if (token < first || token > last) return "";
    return (token > first && spaces[place] ? " " : "") + (word || `#${token}`);
  });
  return pieces.join("");
}

/**
 * @param {Quote} quote
 * @param {string} kind
 */
export function quoteInContext(quote, kind) {
  const [first, last] = quote.span;
  const gap = (/** @type {number} */ token) => (spacesOf(quote)[token - quote.start] ? " " : "");
  return html(
    "span",
    { class: "cv-lb-quote", dir: "auto" },
    `${quote.start ? "… " : ""}${phraseOf(quote, [0, first - 1])}${gap(first)}`,
    html("b", { class: kind }, phraseOf(quote, quote.span)),
    `${gap(last + 1)}${phraseOf(quote, [last + 1, Infinity])} …`,
  );
}

/**
 * In one line, such as: she = Ann ≠ Tom.
 * @param {QuotedAnswer} answer
 */
export function answerInBrief({ kind, mention, chosen, others }) {
  const name = (/** @type {Quote} */ quote) => html("bdi", {}, phraseOf(quote, quote.span));
  const sign = (/** @type {string} */ text, look = "") => html("i", { class: look }, text);
  if (chosen && kind === "not a mention") return [name(chosen), sign("is not a mention")];
  const rest = others.length > 1 ? [sign(`${others.length} mentions`)] : others.map(name);
  if (kind === "skip") return [sign("skipped"), name(mention), sign("and"), ...rest];
  const confirmed = chosen ? [sign("=", "cv-lb-same"), name(chosen)] : [];
  const denied = rest.length ? [sign("≠", "cv-lb-different"), ...rest] : [];
  return [name(mention), ...confirmed, ...denied];
}
