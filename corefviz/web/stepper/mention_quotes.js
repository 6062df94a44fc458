// Naming mentions, entities and systems in running text.

import { html } from "../dom.js";
import { others } from "./step_words.js";

/** @import { Replay } from "./replay.js" */
/** @import { Voter } from "./messages.js" */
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

/** @param {Voter} system */
export function voterName({ letter, name, short }) {
  return html(
    "span",
    { class: "cv-name", title: name },
    html("b", { class: "cv-letter" }, letter),
    short,
  );
}
