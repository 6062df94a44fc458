// Naming mentions, entities and systems in running text.

import { html } from "../dom.js";

/** @import { Replay } from "./replay.js" */
/** @import { System } from "./types.js" */

/**
 * @param {Replay} replay
 * @param {number} mention
 */
export function quoted(replay, mention) {
  const text = replay.text(mention);
  return html("q", { "data-mention": mention, title: text }, text);
}

/**
 * The two entities of a merge, outlined as they are in the text.
 * @param {Replay} replay
 * @param {Uint8Array} sides
 * @param {number[]} mentions One to name each by.
 */
export function quotedPair(replay, sides, mentions) {
  const [left, right] = mentions.map((mention, place) => {
    const size = sides.reduce((sum, own) => sum + Number(own === place + 1), 0);
    return html(
      "span",
      { class: `cv-side ${place ? "cv-right" : "cv-left"}` },
      quoted(replay, mention),
      size > 1 && html("small", {}, `and ${size - 1} more`),
    );
  });
  return [left, "+", right];
}

/** @param {System} system */
export function voterName({ letter, name, short }) {
  return html(
    "span",
    { class: "cv-name", title: name },
    html("b", { class: "cv-letter" }, letter),
    short,
  );
}
