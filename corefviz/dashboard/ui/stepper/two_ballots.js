// The votes on a student's pick, beside those on the real merge.

import { html } from "../dom.js";
import { quoted, voterName } from "./mention_quotes.js";
import { voteChip, voteReason } from "./vote_reasons.js";

/** @import { Ballot } from "./prediction.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Merge } from "./types.js" */

/**
 * @param {Replay} replay
 * @param {Ballot} pick
 * @param {Merge} real
 */
export function twoBallots(replay, pick, real) {
  const isScored = (/** @type {Merge} */ merge) =>
    merge === real || pick.isCandidate || !replay.trace.trust;
  /** @type {(name: Node | string, value: (merge: Merge) => number, why: (merge: Merge) => import("../dom.js").Child[]) => HTMLElement} */
  const row = (name, value, why) =>
    html(
      "div",
      { class: "cv-voter" },
      html("span", { class: "cv-name" }, name),
      ...[pick, real].flatMap((merge) => [
        isScored(merge) ? voteChip(replay, value(merge)) : html("span"),
        html("span", { class: "cv-reason" }, ...why(merge)),
      ]),
    );
  const pair = (/** @type {Merge} */ merge) => {
    const [left, right] = merge.witness ?? [merge.left, merge.right];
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
  return html(
    "div",
    { class: "cv-ballot cv-two-ballots" },
    html("span"),
    pair(pick),
    pair(real),
    ...replay.systems.map((system, k) =>
      row(
        voterName(system),
        ({ votes }) => votes[k][0],
        (merge) => voteReason(replay, merge, k),
      ),
    ),
    replay.trace.trust &&
      row(
        "The rest",
        ({ prior }) => prior,
        () => [],
      ),
    row(
      html("b", {}, "Total"),
      ({ total }) => total,
      () => [],
    ),
  );
}
