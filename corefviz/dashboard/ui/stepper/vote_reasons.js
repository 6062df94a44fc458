// One system's vote on one merge: its size, and its reason in plain words.

import { html } from "../dom.js";
import { pointsChange, signed } from "../wording.js";
import { quoted } from "./mention_quotes.js";

/** @import { Child } from "../dom.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Merge, Vote } from "./types.js" */

/**
 * @param {Replay} replay
 * @param {number} value
 */
export function voteChip({ continuous, hasFractions }, value) {
  const shown = hasFractions ? Number(value.toFixed(2)) : value;
  return html(
    "b",
    { class: `cv-value ${shown > 0 ? "cv-for" : shown < 0 ? "cv-against" : ""}` },
    continuous ? pointsChange(value) : signed(shown),
  );
}

/**
 * @param {Replay} replay
 * @param {Merge} merge
 * @param {number} k
 * @returns {Child[]}
 */
export function voteReason(replay, merge, k) {
  const [value, , links, hasLeft, hasRight] = merge.votes[k];
  const [left, right] = merge.witness ?? [merge.left, merge.right];
  const { method, continuous, systems, trace } = replay;
  if (!hasLeft || !hasRight) {
    const lacks =
      hasLeft || hasRight
        ? ["did not find ", quoted(replay, hasLeft ? right : left)]
        : ["found neither"];
    const effect = continuous ? ", but the score counts all the same" : ", so it abstains";
    if (method === "learned" && value !== 0) {
      return [...lacks, ", but says whether the other refers back"];
    }
    return [...lacks, method === "paper" && effect];
  }
  if (method === "paper") return [metricReason(merge.votes[k])];
  if (!links) return ["keeps them apart"];
  const share = method === "cspa" && systems[k].weight ? (value / systems[k].weight + 1) / 2 : 1;
  if (share < 1)
    return [`links ${Math.max(1, Math.floor(100 * share + 1e-6))}% of their pairs of mentions`];
  const byVariant = method === "learned" && [left, right].some((m) => trace.groups[k][m] < 0);
  return ["links them", byVariant && ", with other boundaries"];
}

/**
 * A vote follows the metric, which can go against what the system itself says of the pair.
 * @param {Vote} vote
 */
function metricReason([, change, links]) {
  if (change === 0) {
    return `${links ? "links them" : "keeps them apart"}, but the merge leaves the score as it is`;
  }
  if (links) {
    return change > 0
      ? "links them, so the merge agrees with it"
      : "links some of their mentions, but on balance the merge departs from it";
  }
  return change < 0
    ? "keeps them apart, so the merge departs from it"
    : "keeps them apart, yet CEAF-e rewards having one entity fewer";
}
