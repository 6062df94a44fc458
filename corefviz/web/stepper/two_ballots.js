// The votes on a student's pick, beside those on the real merge.

import { html } from "../dom.js";
import { quoted, voterName } from "./mention_quotes.js";
import { namedBy } from "./step_words.js";
import { voteChip, voteReason, wordsReason } from "./vote_reasons.js";

/** @import { Replay } from "./replay.js" */
/** @import { Ballot, MergeMessage } from "./messages.js" */

/**
 * @param {Replay} replay
 * @param {Ballot} ballot
 * @param {MergeMessage} real
 */
export function twoBallots(replay, ballot, real) {
  const pick = ballot.merge;
  const isVoted = (/** @type {MergeMessage} */ merge) =>
    !merge.answered && (merge === real || ballot.isScored);
  /** @type {(name: Node | string, value: (merge: MergeMessage) => number, why: (merge: MergeMessage) => import("../dom.js").Child[]) => HTMLElement} */
  const row = (name, value, why) =>
    html(
      "div",
      { class: "cv-voter" },
      html("span", { class: "cv-name" }, name),
      ...[pick, real].flatMap((merge) => [
        isVoted(merge) ? voteChip(replay, value(merge)) : html("span"),
        html("span", { class: "cv-reason" }, ...why(merge)),
      ]),
    );
  const pair = (/** @type {MergeMessage} */ merge) => {
    const [left, right] = namedBy(merge);
    const whose = html("b", {}, merge === real ? "Real" : "Yours");
    return html(
      "span",
      { class: "cv-ballot-head" },
      whose,
      quoted(replay, left),
      "+",
      quoted(replay, right),
    );
  };
  const totals = row(
    html("b", {}, "Total"),
    ({ total }) => total,
    ({ answered }) => (answered ? ["a person's answer"] : []),
  );
  // Long reasons would push the totals out of sight.
  const totalsFirst = Boolean(replay.trace.trust);
  return html(
    "div",
    { class: "cv-ballot cv-two-ballots" },
    html("span"),
    pair(pick),
    pair(real),
    totalsFirst && totals,
    ...replay.systems.map((system, k) =>
      row(
        voterName(system),
        ({ votes }) => votes[k][0],
        (merge) =>
          voteReason(replay, merge, k, merge === real ? replay.trace.reasons : ballot.reasons),
      ),
    ),
    [pick, real].some(({ terms }) => terms.length > 0) &&
      row(
        "The words",
        ({ prior }) => prior,
        (merge) => wordsReason(replay, merge),
      ),
    !totalsFirst && totals,
  );
}
