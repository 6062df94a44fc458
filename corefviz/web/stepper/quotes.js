// Mentions, entities, systems and their votes, as they are shown in running text.

import { html } from "../dom.js";
import { others, voteWords } from "./step_words.js";

/** @import { MergeMessage, Voter } from "./messages.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Phrase } from "./step_words.js" */

/**
 * @param {Replay} replay
 * @param {number} mention
 */
export function quoted(replay, mention) {
  const text = replay.text(mention);
  return html("q", { "data-mention": mention, title: text, dir: replay.direction(mention) }, text);
}

/**
 * A mention of the merge on show is underlined as its entity is outlined.
 * @param {Replay} replay
 * @param {Phrase[]} phrases
 */
export function withQuotes(replay, phrases) {
  return phrases.map((phrase) => {
    if (typeof phrase === "string") return phrase;
    const quote = quoted(replay, phrase.mention);
    if (phrase.side) quote.dataset.side = String(phrase.side);
    return quote;
  });
}

/**
 * The two entities of a merge, outlined as they are in the text.
 * @param {Replay} replay
 * @param {Uint8Array} sides
 * @param {number[]} mentions One to name each by.
 */
export function quotedPair(replay, sides, mentions) {
  const [left, right] = mentions.map((mention, place) => {
    const more = others(sides, place + 1);
    return html(
      "span",
      { class: `cv-side ${place ? "cv-right" : "cv-left"}` },
      quoted(replay, mention),
      more !== "" && html("small", {}, more),
    );
  });
  return [left, "+", right];
}

const WORDS_BEFORE = 5;
const WORDS_AFTER = 12;

/**
 * Mentions of different documents are too far apart for the text pane to show both.
 * @param {Replay} replay
 * @param {number[]} mentions
 */
export function passages(replay, mentions) {
  const lines = mentions.map((mention, place) => {
    const [first, last] = replay.trace.mentions[mention];
    const source = replay.sourceAt(first);
    const words = (/** @type {number} */ from, /** @type {number} */ end) => {
      const own = replay.trace.words.slice(from, end);
      return own.map((word, k) => (replay.spaced[from + k] ? " " : "") + word).join("");
    };
    if (!source) return null;
    const before = words(Math.max(source.first, first - WORDS_BEFORE), first);
    const after = words(last + 1, Math.min(source.end, last + 1 + WORDS_AFTER));
    const quote = withQuotes(replay, [`${before} `, { mention, side: place + 1 }, after]);
    const name = html("i", { class: "cv-source", title: source.name }, source.name);
    return html("p", {}, name, html("bdi", {}, ...quote));
  });
  return lines.some(Boolean) && html("div", { class: "cv-passages" }, ...lines);
}

/** @param {Voter} system */
export function voterName({ letter, name, short }) {
  return html(
    "span",
    { class: "cv-name", title: name },
    html("b", { class: "cv-letter" }, letter),
    short,
  );
}

/** @type {Record<string, string>} */
const TONES = { "+": "cv-for", "−": "cv-against" };

/**
 * @param {Replay} replay
 * @param {number} value
 */
export function voteChip(replay, value) {
  const shown = replay.vote(value);
  return html("b", { class: `cv-value ${TONES[shown[0]] ?? ""}` }, shown);
}

/**
 * @param {Replay} replay
 * @param {MergeMessage} merge
 * @param {number} k
 * @param {string[]} reasons Those that the merge's votes refer to.
 */
export function voteReason(replay, merge, k, reasons) {
  return withQuotes(replay, voteWords(replay, merge, reasons[merge.votes[k][2]]));
}

/**
 * What the words add to a total, feature by feature.
 * @param {Replay} replay
 * @param {MergeMessage} merge
 */
export function wordsReason(replay, { terms }) {
  if (terms.length === 1) return [terms[0][0]];
  return terms.flatMap(([name, value], place) => [
    place ? ", " : "",
    html("span", { class: "cv-word-term" }, `${name} `, html("b", {}, replay.vote(value))),
  ]);
}
