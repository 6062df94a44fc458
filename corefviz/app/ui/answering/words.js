// Mentions and answers in words.

import { html } from "../../../web/dom.js";
import { spacing } from "../../../web/wording.js";

/** @import { Quote, QuotedAnswer, Tokens } from "./messages.js" */
/** @import { Span } from "../../../web/wording.js" */

/**
 * @param {Tokens & {sentenceStarts?: number[]}} wording
 * @returns {boolean[]}
 */
export function spacesOf({ start, words, spaced, sentenceStarts = [] }) {
  const starts = sentenceStarts.map((at) => at - start);
  return spaced ?? spacing(words, starts);
}

/**
 * @param {Tokens} wording
 * @param {Span} span
 */
export function phraseOf(wording, [first, last]) {
  const spaces = spacesOf(wording);
  const pieces = wording.words.map((word, place) => {
    const token = wording.start + place;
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
    context(before),
    html("b", { class: kind }, phraseOf(quote, quote.span)),
    context(`${gap(last + 1)}${phraseOf(quote, [last + 1, Infinity])} …`),
  );
}

/**
 * In one line, such as: she = Ann ≠ Tom.
 * @param {QuotedAnswer} answer
 */
export function answerInBrief({ kind, mention, chosen, others }) {
  const name = (/** @type {Quote} */ quote) => html("bdi", {}, phraseOf(quote, quote.span));
  const sign = (/** @type {string} */ text, look = "") => html("i", { class: look }, text);
  if (kind === "not a mention") return [...chosen.map(name), sign("is not a mention")];
  const brief = (/** @type {Quote[]} */ quotes) =>
    quotes.length > 1 ? [sign(`${quotes.length} mentions`)] : quotes.map(name);
  const claim = (/** @type {HTMLElement} */ verb, /** @type {Quote[]} */ quotes) =>
    quotes.length ? [verb, ...brief(quotes)] : [];
  if (kind === "skip") return [sign("skipped"), name(mention), ...claim(sign("and"), others)];
  const claims = [
    ...claim(sign("=", "cv-lb-same"), chosen),
    ...claim(sign("≠", "cv-lb-different"), others),
  ];
  return [name(mention), ...(claims.length ? claims : [sign("is a mention")])];
}
