// Why a strategy asked what it asked, in words for someone who has not read the paper.

import { counted } from "../../web/wording.js";

/** @import { ShownCurve } from "../../web/curves/messages.js" */
/** @import { Round, RoundQuestion } from "./messages.js" */

/**
 * @param {ShownCurve} curve
 * @param {Round} round
 * @param {RoundQuestion} question
 * @param {string} anaphor Its words, in quotes.
 */
export function reasonFor({ reason, tieReason }, { chosen_by }, { links, utility }, anaphor) {
  const [{ votes, probability }] = links;
  const asks =
    links.length === 1
      ? `Does ${anaphor} refer back to the marked mention?`
      : `Which of the ${counted(links.length, "mention")} before ${anaphor} does it refer back to?`;
  if (chosen_by === "seed") {
    return [asks, "Nothing has been learned yet, so a run starts from a random seed set."];
  }
  if (chosen_by === "fallback" && utility === null) {
    return [
      asks,
      "The strategy had nothing to offer, so it fell back on a random mention's links.",
    ];
  }
  const blanks = /** @type {Record<string, string>} */ ({
    bits: `${utility?.toFixed(2)} bits`,
    chance: `${Math.round(100 * (probability ?? 0))}%`,
    committee: `a committee of ${votes.length} classifiers`,
  });
  const wording = (utility === 0 && tieReason) || reason;
  return [asks, wording.replace(/\{(\w+)\}/g, (_, name) => blanks[name])];
}
