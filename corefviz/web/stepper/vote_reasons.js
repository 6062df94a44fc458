// One system's vote on one merge: its size, and its reason in plain words.

import { html } from "../dom.js";
import { withQuotes } from "./mention_quotes.js";
import { voteWords } from "./step_words.js";

/** @import { MergeMessage } from "./messages.js" */
/** @import { Replay } from "./replay.js" */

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
